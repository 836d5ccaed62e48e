"""The inspector. `probe` runs in the audio process, and the panel draws its `report` in the window."""

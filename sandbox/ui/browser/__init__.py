"""The sample browser. `booth` plays in the audio process, and the panel draws its `report` in the window."""

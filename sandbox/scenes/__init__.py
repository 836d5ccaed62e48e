"""The city, what moves in it, and the scene files. Nothing here reads a clock, a device or a window."""

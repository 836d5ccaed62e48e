"""The window, its input and the Sound queue: the only user of pygame."""

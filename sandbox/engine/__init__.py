"""The port of GTA 1's sound and music code."""

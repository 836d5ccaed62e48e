"""Traces: scripts of calls into the sound code, by which two ports can be compared bit for bit."""

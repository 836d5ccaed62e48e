"""Sound Sandbox: a city to drive around in order to hear it."""

__version__ = "0.1.0"

"""Sound Sandbox: a city to drive around in order to hear it."""

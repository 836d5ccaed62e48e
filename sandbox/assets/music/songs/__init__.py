"""One module for each track, each with a `SONG`."""

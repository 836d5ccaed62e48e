"""The mixers behind the `Driver` interface."""

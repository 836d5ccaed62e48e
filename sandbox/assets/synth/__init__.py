"""The built-in samples: small recipes over the shared building blocks in `dsp`."""

"""Running scenes, measuring their audio and judging expectations. `sandbox` exports the public names."""

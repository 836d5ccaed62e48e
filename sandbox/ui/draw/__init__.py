"""Everything that is drawn, all of it by code, on any surface: nothing here needs a display."""

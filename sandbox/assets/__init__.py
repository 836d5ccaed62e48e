"""Where sound data comes from: the synthesiser and its cache, a game folder, overrides."""

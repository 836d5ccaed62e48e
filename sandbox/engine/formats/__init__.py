"""The file formats that the engine plays."""

"""Finding inputs, and getting their bytes out of folders, archives and streams."""

"""One module to a format, each turning bytes into blocks."""

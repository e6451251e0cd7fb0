"""Compiling sources into a vocabulary file."""

"""Ants that pick up and drop objects, and ensembles of their colonies."""

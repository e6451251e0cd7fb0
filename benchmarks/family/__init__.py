"""Benchmarks of all the clustering estimators side by side."""

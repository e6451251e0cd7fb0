"""Compiled kernels over arrays."""

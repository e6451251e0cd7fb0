"""Plain functions that compose the kernels into searches."""

"""Token arrays and the index of positions, with their kernels."""

"""The three ways of training vectors, with their kernels."""

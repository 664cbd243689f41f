"""Unit vectors in a byte for each dimension. A row's scale is not kept, since its length is one."""

import numpy as np

from wordshell.corpora.compute.arrays import Array


def codes_of(vectors: Array) -> Array:
    largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    return np.asarray(np.rint(vectors * (127 / largest)), np.int8)


def scales_of(codes: Array) -> Array:
    """What gives each row a length of one."""
    squares = np.einsum("ij,ij->i", codes, codes, dtype=np.int32)
    return np.asarray(1 / np.sqrt(np.maximum(squares, 1)), np.float32)


def vectors_of(codes: Array) -> Array:
    return np.asarray(codes * scales_of(codes)[:, None], np.float32)

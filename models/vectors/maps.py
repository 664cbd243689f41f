"""Words placed on a plane."""

from collections.abc import Sequence

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.options import Expression
from wordshell.models.vectors.space import Vectors


def stacked(vectors: Vectors, words: Sequence[str]) -> Array:
    return np.array([vectors.vector(word) for word in words])


def cosine_table(vectors: Vectors, words: Sequence[str]) -> Array:
    rows = stacked(vectors, words)
    return np.asarray(rows @ rows.T)


def free_map(vectors: Vectors, words: Sequence[str]) -> Array:
    """(words, 2): the first two principal components."""
    rows = stacked(vectors, words)
    left, values, _ = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
    points = np.pad(left * values, ((0, 0), (0, 2)))[:, :2]
    # A component's sign is arbitrary. Fixing it keeps the same words in the same corners.
    return np.asarray(points * np.where(points[0] > 0, -1, 1))


def axis_map(vectors: Vectors, words: Sequence[str], x: Expression, y: Expression) -> Array:
    """(words, 2): cosines to the two expressions."""
    return np.asarray(stacked(vectors, words) @ np.column_stack([vectors.direction(x), vectors.direction(y)]))

"""Words placed on a plane."""

from collections.abc import Sequence

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.options import Expression
from wordshell.models.vectors.doubt import NO_SPREAD, clear_excess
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


def is_clear_axis(vectors: Vectors, words: Sequence[str], axis: Expression) -> bool:
    """Whether the axis spreads the words further than a direction drawn at random would.

    A word that is part of the axis lies far along it in any text, so it is no evidence. Nor is a repeat.
    """
    labels = {vectors.label(word): word for word in words}
    operands = {vectors.label(term) for _, term in axis}
    others = [word for label, word in labels.items() if label not in operands]
    if len(others) < 2:
        return False
    rows = stacked(vectors, others)
    centred = rows - rows.mean(axis=0)
    spread = np.square(centred @ vectors.direction(axis)).sum()
    by_chance = max(np.square(centred).sum(), NO_SPREAD) / centred.shape[1]
    return bool(spread / by_chance > clear_excess(centred))

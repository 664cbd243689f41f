"""The default method: SVD of positive PMI, after Levy, Goldberg and Dagan (2015).

A word has two kinds of context. Its window says what it is about, and the words on each side of it say what
kind of word it is.
"""

from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.work import Work
from wordshell.models.vectors.entries import DROPPED, Entries
from wordshell.models.vectors.methods.factorising import panels_of, right_singular_vectors, times_panels
from wordshell.models.vectors.methods.svd_kernels import context_totals, ppmi_rows
from wordshell.models.vectors.methods.uses import Uses

CONTEXTS = 30_000
SIDE_CONTEXTS = 5000  # on each side, numbered in 16 bits
# By the words of text. In little text, sides would leave a word no neighbours but those of its own kind.
SIDE_WEIGHTS = (300_000, 1_000_000), (0.2, 0.7)
# The commonest entries define the space. The rest are projected into it a shard at a time.
DEFINING_ROWS = 30_000
POWER_STEPS = 4
VALUE_POWER = 0.25


def _inverse_shares(totals: Array) -> Array:
    return np.asarray(totals.sum() / np.maximum(totals, 1e-9), np.float32)


def _kept_uses(entries: Entries, chances: Array, seed: int, shard: tuple[int, int]) -> tuple[Array, Array]:
    """A subsampled stretch of the stream, and the (left, right) entries that stood beside each use.

    Sides are taken first, as subsampling removes the function words that tell most.
    """
    whole = entries.subsampled(shard, np.ones_like(chances), np.random.default_rng(seed))
    draws = np.random.default_rng([seed, shard[0]]).random(len(whole), np.float32)
    kept = np.flatnonzero(draws < np.append(chances, np.float32(1))[whole])
    sides = np.column_stack([whole.take(kept + step, mode="wrap") for step in (-1, 1)]) + 1
    sides *= (sides <= SIDE_CONTEXTS) & (whole[kept, None] != DROPPED)
    return whole[kept] + 1, sides.astype(np.uint16)


class PpmiMatrix:
    """Rows of positive PMI on demand. Entries are numbered from 1 here, as 0 pads the stream.

    The columns are three blocks, each with an empty column 0: in the window, on the left and on the right.
    """

    def __init__(self, entries: Entries, window: int, seed: int, work: Work) -> None:
        keep = partial(_kept_uses, entries, entries.keep_chances(), seed)
        padding = np.zeros(window + 1, np.int32), np.zeros((window + 1, 2), np.uint16)
        parts = zip(padding, *work.in_place(keep, entries.shards(1 << 20)), padding, strict=True)
        self.stream, self.sides = map(np.concatenate, parts)
        self.weights = 1 / np.maximum(np.arange(window + 1, dtype=np.float32), 1)
        self.side_weight = np.float32(np.interp(entries.counts.sum(), *SIDE_WEIGHTS))
        size = len(entries.words) + 1
        self.uses = Uses(self.stream, size)
        totals, side_totals = np.full(size, 1e-9), np.zeros((2, min(size, SIDE_CONTEXTS + 1)))
        context_totals(self.stream, self.sides, self.weights, totals, side_totals)
        self.row_scales = (1 / totals).astype(np.float32)
        blocks = _inverse_shares(totals)[: CONTEXTS + 1], *map(_inverse_shares, side_totals)
        self.column_scales = np.concatenate(blocks)
        self.left, self.right = len(blocks[0]), len(blocks[0]) + len(blocks[1])
        self.column_scales[[self.left, self.right]] = 0

    def rows(self, shard: tuple[int, int]) -> Any:
        scales = self.row_scales[shard[0] : shard[1]], self.column_scales
        contexts = self.weights, self.sides, self.left, self.right
        rows = self.uses.rows(
            ppmi_rows, shard, len(self.column_scales), len(self.weights), *contexts, *scales
        )
        np.log(rows.data, out=rows.data)
        rows.data *= np.where(rows.indices < self.left, np.float32(1), self.side_weight)
        return rows


def svd_vectors(entries: Entries, dimensions: int, window: int, seed: int, work: Work) -> Array:
    work.stage("counting contexts", 0.1, 0.3)
    ppmi = PpmiMatrix(entries, window, seed, work)
    entries.drop_stream()
    size = len(entries.words) + 1
    defining = min(DEFINING_ROWS + 1, size)
    matrix = sparse.vstack(work.in_place_with_progress(ppmi.rows, ppmi.uses.shards(1, defining)), "csr")
    if not matrix.nnz or matrix.indices.min() >= ppmi.left:
        return np.zeros((size - 1, 1), np.float32)
    work.stage("factorising", 0.3, 0.85)
    # The first axis is what all words share, and mostly measures frequency. It goes if there is one to spare.
    values, axes = right_singular_vectors(matrix, dimensions + 1, POWER_STEPS, seed, work)
    values, axes = values[-dimensions:], axes[:, -dimensions:]
    work.stage("placing words", 0.85, 0.97)
    panels = panels_of(axes * values ** (VALUE_POWER - 1))
    rest = work.in_place_with_progress(
        lambda s: times_panels(ppmi.rows(s), panels), ppmi.uses.shards(defining, size)
    )
    return np.concatenate([part[:, : len(values)] for part in (times_panels(matrix, panels, work), *rest)])

"""The default method: SVD of positive PMI, with the settings of Levy, Goldberg and Dagan (2015)."""

from typing import Any

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.work import Work
from wordshell.models.vectors.entries import Entries
from wordshell.models.vectors.methods.factorising import panels_of, right_singular_vectors, times_panels
from wordshell.models.vectors.methods.svd_kernels import ppmi_rows, window_totals
from wordshell.models.vectors.methods.uses import Uses

CONTEXT_SMOOTHING = 0.75
CONTEXTS = 30_000
# The commonest entries define the space. The rest are projected into it a shard at a time.
DEFINING_ROWS = 30_000
POWER_STEPS = 4
VALUE_POWER = 0.25


class PpmiMatrix:
    """Rows of positive PMI on demand. Entries are numbered from 1 here, as 0 pads the stream."""

    def __init__(self, entries: Entries, window: int, seed: int, work: Work) -> None:
        chances = entries.keep_chances()
        shards = work.in_place(
            lambda shard: entries.subsampled(shard, chances, np.random.default_rng([seed, shard[0]])) + 1,
            entries.shards(1 << 20),
        )
        padding = np.zeros(window + 1, np.int32)
        self.stream = np.concatenate([padding, *shards, padding])
        self.weights = np.arange(window + 1, 0, -1, dtype=np.float32) / window
        size = len(entries.words) + 1
        self.uses = Uses(self.stream, size)
        totals = np.full(size, 1e-9)
        window_totals(self.stream, self.weights, totals)
        smoothed = totals**CONTEXT_SMOOTHING
        self.row_scales = (1 / totals).astype(np.float32)
        self.column_scales = (smoothed.sum() / smoothed).astype(np.float32)[: CONTEXTS + 1]

    def rows(self, shard: tuple[int, int]) -> Any:
        scales = self.row_scales[shard[0] : shard[1]], self.column_scales
        rows = self.uses.rows(
            ppmi_rows, shard, len(self.column_scales), len(self.weights), self.weights, *scales
        )
        np.log(rows.data, out=rows.data)
        return rows


def svd_vectors(entries: Entries, dimensions: int, window: int, seed: int, work: Work) -> Array:
    work.stage("counting contexts", 0.1, 0.3)
    ppmi = PpmiMatrix(entries, window, seed, work)
    entries.drop_stream()
    size = len(entries.words) + 1
    defining = min(DEFINING_ROWS + 1, size)
    matrix = sparse.vstack(work.in_place_with_progress(ppmi.rows, ppmi.uses.shards(1, defining)), "csr")
    if not matrix.nnz:
        return np.zeros((size - 1, 1), np.float32)
    work.stage("factorising", 0.3, 0.85)
    values, axes = right_singular_vectors(matrix, dimensions, POWER_STEPS, seed, work)
    work.stage("placing words", 0.85, 0.97)
    panels = panels_of(axes * values ** (VALUE_POWER - 1))
    rest = work.in_place_with_progress(
        lambda s: times_panels(ppmi.rows(s), panels), ppmi.uses.shards(defining, size)
    )
    return np.concatenate([part[:, : len(values)] for part in (times_panels(matrix, panels, work), *rest)])

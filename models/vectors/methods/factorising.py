"""A randomised SVD of a sparse float32 matrix (Halko, Martinsson and Tropp 2011)."""

from functools import partial
from math import ceil
from typing import Any

import numpy as np

from wordshell.corpora.compute.arrays import Array, aligned_zeros, split_evenly
from wordshell.corpora.compute.work import Work
from wordshell.models.vectors.methods.svd_kernels import PANEL, sparse_times_panel

OVERSAMPLING = 16
SHARD_ENTRIES = 1 << 19
BLOCK_ROWS = 4096


def panels_of(dense: Array) -> Array:
    """(panels, rows, PANEL), zero-padded. One panel stays in cache while a sparse matrix streams past."""
    panels = aligned_zeros(ceil(dense.shape[1] / PANEL), len(dense), PANEL)
    for number, panel in enumerate(panels):
        block = dense[:, number * PANEL : (number + 1) * PANEL]
        panel[:, : block.shape[1]] = block
    return panels


def _fill(matrix: Any, panels: Array, out: Array, number: int, rows: tuple[int, int]) -> None:
    starts = matrix.indptr[rows[0] : rows[1] + 1].astype(np.int64)
    target = out[rows[0] : rows[1]]
    sparse_times_panel(starts, matrix.indices, matrix.data, panels[number], target, number * PANEL)


def times_panels(matrix: Any, panels: Array, work: Work | None = None) -> Array:
    """A CSR matrix × dense panels, on all of `work`'s cores or else on this thread."""
    out = np.empty((matrix.shape[0], len(panels) * PANEL), np.float32)
    for number in range(len(panels)):
        fill = partial(_fill, matrix, panels, out, number)
        if work:
            work.in_place(fill, split_evenly(matrix.indptr, SHARD_ENTRIES))
        else:
            fill((0, len(out)))
    return out


def _principal_axes(tall: Array, work: Work) -> tuple[Array, Array]:
    """Singular values and right singular vectors, from the Gram matrix. Fixed blocks keep the bits fixed."""
    blocks = [tall[start : start + BLOCK_ROWS] for start in range(0, len(tall), BLOCK_ROWS)]
    gram = np.sum(work.in_place(lambda block: block.T @ block, blocks), axis=0, dtype=np.float64)
    squares, axes = np.linalg.eigh(gram)
    real = squares[::-1] > squares[-1] * 1e-7
    return np.sqrt(squares[::-1][real]), axes[:, ::-1][:, real]


def _rotate(tall: Array, rotation: Array, work: Work) -> Array:
    out = np.empty((len(tall), rotation.shape[1]), np.float32)
    rotation = rotation.astype(np.float32)
    blocks = [slice(start, start + BLOCK_ROWS) for start in range(0, len(tall), BLOCK_ROWS)]
    work.in_place(lambda rows: np.matmul(tall[rows], rotation, out=out[rows]), blocks)
    return out


def right_singular_vectors(matrix: Any, rank: int, steps: int, seed: int, work: Work) -> tuple[Array, Array]:
    """The largest singular values and V of a CSR matrix, so that U = matrix × V / values."""
    transposed = matrix.T.tocsr()
    width = min(ceil((rank + OVERSAMPLING) / PANEL) * PANEL, matrix.shape[1])
    basis = np.random.default_rng(seed).standard_normal((matrix.shape[1], width), np.float32)
    for step in range(steps):
        for side in (matrix, transposed):
            basis = times_panels(side, panels_of(basis), work)[:, : basis.shape[1]]
            values, axes = _principal_axes(basis, work)
            basis = _rotate(basis, axes / values, work)
        work.advance((step + 1) / steps)
    return values[:rank].astype(np.float32), basis[:, :rank]

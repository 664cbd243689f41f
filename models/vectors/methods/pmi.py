"""The textbook recipe, as R's widyr computes it: PMI over sliding windows, then an unweighted SVD."""

from typing import Any

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array, offsets_of
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.vectors.entries import Entries
from wordshell.models.vectors.methods.factorising import panels_of, right_singular_vectors, times_panels
from wordshell.models.vectors.methods.svd_kernels import first_use_windows, shared_window_rows
from wordshell.models.vectors.methods.uses import Uses

POWER_STEPS = 8


def pmi_matrix(corpus: Corpus, entries: Entries, width: int, work: Work) -> Any:
    """With M the binary word-by-window matrix, C = M Mᵀ and n M's row sums: ln[(C/ΣC) / ((n/Σn)(n/Σn)ᵀ)].

    A word too rare for an entry keeps its place in a window but has no row of M.
    """
    stream = np.append(entries.stream[corpus.tokens != BOUNDARY] + 1, np.int32(0))
    size = len(entries.words) + 1
    windows = np.zeros((len(stream), 2), np.int32)
    first_use_windows(stream, offsets_of(corpus.lengths), width, np.full(size, -1), windows)
    uses = Uses(stream, size)
    shards = work.in_place_with_progress(
        lambda shard: uses.rows(shared_window_rows, shard, size, width, windows, width), uses.shards(1, size)
    )
    matrix = sparse.vstack(shards, "csr")[:, 1:]
    n = np.bincount(stream, windows[:, 1] - windows[:, 0], size)[1:]
    if matrix.nnz:
        total = matrix.data.sum(dtype=float) + n.sum()  # ΣC, whose diagonal is n
        scales = (n.sum() / np.sqrt(total) / np.maximum(n, 1)).astype(np.float32)
        matrix.data = np.log(matrix.data * np.repeat(scales, np.diff(matrix.indptr)) * scales[matrix.indices])
    return matrix


def pmi_vectors(
    corpus: Corpus, entries: Entries, dimensions: int, width: int, seed: int, work: Work
) -> Array:
    work.stage("counting windows", 0.1, 0.3)
    matrix = pmi_matrix(corpus, entries, width, work)
    if not matrix.data.any():
        return np.zeros((len(entries.words), 1), np.float32)
    work.stage("factorising", 0.3, 0.95)
    values, axes = right_singular_vectors(matrix, dimensions, POWER_STEPS, seed, work)
    return times_panels(matrix, panels_of(axes / values), work)[:, : len(values)].copy()

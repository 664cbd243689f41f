"""Vectors for the documents that the encoder has not read, from a table of word vectors.

The table is a ridge regression from the words of the documents that it has read to their vectors.
"""

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array, offsets_of, ranges, split_evenly
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.models.meaning.codes import codes_of, vectors_of

RIDGE = 0.3  # about the weight of three uses of a word in a short message
ITERATIONS = 12
MOST_WORDS = 100_000  # the commonest in the corpus
MOST_EXAMPLES = 150_000
COLUMNS_AT_ONCE = 64
SHARD_TOKENS = 1 << 17


def _bags(corpus: Corpus, documents: Array) -> sparse.csr_array:
    """(documents, words), in rows of unit length, with the square roots of counts."""
    starts, stops = corpus.starts[documents], corpus.starts[documents + 1]
    ids = corpus.tokens[ranges(starts, stops)].astype(np.int64)
    ids[ids >= MOST_WORDS] = 0
    shape = len(documents), min(len(corpus.vocabulary), MOST_WORDS)
    bags = sparse.csr_array(((ids > 0).astype(np.float32), ids, offsets_of(stops - starts)), shape)
    bags.sum_duplicates()
    bags.eliminate_zeros()
    lengths = np.repeat(corpus.lengths[documents], np.diff(bags.indptr))
    bags.data = np.sqrt(bags.data / lengths).astype(np.float32)
    return bags


def ridge_solution(bags: sparse.csr_array, targets: Array) -> Array:
    """By conjugate gradients on the normal equations, with their diagonal as the preconditioner."""
    transposed = bags.T.tocsr()
    diagonal = (transposed.power(2).sum(axis=1) + RIDGE).astype(np.float32)[:, None]
    residual = transposed @ targets
    solution, direction = np.zeros_like(residual), residual / diagonal
    size = (residual * direction).sum(axis=0)
    for _ in range(ITERATIONS):
        image = transposed @ (bags @ direction) + RIDGE * direction
        step = size / np.maximum((direction * image).sum(axis=0), 1e-20)
        solution += step * direction
        residual -= step * image
        scaled = residual / diagonal
        size, previous = (residual * scaled).sum(axis=0), size
        direction = scaled + size / np.maximum(previous, 1e-20) * direction
    return np.asarray(solution)


def fill_in_estimates(corpus: Corpus, codes: Array, examples: Array, unread: Array, work: Work) -> None:
    """Write the rows of `codes` for the `unread` documents, learning from those of `examples`."""
    examples = examples[:MOST_EXAMPLES]
    bags, targets = _bags(corpus, examples), vectors_of(codes[examples])
    mean = targets.mean(axis=0)
    targets -= mean
    blocks = np.array_split(targets, max(targets.shape[1] // COLUMNS_AT_ONCE, 1), axis=1)
    table = np.hstack(work.in_place(lambda block: ridge_solution(bags, np.ascontiguousarray(block)), blocks))

    def estimate(shard: tuple[int, int]) -> None:
        documents = unread[slice(*shard)]
        codes[documents] = codes_of(_bags(corpus, documents) @ table + mean)

    work.in_place_with_progress(estimate, split_evenly(offsets_of(corpus.lengths[unread] + 8), SHARD_TOKENS))

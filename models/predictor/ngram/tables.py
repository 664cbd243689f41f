"""N-grams in back-off form, laid out so that a context's followers are one stretch of each array.

Order n has `keys` (the index of the context in order n - 1, shifted left by 32, plus the last word; sorted),
`probabilities`, `backoffs` and `ranking` (each context's followers from likeliest down). The key of a
unigram is its word id. The boundary is the sentence's start in a context and its end as a follower.
"""

from dataclasses import dataclass, fields

import numpy as np

from wordshell.corpora.compute.arrays import Array, find_sorted

WORD_BITS = 32
WORD_MASK = (1 << WORD_BITS) - 1


@dataclass
class Table:
    keys: Array
    probabilities: Array
    backoffs: Array
    ranking: Array

    @classmethod
    def ranked(cls, keys: Array, probabilities: Array) -> "Table":
        probabilities = probabilities.astype(np.float32, copy=False)
        # Positive floats sort as their bits do, so one integer sort orders by context, then probability.
        ranking = np.argsort((keys | WORD_MASK) - probabilities.view(np.int32)).astype(np.int32)
        return cls(keys, probabilities, np.ones(len(keys), np.float32), ranking)


def table_arrays(tables: list[Table]) -> dict[str, Array]:
    return {f"{name}{n}": array for n, table in enumerate(tables, 1) for name, array in vars(table).items()}


def stored_tables(arrays: dict[str, Array], order: int) -> list[Table]:
    return [Table(*(arrays[f"{field.name}{n}"] for field in fields(Table))) for n in range(1, order + 1)]


def locate(tables: list[Table], grams: Array) -> Array:
    """The index of each row of word ids in the table of its order, or -1."""
    index = grams[:, 0].astype(np.int64)
    for table, words in zip(tables[1:], grams.T[1:], strict=False):
        index = find_sorted(table.keys, index << WORD_BITS | words)
    return index


def words_of(tables: list[Table], n: int, index: Array) -> Array:
    """The inverse of `locate`: (len(index), n) word ids."""
    grams = np.empty((len(index), n), np.int32)
    for column in reversed(range(n)):
        keys = tables[column].keys[index]
        grams[:, column], index = keys & WORD_MASK, keys >> WORD_BITS
    return grams

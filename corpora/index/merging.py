"""The position index of a corpus that has grown, as `sort_positions` gives it, from the one before."""

import numpy as np

from wordshell.corpora.compute.arrays import Array, offsets_of
from wordshell.corpora.index.merging_kernels import find_displaced, merge_entries
from wordshell.corpora.index.positions import DEPTH, Positions
from wordshell.corpora.vocabulary import BOUNDARY

MOST_DISPLACED_SHARE = 0.05  # Beyond it, sorting everything again is as quick.


def _moved_words(before: Positions, word_ids: Array, counts: Array) -> Array:
    """A mask of the words that have changed places with another. Only one that has new uses can."""
    is_overtaken = word_ids > np.minimum.accumulate(word_ids[::-1])[::-1]
    overtakes = word_ids < np.maximum.accumulate(word_ids)
    has_moved = np.zeros(len(counts), bool)
    has_moved[word_ids] = (is_overtaken | overtakes) & (counts[word_ids] > np.diff(before.word_starts))
    return has_moved


def _in_index_order(tokens: Array, positions: Array) -> Array:
    keys = [tokens.take(positions + level, mode="clip") for level in range(DEPTH)]
    for level in range(2, DEPTH):
        keys[level][keys[level - 1] == BOUNDARY] = BOUNDARY
    return np.asarray(positions[np.lexsort(keys[::-1])])


def merged_positions(
    before: Positions, tokens: Array, is_new: Array, word_ids: Array, counts: Array
) -> dict[str, Array]:
    """Empty if too much has moved. `is_new` marks tokens, and `word_ids` has the new id of each old one."""
    places, is_displaced = np.empty(len(before.tokens), np.int32), np.empty(len(tokens), bool)
    find_displaced(tokens, is_new, _moved_words(before, word_ids, counts), DEPTH, places, is_displaced)
    if np.count_nonzero(is_displaced) > MOST_DISPLACED_SHARE * len(tokens):
        return {}
    displaced = _in_index_order(tokens, np.flatnonzero(is_displaced[:-1]).astype(np.int32))
    positions, shared = np.empty(len(tokens) - 1, np.int32), np.empty(len(tokens) - 1, np.uint8)
    merge_entries(tokens, before.sorted, before.shared, places, displaced, DEPTH, positions, shared)
    word_starts = offsets_of(np.append(len(positions) - counts.sum(), counts[1:]))
    return {"positions": positions, "shared": shared, "word_starts": word_starts}

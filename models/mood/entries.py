"""Finding a list's entries of several tokens: `not good`, and Chinese words that the tokenizer splits."""

from collections.abc import Callable, Iterable

import numpy as np

from wordshell.corpora.compute.arrays import Array, find_sorted, places_of
from wordshell.corpora.text.tokenizer import SPACELESS, words
from wordshell.corpora.vocabulary import BOUNDARY, UNKNOWN


def long_entries(entries: Iterable[str], id_of: Callable[[str], int]) -> dict[str, list[int]]:
    """The word ids of each entry that has several, all of them known."""
    found = {
        entry: [id_of(word) for word in words(entry)]
        for entry in entries
        if " " in entry or (not entry.isascii() and SPACELESS.search(entry))
    }
    return {entry: ids for entry, ids in found.items() if len(ids) > 1 and UNKNOWN not in ids}


def join_entries(tokens: Array, entries: list[list[int]], first_id: int) -> Array:
    """`tokens` with each use of entry k as `first_id + k` and then boundaries. Longer ones go first."""
    tokens = tokens.copy() if entries else tokens
    for length in sorted(set(map(len, entries)), reverse=True):
        numbers = np.flatnonzero([len(ids) == length for ids in entries])
        wanted = np.array([entries[number] for number in numbers])
        weights = np.random.default_rng(0).integers(1 << 62, size=length)  # a hash of a run of ids
        order = np.argsort(wanted @ weights)
        starts = places_of(tokens[: max(len(tokens) - length + 1, 0)], wanted[:, 0])
        while len(starts):
            keys = sum(tokens[starts + at] * weights[at] for at in range(length))
            found = find_sorted((wanted @ weights)[order], np.asarray(keys))
            starts, found = starts[found >= 0], found[found >= 0]
            # A use that overlaps the one before it waits for the next round, and may be gone by then.
            free = np.diff(starts, prepend=-length) >= length
            tokens[starts[free, None] + np.arange(length)] = BOUNDARY
            tokens[starts[free]] = first_id + numbers[order[found[free]]]
            starts = starts[~free]
    return tokens

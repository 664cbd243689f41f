"""The index of positions: every place in a token array, sorted by the words from there on.

It is a suffix array cut off at a fixed depth and at sentence ends. All uses of an n-gram are neighbours
in it, which serves concordances, counts and the predictor alike.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

import numpy as np

from wordshell.corpora.compute.arrays import Array, offsets_of, split_evenly
from wordshell.corpora.compute.work import Work
from wordshell.corpora.vocabulary import BOUNDARY, UNKNOWN

DEPTH = 5
SHARD_POSITIONS = 1 << 20


class Positions:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.tokens = arrays["tokens"]
        self.sorted = arrays["positions"]
        # How many words each entry has in common with the one before. A closing boundary counts as a word.
        self.shared = arrays["shared"]
        self.word_starts = arrays["word_starts"]

    def span(self, ids: Sequence[int]) -> tuple[int, int]:
        """The stretch of `sorted` that starts with `ids`, of which there may be up to the index's depth."""
        if UNKNOWN in ids:
            return 0, 0
        start = int(self.word_starts[ids[0]])
        stop = int(self.word_starts[ids[0] + 1])
        tokens, positions = self.tokens.data, self.sorted.data
        for depth in range(1, len(ids)):
            word_at = tokens[depth:].__getitem__
            start = bisect_left(positions, ids[depth], start, stop, key=word_at)
            stop = bisect_right(positions, ids[depth], start, stop, key=word_at)
        return start, stop

    def count(self, ids: Sequence[int]) -> int:
        start, stop = self.span(ids)
        return stop - start

    def repeated(self, n: int, least: int = 2) -> tuple[Array, Array]:
        """The first entry and the count of each n-gram, n > 1, that has at least `least` > 1 uses."""
        edges = np.flatnonzero(np.diff(self.shared >= n, append=False))
        entries, counts = edges[::2], edges[1::2] - edges[::2] + 1
        return (entries[counts >= least], counts[counts >= least]) if least > 2 else (entries, counts)

    def words_at(self, entries: Array, n: int) -> Array:
        """(entries, n) word ids. Past a sentence's end they mean nothing."""
        return self.tokens.take(self.sorted[entries, None] + np.arange(n), mode="clip")

    def find(self, ids: Sequence[int]) -> Array:
        """Where a phrase of any length starts, in no particular order."""
        found = self.sorted[slice(*self.span(ids[:DEPTH]))]
        for depth in range(DEPTH, len(ids)):
            found = found[self.tokens[found + depth] == ids[depth]]
        return found


def sort_positions(tokens: Array, words: int, work: Work, depth: int = DEPTH) -> dict[str, Array]:
    """The arrays of a `Positions` over `tokens`, which starts and ends with a boundary."""
    from wordshell.corpora.index.position_kernels import LONG_RUN, bucket_positions, sort_short_runs

    counts = np.zeros(words, np.int64)
    for start in range(1, len(tokens), 8 * SHARD_POSITIONS):
        counts += np.bincount(tokens[start : start + 8 * SHARD_POSITIONS], minlength=words)
    word_starts = offsets_of(counts)
    positions = np.empty(len(tokens) - 1, np.int32)
    bucket_positions(tokens, word_starts[:-1].copy(), positions)
    shared = np.ones(len(positions), np.uint8)
    shared[word_starts[:-1][counts > 0]] = 0

    def refine(cut: tuple[int, int]) -> None:
        span = slice(word_starts[cut[0]], word_starts[cut[1]])
        keys = positions[span].astype(np.int64)
        common = shared[span]
        long_runs = np.empty((len(keys) // LONG_RUN + 1, 2), np.int64)
        ended = np.zeros_like(common)
        for level in range(1, depth):
            for start, stop in long_runs[: sort_short_runs(tokens, keys, common, level, long_runs)].tolist():
                keys[start:stop].sort()
            word = (keys >> 32).astype(np.int32)
            same = (common[1:] == level) & (word[1:] == word[:-1])
            # A run that has reached its sentence's end shares this word too, but is not refined further.
            at_end = same & (word[1:] == BOUNDARY)
            common[1:] += same ^ at_end
            ended[1:] += at_end
        common += ended
        positions[span] = keys & 0xFFFFFFFF

    work.in_place_with_progress(refine, split_evenly(word_starts, SHARD_POSITIONS))
    return {"tokens": tokens, "positions": positions, "shared": shared, "word_starts": word_starts}

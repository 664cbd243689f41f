"""Compiled loops that sort positions by the words that follow them."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import prefetch

LONG_RUN = 96


@kernel
def bucket_positions(tokens: Array, cursors: Array, positions: Array) -> None:
    """A counting sort of all positions but the last. `cursors` holds where each word's bucket starts."""
    for position in range(len(tokens) - 1):
        if position + 16 < len(tokens):
            prefetch(positions, cursors[tokens[position + 16]])
        word = tokens[position]
        positions[cursors[word]] = position
        cursors[word] += 1


@kernel
def sort_short_runs(tokens: Array, keys: Array, shared: Array, depth: int, long_runs: Array) -> int:
    """Put the word at `depth` above the position in each key, within runs that share `depth` words.

    Short runs are sorted here. Long ones are listed for numpy, whose vector sort is faster on them.
    """
    size, listed, start = len(keys), 0, 0
    while start < size:
        stop = start + 1
        while stop < size and shared[stop] == depth:
            stop += 1
        if stop - start > 1:
            for at in range(start, stop):
                if at + 24 < size:
                    prefetch(tokens, (keys[at + 24] & 0xFFFFFFFF) + depth)
                position = keys[at] & 0xFFFFFFFF
                keys[at] = np.int64(tokens[position + depth]) << 32 | position
            if stop - start >= LONG_RUN:
                long_runs[listed, 0], long_runs[listed, 1] = start, stop
                listed += 1
            else:
                for at in range(start + 1, stop):
                    key, to = keys[at], at
                    while to > start and keys[to - 1] > key:
                        keys[to] = keys[to - 1]
                        to -= 1
                    keys[to] = key
        start = stop
    return listed

"""Compiled loops that read Kneser-Ney's counts off the index of positions."""

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import prefetch


@kernel
def look_around(tokens: Array, positions: Array, order: int, left: Array, reach: Array) -> None:
    """The word before each position, and how long an n-gram can start there without leaving its sentence."""
    for at in range(len(positions)):
        if at + 24 < len(positions):
            prefetch(tokens, positions[at + 24] - 1)
            prefetch(tokens, positions[at + 24] + 3)
        position, length = positions[at], 2
        # The last boundary has no position of its own, so the first stands in for it as a sentence's end.
        left[at] = tokens[position - 1 if position else len(tokens) - 2]
        while length < order and tokens[position + length - 1]:
            length += 1
        reach[at] = length


@kernel
def list_ngrams(
    shared: Array,
    left: Array,
    reach: Array,
    n: int,
    raw_until: int,
    least_context: int,
    last_seen: Array,
    rarities: Array,
    out: Array,
) -> int:
    """List the n-grams whose context has `least_context` uses, as rows of (index entry, count, uses).

    An n-gram counts its distinct left neighbours, except before entry `raw_until`, where it counts its
    uses. `rarities[c]` tallies all n-grams, listed or not, with count c up to 4.
    """
    listed, context_start, context_listed, start = 0, 0, 0, 0
    while start < len(shared):
        stop = start + 1
        while stop < len(shared) and shared[stop] >= n:
            stop += 1
        if reach[start] >= n:
            count = stop - start
            if count > 1 and start >= raw_until:
                count = 0
                for at in range(start, stop):
                    count += last_seen[left[at]] != start
                    last_seen[left[at]] = start
            rarities[min(count, 5)] += 1
            out[listed, 0], out[listed, 1], out[listed, 2] = start, count, stop - start
            listed += 1
        if stop == len(shared) or shared[stop] < n - 1:
            if stop - context_start < least_context:
                listed = context_listed
            context_start, context_listed = stop, listed
        start = stop
    return listed

"""Estimating interpolated modified Kneser-Ney (Chen and Goodman 1998; Heafield et al. 2013).

Only contexts with many uses get tables. The followers of the rest, which are nine n-grams in ten, are read
from the index of positions when asked. The model is the same; it is built and stored in a fraction.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np

from wordshell.corpora.compute.arrays import Array, split_evenly
from wordshell.corpora.compute.releasing import release
from wordshell.corpora.compute.work import Work
from wordshell.corpora.index.positions import Positions
from wordshell.models.predictor.ngram.count_kernels import list_ngrams, look_around
from wordshell.models.predictor.ngram.tables import WORD_BITS, Table

FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
SHARD_POSITIONS = 1 << 20
SHARD_NGRAMS = 1 << 18


@dataclass
class Estimate:
    tables: list[Table]
    uses: list[Array]  # how often each listed n-gram occurs
    entries: list[Array]  # where its uses start in the index
    suffixes: list[Array]  # from order 2 on: the entry of each n-gram without its first word
    discounts: Array  # (order, 4): what is taken from counts of 0, 1, 2 and 3 or more
    unknown: float  # the probability of any one word never seen


def discounts_from(rarities: Array) -> Array:
    """`rarities[c]` is how many n-grams have count c. A small corpus may give no usable estimate."""
    if rarities[1:4].all():
        counts = np.arange(1, 4)
        y = rarities[1] / (rarities[1] + 2 * rarities[2])
        estimate = counts - (counts + 1) * y * rarities[2:5] / rarities[1:4]
        if ((estimate > 0) & (estimate <= counts)).all():
            return np.concatenate([[0.0], estimate])
    return np.array(FALLBACK_DISCOUNTS)


def count_shard(
    shared: Array, left: Array, reach: Array, first: int, rules: list[tuple[int, int]]
) -> tuple[list[Array], Array]:
    """A stretch of the index, counted. `rules` has `raw_until` and `least_context` for each order."""
    out = np.empty((len(shared), 3), np.int32)
    rarities = np.zeros((len(rules), 6), np.int64)
    listed = []
    for n, rule in enumerate(rules, 1):
        last_seen = np.full(left.max() + 1, -1, np.int32)
        size = list_ngrams(shared, left, reach, n, *rule, last_seen, rarities[n - 1], out)
        listed.append(out[:size] + np.array([first, 0, 0], np.int32))
    return listed, rarities


def _count(index: Positions, order: int, least_context: int, work: Work) -> tuple[list[Array], Array]:
    def arguments(words: tuple[int, int]) -> tuple[Array, Array, Array, int, list[tuple[int, int]]]:
        first, stop = index.word_starts[list(words)].tolist()
        left = np.empty(stop - first, np.int32)
        reach = np.empty(stop - first, np.uint8)
        look_around(index.tokens, index.sorted[first:stop], order, left, reach)
        # Nothing precedes a sentence's start, so n-grams that begin there keep their raw counts.
        raw_until = [0, *[int(index.word_starts[1]) - first] * (order - 1)]
        raw_until[-1] = stop - first
        rules = [(raw, least_context if n else 0) for n, raw in enumerate(raw_until)]
        return index.shared[first:stop], left, reach, first, rules

    cuts = [
        cut
        for cut in split_evenly(index.word_starts, SHARD_POSITIONS)
        if np.ptp(index.word_starts[list(cut)])
    ]
    shards = list(work.shards(count_shard, map(arguments, cuts), len(cuts)))
    release(index.sorted, index.shared)
    listed, rarities = zip(*shards, strict=True)
    return [np.concatenate(parts) for parts in zip(*listed, strict=True)], np.sum(rarities, axis=0)


def _last_words(index: Positions, entries: Array, n: int, work: Work) -> Array:
    words = np.empty(len(entries), np.int32)

    def fill(start: int) -> None:
        block = slice(start, start + SHARD_NGRAMS)
        words[block] = index.tokens[index.sorted[entries[block]] + (n - 1)]

    work.in_place(fill, range(0, len(words), SHARD_NGRAMS))
    return words


class _Order(NamedTuple):
    entries: Array
    keys: Array
    probabilities: Array
    suffixes: Array | None  # Unigrams have none.


def _next_order(
    lower: _Order, rows: Array, words: Array, discounts: Array, work: Work
) -> tuple[_Order, Array]:
    """The n-grams of `rows`, and the back-offs of their contexts, worked out for some contexts at a time."""
    entries, counts = rows[:, 0], rows[:, 1]
    keys, probabilities = np.empty(len(rows), np.int64), np.empty(len(rows))
    suffixes = words if lower.suffixes is None else np.empty_like(words)
    backoffs = np.ones(len(lower.keys), np.float32)

    def context_of(row: int) -> int:
        """The listed (n - 1)-gram whose stretch of the index holds this n-gram."""
        return bisect_right(lower.entries, entries[row]) - 1

    def fill(cut: tuple[int, int]) -> None:
        own = slice(*cut)
        first, stop = context_of(own.start), context_of(own.stop - 1) + 1
        within = np.searchsorted(lower.entries[first:stop], entries[own], side="right") - 1
        contexts = within + first
        if lower.suffixes is not None:
            suffix_keys = lower.suffixes[contexts].astype(np.int64) << WORD_BITS | words[own]
            order = np.argsort(suffix_keys)  # Searches in order mostly stay in the cache.
            suffixes[own][order] = lower.keys.searchsorted(suffix_keys[order])
        taken = discounts[np.minimum(counts[own], 3)]
        totals, freed = np.bincount(within, counts[own]), np.bincount(within, taken)
        backoffs[first:stop] = np.where(totals > 0, freed / np.maximum(totals, 1), 1)
        backed_off = freed[within] * lower.probabilities[suffixes[own]]
        probabilities[own] = (counts[own] - taken + backed_off) / totals[within]
        keys[own] = contexts << WORD_BITS | words[own]

    cuts = {bisect_left(entries, lower.entries[context_of(row)]) for row in range(0, len(rows), SHARD_NGRAMS)}
    work.in_place(fill, pairwise([*sorted(cuts), len(rows)]))
    return _Order(entries, keys, probabilities, suffixes), backoffs


def estimate(index: Positions, order: int, least_context: int, work: Work) -> Estimate:
    """Tables for the contexts with at least `least_context` uses. With 1, the whole model."""
    work.stage("counting n-grams", 0.05, 0.45)
    listed, rarities = _count(index, order, least_context, work)
    discounts = np.array([discounts_from(row) for row in rarities])
    work.stage("estimating", 0.45, 0.95)
    release(index.tokens)
    last_words = [_last_words(index, rows[:, 0], n, work) for n, rows in enumerate(listed[1:], 2)]
    release(index.tokens, index.sorted)

    # A word of the vocabulary is absent when its only uses were held out.
    present = np.diff(index.word_starts) > 0
    counts = np.zeros(len(present), np.int64)
    unigram_uses = np.diff(index.word_starts)
    counts[present] = listed[0][:, 1]
    taken = discounts[0][np.minimum(counts, 3)]
    unknown = taken.sum() / counts.sum() / (present.sum() + 1)
    unigrams = np.where(present, (counts - taken) / counts.sum() + unknown, 0)
    lower = _Order(index.word_starts[:-1], np.arange(len(counts)), unigrams, None)
    keys, probabilities = [lower.keys], [unigrams.astype(np.float32)]
    backoffs, all_suffixes = [], []
    for n in range(2, order + 1):
        lower, weights = _next_order(lower, listed[n - 1], last_words.pop(0), discounts[n - 1], work)
        keys.append(lower.keys)
        probabilities.append(lower.probabilities.astype(np.float32))
        backoffs.append(weights)
        all_suffixes.append(cast(Array, lower.suffixes))
        work.advance(0.7 * n / order)

    tables = work.in_place(lambda n: Table.ranked(keys[n], probabilities[n]), range(order))
    for table, weights in zip(tables, backoffs, strict=False):
        table.backoffs = weights
    uses = [unigram_uses, *(rows[:, 2] for rows in listed[1:])]
    first_uses = [index.word_starts[:-1], *(rows[:, 0] for rows in listed[1:])]
    return Estimate(tables, uses, first_uses, all_suffixes, discounts, float(unknown))

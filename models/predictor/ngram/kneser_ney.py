"""Estimating interpolated modified Kneser-Ney (Chen and Goodman 1998; Heafield et al. 2013).

Only contexts with many uses get tables. The followers of the rest, which are nine n-grams in ten, are read
from the index of positions when asked. The model is the same; it is built and stored in a fraction.
"""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array, split_evenly
from wordshell.corpora.compute.work import Work
from wordshell.corpora.index.positions import Positions
from wordshell.models.predictor.ngram.count_kernels import list_ngrams, look_around
from wordshell.models.predictor.ngram.tables import WORD_BITS, Table

FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
SHARD_POSITIONS = 1 << 20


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
    listed, rarities = zip(*shards, strict=True)
    return [np.concatenate(parts) for parts in zip(*listed, strict=True)], np.sum(rarities, axis=0)


def estimate(index: Positions, order: int, least_context: int, work: Work) -> Estimate:
    """Tables for the contexts with at least `least_context` uses. With 1, the whole model."""
    work.stage("counting n-grams", 0.05, 0.45)
    listed, rarities = _count(index, order, least_context, work)
    discounts = np.array([discounts_from(row) for row in rarities])
    work.stage("estimating", 0.45, 0.95)

    # A word of the vocabulary is absent when its only uses were held out.
    present = np.diff(index.word_starts) > 0
    counts = np.zeros(len(present), np.int64)
    unigram_uses = np.diff(index.word_starts)
    counts[present] = listed[0][:, 1]
    taken = discounts[0][np.minimum(counts, 3)]
    unknown = taken.sum() / counts.sum() / (present.sum() + 1)
    probabilities = [np.where(present, (counts - taken) / counts.sum() + unknown, 0)]
    keys = [np.arange(len(counts))]
    backoffs = []
    all_suffixes = []
    entries = index.word_starts[:-1]
    suffixes = np.zeros(len(counts), np.int64)

    for n in range(2, order + 1):
        # An n-gram's context is the listed (n - 1)-gram whose stretch of the index holds it.
        contexts = np.searchsorted(entries, listed[n - 1][:, 0], side="right") - 1
        entries, counts = listed[n - 1][:, 0], listed[n - 1][:, 1]
        words = index.tokens[index.sorted[entries] + (n - 1)]
        suffix_keys = suffixes[contexts].astype(np.int64) << WORD_BITS | words
        suffixes = words if n == 2 else keys[-1].searchsorted(suffix_keys)
        taken = discounts[n - 1][np.minimum(counts, 3)]
        totals = np.bincount(contexts, counts, len(keys[-1]))
        freed = np.bincount(contexts, taken, len(totals))
        backoffs.append(np.where(totals > 0, freed / np.maximum(totals, 1), 1).astype(np.float32))
        probabilities.append(
            (counts - taken + freed[contexts] * probabilities[-1][suffixes]) / totals[contexts]
        )
        keys.append(contexts << WORD_BITS | words)
        all_suffixes.append(suffixes)
        work.advance(0.7 * n / order)

    tables = work.in_place(lambda n: Table.ranked(keys[n], probabilities[n]), range(order))
    for table, weights in zip(tables, backoffs, strict=False):
        table.backoffs = weights
    uses = [unigram_uses, *(rows[:, 2] for rows in listed[1:])]
    first_uses = [index.word_starts[:-1], *(rows[:, 0] for rows in listed[1:])]
    return Estimate(tables, uses, first_uses, all_suffixes, discounts, float(unknown))

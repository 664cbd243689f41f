"""Latent Dirichlet allocation: fitting topics, and inferring them for other text."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from scipy.special import digamma

from wordshell.corpora.compute.arrays import Array, aligned_zeros, split_evenly
from wordshell.corpora.compute.simd import padded
from wordshell.corpora.compute.work import Work
from wordshell.models.topics.fitting.lda_kernels import cvb0_pass
from wordshell.models.topics.fitting.units import Bags

ALPHA, BETA = 0.1, 0.01
PASSES, POOLED_PASSES = (32, 30), (40, 50)  # rough, then real; long units settle slowly
# Passes drift the same way for long, so all but the first and last few overshoot. From 1 they would diverge.
OVERSHOOT, PLAIN_PASSES = 0.95, 2
STEADY_UNIT = 25  # A unit of this many words overshoots by half as much, since short ones oscillate.
DOUBT = (
    0.02  # the share of a word's uses spread over all topics at the real start, since the gist misses many
)
ROUGH_PAIRS, MERGING_WORDS = 2_000_000, 3000
FEWEST_REPEATED, FEWEST_ROUGH_PAIRS = 16, 2000  # words of a unit; pairs to a real topic
# A word that a document uses at all tends to recur in it (Madsen et al. 2005), so repeats count for less.
REPEAT_POWER = np.float32(0.6)
ALPHA_EVERY, ALPHA_UNITS = 5, 500
INFERENCE_PASSES = 8
SHARD_PAIRS = 250_000


def _priors(word_topics: Array, alpha: Array) -> Array:
    topics = len(alpha)
    priors = aligned_zeros(3, word_topics.shape[1])
    totals = np.ones(len(word_topics), np.float32) @ word_topics[:, :topics]
    priors[0, :topics] = alpha
    priors[1] = BETA
    priors[2, :topics] = 1 / (totals + len(word_topics) * BETA)
    return priors


def _better_alpha(alpha: Array, unit_topics: Array) -> Array:
    """Steps of Minka's (2000) fixed point. Only the topics' proportions are learned: on expected counts the
    total would grow without end."""
    for _ in range(3):
        alpha = np.maximum(alpha * (digamma(unit_topics + alpha) - digamma(alpha)).sum(axis=0), 1e-9)
        alpha = np.maximum(alpha * ALPHA / alpha.mean(), ALPHA / 10)
    return alpha


class _Shard:
    """Some units, with their own copy of the word counts for the length of a pass."""

    def __init__(self, bags: Bags, units: tuple[int, int], width: int) -> None:
        starts = bags.starts[units[0] : units[1] + 1]
        self.starts = starts - starts[0]
        power = 1 if bags.pooled else REPEAT_POWER
        self.words = bags.words[starts[0] : starts[-1]]
        self.counts = bags.counts[starts[0] : starts[-1]] ** power
        self.shares = aligned_zeros(len(self.words), width)
        self.unit_topics = aligned_zeros(len(starts) - 1, width)
        self.scratch = aligned_zeros(2, width)
        lengths = np.diff(starts).astype(np.float32)
        self.steadiness = lengths / (lengths + STEADY_UNIT)

    def run(self, word_topics: Array, priors: Array, learn: bool, overshoot: float = 0.0) -> None:
        state = self.shares, self.unit_topics, word_topics
        cvb0_pass(
            self.starts,
            self.words,
            self.counts,
            *state,
            priors,
            self.scratch,
            learn,
            overshoot * self.steadiness,
        )


@dataclass
class Fit:
    word_topics: Array  # (words, topics) expected counts
    unit_topics: Array  # (units, topics)


def _refine(bags: Bags, guess: Array, passes: int, work: Work, on_pass: Callable[[], None]) -> Fit:
    topics, width = guess.shape[1], padded(guess.shape[1])
    count = 2 * int(np.clip(bags.starts[-1] // (2 * SHARD_PAIRS), 1, 4))
    shards = [_Shard(bags, units, width) for units in split_evenly(bags.starts, bags.starts[-1] / count + 1)]
    copies = [aligned_zeros(bags.vocabulary_size, width) for _ in shards]
    word_topics = aligned_zeros(bags.vocabulary_size, width)
    alpha = np.full(topics, ALPHA)
    word_topics[:, :topics] = guess

    def run(number: int) -> None:
        np.copyto(copies[number], word_topics)
        shards[number].run(copies[number], priors, learn=True, overshoot=overshoot)
        copies[number] -= word_topics

    for done in range(passes):
        if done and done % ALPHA_EVERY == 0:
            sample = [shard.unit_topics[:: len(bags) // ALPHA_UNITS + 1, :topics] for shard in shards]
            alpha = _better_alpha(alpha, np.maximum(np.concatenate(sample), 0))
        priors = _priors(word_topics, alpha)
        overshoot = OVERSHOOT if PLAIN_PASSES <= done < passes - PLAIN_PASSES else 0.0
        work.in_place(run, range(len(shards)))
        if done == 0:
            word_topics[:] = 0  # The guess has split every pair, and is no count.
        for change in copies:
            word_topics += change
        on_pass()
    unit_topics = np.concatenate([shard.unit_topics[:, :topics] for shard in shards])
    return Fit(np.maximum(word_topics[:, :topics], 0), np.maximum(unit_topics, 0))


def _merged(word_topics: Array, topics: int) -> Array:
    """Merge, again and again, the two topics whose words lose the least likelihood by it."""

    def cost(counts: Array) -> Array:
        totals = counts.sum(axis=-1)
        return np.asarray(totals * np.log(totals) - np.einsum("...i,...i", counts, np.log(counts)))

    groups = np.eye(word_topics.shape[1], dtype=np.float32)
    counts = np.ascontiguousarray(word_topics[:MERGING_WORDS].T) + np.float32(BETA)
    own, live = cost(counts), np.ones(len(counts), bool)
    losses = np.full(groups.shape, np.inf, np.float32)

    def compare(topic: int, others: Array) -> None:
        together = cost(counts[others] + counts[topic])
        losses[topic, others] = losses[others, topic] = together - own[others] - own[topic]

    for topic in range(1, len(counts)):
        compare(topic, np.arange(topic))
    while live.sum() > topics:
        kept, gone = divmod(int(losses.argmin()), len(losses))
        counts[kept] += counts[gone]
        groups[kept] += groups[gone]
        own[kept], live[gone] = cost(counts[kept]), False
        compare(kept, np.flatnonzero(live))
        losses[gone] = losses[:, gone] = losses[kept, kept] = np.inf
    return np.asarray(word_topics @ groups[live].T)


def _gist(bags: Bags, topics: int) -> Bags:
    """The words that each unit repeats: in articles a quarter of the pairs, enough to tell subjects apart.

    A unit that repeats few words stays whole, and so does a small corpus.
    """
    repeated = bags.counts > 1
    is_brief = np.diff(np.flatnonzero(repeated).searchsorted(bags.starts)) < FEWEST_REPEATED
    kept = repeated | np.repeat(is_brief, np.diff(bags.starts))
    if np.count_nonzero(kept) < FEWEST_ROUGH_PAIRS * topics:
        return bags
    return replace(bags, counts=bags.counts * kept).without_zeros()


def fit(
    bags: Bags,
    topics: int,
    seed: int,
    work: Work,
    on_pass: Callable[[float], None] = lambda done: None,
    effort: float = 1.0,
) -> Fit:
    """A fit from noise joins some subjects and splits others, and never recovers. So a short fit of more
    topics to the gist of the text comes first, and is merged down to start the real one.

    `effort` scales the numbers of passes.
    """
    rough_passes, passes = (ceil(effort * usual) for usual in (POOLED_PASSES if bags.pooled else PASSES))
    steps = iter(np.linspace(0, 1, rough_passes + passes).tolist())
    noise = np.random.default_rng(seed).random((bags.vocabulary_size, 2 * topics + 2), np.float32) + 0.1
    uses = np.bincount(bags.words, bags.counts, bags.vocabulary_size)[:, None]
    gist = _gist(bags, topics)
    some = gist.every(int(gist.starts[-1]) // ROUGH_PAIRS + 1)
    rough = _refine(some, noise * uses, rough_passes, work, lambda: on_pass(next(steps)))
    guess = _merged(rough.word_topics, topics) + uses * (DOUBT / topics)
    return _refine(bags, guess, passes, work, lambda: on_pass(next(steps)))


class Inference:
    """Topic counts for any text under fixed topics."""

    def __init__(self, word_topics: Array) -> None:
        self.topics = word_topics.shape[1]
        self.word_topics = aligned_zeros(len(word_topics), padded(self.topics))
        self.word_topics[:, : self.topics] = word_topics
        self.priors = _priors(self.word_topics, np.full(self.topics, ALPHA))

    def __call__(self, bags: Bags) -> Array:
        shard = _Shard(bags, (0, len(bags)), self.word_topics.shape[1])
        for _ in range(INFERENCE_PASSES):
            shard.run(self.word_topics, self.priors, learn=False)
        return shard.unit_topics[:, : self.topics]

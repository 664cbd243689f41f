"""Latent Dirichlet allocation: fitting topics, and inferring them for other text."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wordshell.corpora.arrays import Array, aligned_zeros, split_evenly
from wordshell.corpora.simd import padded
from wordshell.corpora.work import Work
from wordshell.models.topics.lda_kernels import cvb0_pass
from wordshell.models.topics.units import Bags

ALPHA, BETA = 0.1, 0.01
PASSES = 100
INFERENCE_PASSES = 8
SHARD_PAIRS = 250_000


def _priors(word_topics: Array, topics: int) -> Array:
    priors = aligned_zeros(3, word_topics.shape[1])
    totals = np.ones(len(word_topics), np.float32) @ word_topics[:, :topics]
    priors[0], priors[1], priors[2, :topics] = ALPHA, BETA, 1 / (totals + len(word_topics) * BETA)
    return priors


class _Shard:
    """Some units, with their own copy of the word counts for the length of a pass."""

    def __init__(self, bags: Bags, units: tuple[int, int], width: int) -> None:
        starts = bags.starts[units[0] : units[1] + 1]
        self.starts = starts - starts[0]
        self.words, self.counts = bags.words[starts[0] : starts[-1]], bags.counts[starts[0] : starts[-1]]
        self.shares = aligned_zeros(len(self.words), width)
        self.unit_topics = aligned_zeros(len(starts) - 1, width)
        self.scratch = aligned_zeros(2, width)

    def run(self, word_topics: Array, priors: Array, learn: bool) -> None:
        state = self.shares, self.unit_topics, word_topics
        cvb0_pass(self.starts, self.words, self.counts, *state, priors, self.scratch, learn)


@dataclass
class Fit:
    word_topics: Array  # (words, topics) expected counts
    unit_topics: Array  # (units, topics)


def fit(bags: Bags, topics: int, seed: int, work: Work, on_pass: Callable[[float], None]) -> Fit:
    width, rng = padded(topics), np.random.default_rng(seed)
    count = 2 * int(np.clip(bags.starts[-1] // (2 * SHARD_PAIRS), 1, 4))
    shards = [_Shard(bags, units, width) for units in split_evenly(bags.starts, bags.starts[-1] / count + 1)]
    copies = [aligned_zeros(bags.vocabulary_size, width) for _ in shards]
    word_topics = aligned_zeros(bags.vocabulary_size, width)
    # The first pass splits every pair by this noise, which is then taken out of the counts again.
    noise = rng.random((bags.vocabulary_size, topics), np.float32) + np.float32(0.1)
    noise *= np.bincount(bags.words, bags.counts, bags.vocabulary_size)[:, None].astype(np.float32)
    word_topics[:, :topics] = noise

    def run(number: int) -> None:
        np.copyto(copies[number], word_topics)
        shards[number].run(copies[number], priors, learn=True)
        copies[number] -= word_topics

    for done in range(PASSES):
        priors = _priors(word_topics, topics)
        work.in_place(run, range(len(shards)))
        if done == 0:
            word_topics[:] = 0
        for change in copies:
            word_topics += change
        on_pass((done + 1) / PASSES)
    unit_topics = np.concatenate([shard.unit_topics[:, :topics] for shard in shards])
    return Fit(np.maximum(word_topics[:, :topics], 0), unit_topics)


class Inference:
    """Topic counts for any text under fixed topics."""

    def __init__(self, word_topics: Array) -> None:
        self.topics = word_topics.shape[1]
        self.word_topics = aligned_zeros(len(word_topics), padded(self.topics))
        self.word_topics[:, : self.topics] = word_topics
        self.priors = _priors(self.word_topics, self.topics)

    def __call__(self, bags: Bags) -> Array:
        shard = _Shard(bags, (0, len(bags)), self.word_topics.shape[1])
        for _ in range(INFERENCE_PASSES):
            shard.run(self.word_topics, self.priors, learn=False)
        return shard.unit_topics[:, : self.topics]

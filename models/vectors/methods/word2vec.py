"""Skip-gram or CBOW. Threads exchange updates without waiting, so only one thread repeats exactly."""

import threading
from itertools import pairwise

import numpy as np

from wordshell.corpora.compute.arrays import Array, aligned_zeros
from wordshell.corpora.compute.simd import LANES, WIDE_LANES, padded
from wordshell.corpora.compute.work import Work
from wordshell.models.vectors.entries import DROPPED, Entries
from wordshell.models.vectors.methods.word2vec_kernels import NEGATIVES, merge_rows, word2vec_pass
from wordshell.models.vectors.settings import VectorSettings

RATE = 0.04
NOISE_POWER = 0.75
NOISE_TABLE = 1 << 22
SHARD_TOKENS = 1 << 16
# Passing written rows between two cores' caches can cost all that the second core gains. So the threads work
# on two copies of the commonest rows, merged now and then. With more copies the merged steps diverge.
COPIES = 2
MERGES = ((1000, 1), (6000, 4), (30_000, 16))  # the end of a band of rows, and the steps between its merges
LEAST_MERGES = 32
PULL = 0.1  # about how far a draw as a negative moves a row towards its optimum, at a rate of 1
OUTPUT_SHARE = 0.25  # of a word's output row, in its skip-gram vector
CENTRING_ROWS = 30_000


def epochs_for(words: int) -> int:
    """Five, or more where five would be too few steps to settle."""
    return int(np.clip(10_000_000 // words, 5, 50))


class _Copy:
    """A copy of the commonest rows, which lies after the shared rows in the same matrices."""

    def __init__(self, matrices: Array, start: int, draws_per_step: Array, copies: int, steps: int) -> None:
        self.start = start
        self.size = len(draws_per_step)
        self.draws_per_step = draws_per_step
        self.copies = copies
        self.shared = matrices[:, : self.size]
        self.own = matrices[:, start : start + self.size]
        self.own[:] = self.merged = self.shared.copy()
        self.steps_done = 0
        self.longest_apart = max(steps // (copies * LEAST_MERGES), 1)

    def rows_of(self, entries: Array) -> Array:
        return np.where((entries >= 0) & (entries < self.size), entries + np.int32(self.start), entries)

    def merge(self, rate: float, everything: bool = False) -> None:
        self.steps_done += 1
        for (first, _), (stop, most) in pairwise(((0, 0), *MERGES)):
            rows = slice(first, stop)
            apart = min(most, self.longest_apart)
            if everything or self.steps_done % apart == 0:
                # Changes add up while each is a small step, but are averaged once each gets all the way.
                pull = PULL * rate * apart * self.draws_per_step[rows]
                weights = np.expm1(-self.copies * pull) / (self.copies * np.expm1(-pull))
                for shared, own, merged in zip(self.shared, self.own, self.merged, strict=True):
                    merge_rows(shared[rows], own[rows], merged[rows], weights)


def word2vec_vectors(
    entries: Entries, dimensions: int, window: int, settings: VectorSettings, work: Work
) -> Array:
    work.stage("learning", 0.1, 0.97)
    rng = np.random.default_rng(settings.seed)
    size = len(entries.words)
    words = int(entries.counts.sum())
    shards = entries.shards(min(SHARD_TOKENS, words // 16 + 1))
    chances = entries.keep_chances()
    steps = [shards[at] for _ in range(epochs_for(words)) for at in rng.permutation(len(shards))]
    noise_shares = entries.counts**NOISE_POWER / (entries.counts**NOISE_POWER).sum()
    draws = NEGATIVES * noise_shares[: MERGES[-1][0]] * (entries.counts @ chances) / len(shards)
    count = min(work.threads, COPIES)
    matrices = aligned_zeros(2, size + count * len(draws), padded(dimensions, WIDE_LANES))
    inputs, outputs = matrices
    inputs[:size, :dimensions] = (rng.random((size, dimensions), np.float32) - 0.5) * 2 / dimensions
    copies = [
        _Copy(matrices, size + number * len(draws), draws, count, len(steps)) for number in range(count)
    ]
    numbers = iter(range(len(steps)))
    merging = threading.Lock()

    def run(thread: int) -> None:
        rng = np.random.default_rng([settings.seed, thread])
        copy = copies[thread % count]
        # Negatives are drawn ahead of time, so that the kernel can prefetch their rows.
        drawn = rng.multinomial(min(NOISE_TABLE, words + 10_000), noise_shares)
        noise = rng.permutation(np.repeat(copy.rows_of(np.arange(size, dtype=np.int32)), drawn))
        rows = np.zeros(2 * window + 1, np.int64)
        errors = aligned_zeros((2 * window + 1) * LANES)
        mean = aligned_zeros(2, inputs.shape[1])
        for number in numbers:
            stream = copy.rows_of(
                np.append(np.int32(DROPPED), entries.subsampled(steps[number], chances, rng))
            )
            # One window in d reaches a distance of d.
            reaches = np.minimum(1 / (1 - rng.random(len(stream), np.float32)), window).astype(np.uint8)
            needed = NEGATIVES * len(stream)
            start = rng.integers(max(len(noise) - needed, 1))
            negatives = noise[start : start + needed] if needed <= len(noise) else np.resize(noise, needed)
            rate = RATE * (1 - number / len(steps))
            word2vec_pass(
                stream, reaches, negatives, inputs, outputs, rate, settings.cbow, rows, errors, mean
            )
            with merging:
                copy.merge(rate)
            work.advance(number / len(steps))

    work.in_place(run, range(work.threads))
    for copy in copies:
        copy.merge(RATE / len(steps), everything=True)
    share = 0 if settings.cbow else OUTPUT_SHARE
    vectors: Array = inputs[:size, :dimensions] + share * outputs[:size, :dimensions]
    # Negative sampling pushes all words one way, which says nothing about any of them.
    vectors -= vectors[:CENTRING_ROWS].mean(axis=0)
    return vectors

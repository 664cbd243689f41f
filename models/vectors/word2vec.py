"""Skip-gram or CBOW. Threads update the same rows without locks, so only one thread repeats exactly."""

import numpy as np

from wordshell.corpora.arrays import Array, aligned_zeros
from wordshell.corpora.simd import LANES, padded
from wordshell.corpora.work import Work
from wordshell.models.settings import VectorSettings
from wordshell.models.vectors.entries import DROPPED, Entries
from wordshell.models.vectors.word2vec_kernels import NEGATIVES, word2vec_pass

RATE = 0.05
NOISE_POWER = 0.75
NOISE_TABLE = 1 << 23
SHARD_TOKENS = 1 << 16


def epochs_for(words: int) -> int:
    """Five, or more where five would be too few steps to settle."""
    return int(np.clip(10_000_000 // words, 5, 50))


def _noise(counts: Array, size: int, rng: np.random.Generator) -> Array:
    """Negatives drawn ahead of time, so that the kernel can prefetch their rows."""
    weights = counts**NOISE_POWER
    table = np.repeat(np.arange(len(counts), dtype=np.int32), rng.multinomial(size, weights / weights.sum()))
    rng.shuffle(table)
    return table


def word2vec_vectors(
    entries: Entries, dimensions: int, window: int, settings: VectorSettings, work: Work
) -> Array:
    work.stage("learning", 0.1, 0.97)
    rng, words = np.random.default_rng(settings.seed), int(entries.counts.sum())
    inputs, outputs = (aligned_zeros(len(entries.words), padded(dimensions)) for _ in range(2))
    inputs[:, :dimensions] = (rng.random((len(inputs), dimensions), np.float32) - 0.5) * 2 / dimensions
    shards, chances = entries.shards(min(SHARD_TOKENS, words // 16 + 1)), entries.keep_chances()
    noise = _noise(entries.counts, min(NOISE_TABLE, 100 * words), rng)
    steps = [shards[at] for _ in range(epochs_for(words)) for at in rng.permutation(len(shards))]

    def step(number: int) -> None:
        rng = np.random.default_rng([settings.seed, number])
        stream = np.append(np.int32(DROPPED), entries.subsampled(steps[number], chances, rng))
        reaches = rng.integers(1, window + 1, len(stream), np.uint8)
        needed = NEGATIVES * len(stream)
        start = rng.integers(max(len(noise) - needed, 1))
        negatives = noise[start : start + needed] if needed <= len(noise) else np.resize(noise, needed)
        rows, errors = np.zeros(2 * window + 1, np.int64), aligned_zeros((2 * window + 1) * LANES)
        rate, mean = RATE * (1 - number / len(steps)), aligned_zeros(2, inputs.shape[1])
        word2vec_pass(stream, reaches, negatives, inputs, outputs, rate, settings.cbow, rows, errors, mean)

    work.in_place_with_progress(step, range(len(steps)))
    return inputs[:, :dimensions].copy()

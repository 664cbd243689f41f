"""How far apart topics are, in their words and in when they are used."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus

SMOOTHING = 0.01  # the share of each distribution that is spread evenly
MOST_TIME_BUCKETS = 50_000


def time_buckets_of(corpus: Corpus) -> Array:
    """Each document's day or, without dates, the document itself. Very many are folded together."""
    time_buckets = np.arange(len(corpus))
    if corpus.dated and corpus.days[0] != corpus.days[-1]:
        time_buckets[: corpus.dated] = np.cumsum(np.diff(corpus.days.astype(np.int64), prepend=0) != 0)
    return time_buckets % MOST_TIME_BUCKETS


def divergences(counts: Array) -> Array:
    """d(p, q) = KL(p‖q) KL(q‖p) / (H(p) H(q)) between all rows, smoothed."""
    counts = counts[:, counts.any(axis=0)].astype(np.float64) + 1e-12
    p = (1 - SMOOTHING) * counts / counts.sum(axis=1, keepdims=True) + SMOOTHING / counts.shape[1]
    cross = -p @ np.log(p).T
    entropy = np.maximum(cross.diagonal(), 1e-12)
    relative = np.maximum(cross - entropy[:, None], 0) / entropy[:, None]
    return np.asarray(relative * relative.T)


def topic_distances(over_words: Array, over_time_buckets: Array) -> Array:
    return np.asarray(divergences(over_words) * divergences(over_time_buckets))

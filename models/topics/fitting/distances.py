"""How far apart topics are, in their words and in when they are used."""

import numpy as np
from scipy import sparse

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


def _centred_directions(rows: Array) -> Array:
    rows = rows - rows.mean(axis=0)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-12))


def topic_positions(over_words: Array, usage: sparse.csr_array) -> Array:
    """A point for each topic, near those with like words and like company. `usage` is (units, topics).

    Centring takes away what all topics share, which would draw the broad ones into one cluster.
    """
    presence = usage.sqrt()
    together = (presence.T @ presence).toarray()
    totals = together.sum(axis=0)
    company = np.log((together + 1) / (np.outer(totals, totals) / totals.sum() + 1))
    # A topic counts as its own best companion, and no more.
    np.fill_diagonal(company, -np.inf)
    np.fill_diagonal(company, company.max(axis=1))
    company -= company.mean(axis=1, keepdims=True)
    words = np.sqrt(over_words / over_words.sum(axis=1, keepdims=True))
    return np.hstack([_centred_directions(words), _centred_directions(company)])

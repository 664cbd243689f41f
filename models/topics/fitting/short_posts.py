"""Topics of short standalone posts, by spherical k-means (Dhillon and Modha 2001): one topic to a post.

A post of a few words gives LDA too little to estimate a mixture from.
"""

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array
from wordshell.models.topics.fitting.kmeans import SURPLUS, membership, merged_groups
from wordshell.models.topics.fitting.units import Bags

SHORT_POST = 12  # topic words in the median post: a headline or a tweet
FEWEST_POSTS = 200
ROUGH_PASSES, PASSES = 15, 10
ROUGH_CELLS = 20_000_000  # posts times rough groups


def suited_method(bags: Bags) -> str:
    are_short = len(bags) >= FEWEST_POSTS and np.median(np.diff(bags.starts)) <= SHORT_POST
    return "kmeans" if are_short and not bags.pooled else "lda"


def _sums(posts: sparse.csr_array, groups: Array, count: int) -> Array:
    """(words, groups)"""
    return np.asarray((posts.T @ membership(groups, count).T).toarray())


def _directions(present: sparse.csr_array) -> sparse.csr_array:
    """Posts as idf-weighted unit vectors. A word of a single post links it to nothing."""
    spread = present.sum(axis=0)
    idf = np.log1p(present.shape[0] / np.maximum(spread, 1)) * (spread > 1)
    weighted = present * idf.astype(np.float32)
    lengths = np.sqrt((weighted * weighted).sum(axis=1) + 1e-9)
    return sparse.csr_array(weighted * (1 / lengths)[:, None])


def _regrouped(posts: sparse.csr_array, groups: Array, count: int, passes: int) -> Array:
    """Move each post to the nearest group. It is left out of its own, where rare words would hold it."""
    rows = np.arange(len(groups))
    for _ in range(passes):
        sums = _sums(posts, groups, count)
        squares = (sums * sums).sum(axis=0)
        cosines = posts @ sums
        own = cosines[rows, groups]
        cosines /= np.sqrt(squares + 1e-6)
        cosines[rows, groups] = (own - 1) / np.sqrt(np.maximum(squares[groups] - 2 * own + 1, 1e-3))
        nearest = cosines.argmax(axis=1)
        groups = np.where(cosines[rows, nearest] > 0, nearest, groups)
    return groups


def fit(bags: Bags, topics: int, seed: int) -> Array:
    """Counts as (words, topics). As in `lda.fit`, a rough fit of more topics is merged down for a start."""
    present = bags.matrix().sign()
    posts, rough_count = _directions(present), SURPLUS * topics
    some = posts[:: len(bags) * rough_count // ROUGH_CELLS + 1]
    random = np.random.default_rng(seed)
    rough = _regrouped(some, random.integers(rough_count, size=some.shape[0]), rough_count, ROUGH_PASSES)
    centres = _sums(some, merged_groups(_sums(some, rough, rough_count), topics)[rough], topics)
    cosines = posts @ (centres / (np.linalg.norm(centres, axis=0) + 1e-6))
    # Posts that are near no centre are scattered, so that they do not swell the first topic.
    groups = np.where(cosines.any(axis=1), cosines.argmax(axis=1), random.integers(topics, size=len(bags)))
    return _sums(present, _regrouped(posts, groups, topics, PASSES), topics)

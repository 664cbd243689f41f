"""Topics of short standalone posts, by spherical k-means (Dhillon and Modha 2001): one topic to a post.

A post of a few words gives LDA too little to estimate a mixture from.
"""

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array
from wordshell.models.topics.fitting.units import Bags

SHORT_POST = 12  # topic words in the median post: a headline or a tweet
FEWEST_POSTS = 200
SURPLUS = 4  # rough groups to a topic; on titles, better than 2
ROUGH_PASSES, PASSES = 15, 10
ROUGH_CELLS = 20_000_000  # posts times rough groups


def suited_method(bags: Bags) -> str:
    are_short = len(bags) >= FEWEST_POSTS and np.median(np.diff(bags.starts)) <= SHORT_POST
    return "kmeans" if are_short and not bags.pooled else "lda"


def _sums(posts: sparse.csr_array, groups: Array, count: int) -> Array:
    """(words, groups)"""
    ones = np.ones(len(groups), np.float32)
    members = sparse.csr_array((ones, groups, np.arange(len(groups) + 1)), (len(groups), count))
    return np.asarray((posts.T @ members).toarray())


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


def _merged_groups(sums: Array, count: int) -> Array:
    """Each group's number after merging, again and again, the two whose posts lose the least cosine by it."""
    products = (sums.T @ sums).astype(np.float64)
    merged_into, live = np.arange(len(products)), np.ones(len(products), bool)

    def losses_of(group: int) -> Array:
        squares = products.diagonal()
        together = np.sqrt(squares[group] + squares + 2 * products[group])
        losses = np.where(live, np.sqrt(squares[group]) + np.sqrt(squares) - together, np.inf)
        losses[group] = np.inf
        return losses

    losses = np.array([losses_of(group) for group in range(len(products))], np.float32)
    for _ in range(len(products) - count):
        kept, gone = divmod(int(losses.argmin()), len(losses))
        products[kept] += products[gone]
        products[:, kept] += products[:, gone]
        merged_into[merged_into == gone] = kept
        live[gone] = False
        losses[kept] = losses[:, kept] = losses_of(kept)
        losses[gone] = losses[:, gone] = np.inf
    return np.unique(merged_into, return_inverse=True)[1]


def fit(bags: Bags, topics: int, seed: int) -> Array:
    """Counts as (words, topics). As in `lda.fit`, a rough fit of more topics is merged down for a start."""
    ones = np.ones(len(bags.words), np.float32)
    present = sparse.csr_array((ones, bags.words, bags.starts), (len(bags), bags.vocabulary_size))
    posts, rough_count = _directions(present), SURPLUS * topics
    some = posts[:: len(bags) * rough_count // ROUGH_CELLS + 1]
    random = np.random.default_rng(seed)
    rough = _regrouped(some, random.integers(rough_count, size=some.shape[0]), rough_count, ROUGH_PASSES)
    centres = _sums(some, _merged_groups(_sums(some, rough, rough_count), topics)[rough], topics)
    cosines = posts @ (centres / (np.linalg.norm(centres, axis=0) + 1e-6))
    # Posts that are near no centre are scattered, so that they do not swell the first topic.
    groups = np.where(cosines.any(axis=1), cosines.argmax(axis=1), random.integers(topics, size=len(bags)))
    return _sums(present, _regrouped(posts, groups, topics, PASSES), topics)

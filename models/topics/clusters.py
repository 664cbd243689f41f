"""Clusters of topics, cut from the stored tree without scipy, which is slow to import."""

import numpy as np

from wordshell.corpora.compute.arrays import Array

# A higher cut joins topics that have nothing in common. Set by eye, on a chat and on headlines.
ENOUGH_CLUSTERS, CLUSTERS_PER_TOPIC = 18, 2 / 3
LARGEST_CLUSTER = 2  # times an even share of the words


def _leaves(merges: Array) -> list[list[int]]:
    """The leaves beneath every node, in drawing order. `merges` is scipy's linkage matrix."""
    nodes = [[leaf] for leaf in range(len(merges) + 1)]
    for left, right in merges[:, :2].astype(int).tolist():
        nodes.append(nodes[left] + nodes[right])
    return nodes


def leaf_order(merges: Array) -> list[int]:
    return _leaves(merges)[-1]


def clusters_of(merges: Array, count: int | None = None, shares: Array | None = None) -> Array:
    """Each topic's cluster, numbered in the order of their first topics.

    By default the cut is at half the greatest merge distance, then lower until no cluster holds more than
    half the topics and there are enough clusters. Given the topics' shares, a cluster that is still too
    large stays in its branches.
    """
    topics = len(merges) + 1
    acceptable = np.logical_and.accumulate((merges[:, 2] <= merges[-1, 2] / 2) & (merges[:, 3] <= topics / 2))
    enough = min(ENOUGH_CLUSTERS, round(CLUSTERS_PER_TOPIC * topics))
    kept = max(topics - (count or max(topics - int(acceptable.sum()), enough)), 0)
    first_topic = np.arange(topics)
    for leaves in _leaves(merges)[topics : topics + kept]:
        if count or shares is None or shares[leaves].sum() <= LARGEST_CLUSTER / (topics - kept):
            first_topic[leaves] = min(leaves)
    return np.unique(first_topic, return_inverse=True)[1]

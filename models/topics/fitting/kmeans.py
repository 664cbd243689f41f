"""Spherical k-means (Dhillon and Modha 2001) on dense unit vectors, and what the sparse kind shares."""

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array

SURPLUS = 4  # rough groups to a topic; on titles, better than 2
ROUGH_PASSES, PASSES = 8, 15
ROUGH_CELLS = 10_000_000  # points times rough groups


def unit_rows(rows: Array) -> Array:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9))


def membership(groups: Array, count: int) -> sparse.csc_array:
    """(groups, members)"""
    ones = np.ones(len(groups), np.float32)
    return sparse.csc_array((ones, groups, np.arange(len(groups) + 1)), (count, len(groups)))


def sums(points: Array, groups: Array, count: int) -> Array:
    """(groups, dimensions)"""
    return np.asarray(membership(groups, count) @ points)


def merged_groups(sums: Array, count: int) -> Array:
    """Each group's number after merging, again and again, the two that lose the least cosine by it.

    `sums` is (dimensions, groups).
    """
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


def _regrouped(points: Array, start: Array, passes: int) -> Array:
    """Each point's group, starting from these centres."""
    groups = (points @ unit_rows(start).T).argmax(axis=1)
    for _ in range(passes):
        before, groups = groups, (points @ unit_rows(sums(points, groups, len(start))).T).argmax(axis=1)
        if np.array_equal(before, groups):
            break
    return np.asarray(groups)


def centres(points: Array, count: int, seed: int) -> Array:
    """(count, dimensions). A rough fit of more groups is merged down for a start."""
    random, rough_count = np.random.default_rng(seed), SURPLUS * count
    some = points[random.permutation(len(points))[: ROUGH_CELLS // rough_count]]
    rough = _regrouped(some, some[np.arange(rough_count) % len(some)], ROUGH_PASSES)
    merged = merged_groups(sums(some, rough, rough_count).T, count)[rough]
    return unit_rows(sums(points, _regrouped(points, sums(some, merged, count), PASSES), count))


def groups_of(points: Array, count: int, seed: int) -> Array:
    return np.asarray((points @ centres(points, count, seed).T).argmax(axis=1))

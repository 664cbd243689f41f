"""How sure a difference in happiness is."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array

LEAST_DAYS = 3  # on each side, to tell how days vary
ROUNDING = 1e-9


class Side(NamedTuple):
    """The scored documents of one side in one language."""

    happiness: Array
    weights: Array  # They sum to the language's share of the comparison.
    days: Array  # a number for each document's day; an undated one has its own

    @property
    def mean(self) -> float:
        return float(np.average(self.happiness, weights=self.weights))


def critical_value(freedom: float, comparisons: float = 1) -> float:
    """Student's t for 95% over all the comparisons (Abramowitz and Stegun 26.7.5), without scipy."""
    z = NormalDist().inv_cdf(1 - 0.025 / comparisons)
    terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3) / 384)
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def _effective_number(weights: Array) -> float:
    """Kish's: fewer than their count when a few weights dominate."""
    return float(weights.sum() ** 2 / (weights**2).sum())


def margin_of_difference(ones: list[Side], others: list[Side]) -> float:
    """Half the 95% interval: the wider of that from documents and that from whole days.

    Messages of a day share a subject, so days are clusters (Cameron and Miller 2015). A side of few
    documents cannot show its own spread, so the documents' variance is pooled over both.
    """
    sides = ones + others
    residuals = np.concatenate([side.happiness - side.mean for side in sides])
    weights = np.concatenate([side.weights for side in sides])
    signs = np.repeat([1] * len(ones) + [-1] * len(others), [len(side.days) for side in sides])
    freedom = len(residuals) - len(sides)
    if freedom < 2:
        return float("inf")
    variance = (residuals**2).sum() / freedom * (weights**2).sum()
    margin = critical_value(freedom) * np.sqrt(variance)

    _, day_of = np.unique(np.concatenate([side.days for side in sides]), return_inverse=True)
    by_day = [np.bincount(day_of, weights * (signs == sign)) for sign in (1, -1)]
    if min(map(np.count_nonzero, by_day)) >= LEAST_DAYS:
        days = max(min(map(_effective_number, by_day)), 2)
        variance = (np.bincount(day_of, signs * weights * residuals) ** 2).sum() * days / (days - 1)
        margin = max(margin, critical_value(days - 1) * np.sqrt(variance))
    return float(margin) + ROUNDING

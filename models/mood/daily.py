"""Happiness day by day, standardised within each language and smoothed."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.mood.scoring import Mood

LEAST_RATINGS = 3  # for a day's dot
LEAST_DAYS = 10  # for a line
SMOOTHED_SHARE, SMOOTHED_DAYS = 0.05, 20
LEAST_LINE_DAYS = 10 * SMOOTHED_DAYS  # Shorter lines have so few bends that any two correlate.


@dataclass
class Group:
    name: str
    days: Array
    happiness: Array
    z: Array
    smooth: Array  # NaN where there is too little text

    @property
    def is_too_short_for_a_line(self) -> bool:
        return len(self.days) < LEAST_DAYS

    def stretches(self) -> Array:
        """A number for each day that goes up after every gap too long to draw a line across."""
        steps = np.diff(self.days.astype(np.int64))
        longest = max(steps.sum() / 40, 6 * np.median(steps)) if len(steps) else 0
        return np.append(0, np.cumsum(steps > longest))


def lowess(x: Array, y: Array) -> Array:
    """Cleveland's (1979), with three robust passes, as statsmodels computes it."""
    from fastlowess import Lowess

    share = min(max(SMOOTHED_SHARE, SMOOTHED_DAYS / len(x)), 1.0)
    model = Lowess(
        fraction=share, iterations=3, delta=0.0, boundary_policy="noboundary", scaling_method="mar"
    )
    return np.array(model.fit(x.astype(float), y).y)


class _Days(NamedTuple):
    days: Array
    happiness: Array
    ratings: Array  # how many each day has


def _daily(mood: Mood, mask: Array, sums: Array, counts: Array) -> _Days:
    """The days that have enough ratings. One will do where a rating is of a whole document."""
    documents = np.flatnonzero(mask[: mood.corpus.dated])
    days = mood.corpus.days[documents]
    firsts = np.flatnonzero(np.diff(days.astype(np.int64), prepend=-(10**9)))
    totals, numbers = (np.add.reduceat(values[documents], firsts) for values in (sums, counts))
    enough = numbers >= (1 if counts.max() <= 1 else LEAST_RATINGS)
    return _Days(days[firsts][enough], totals[enough] / numbers[enough], numbers[enough])


def _group(name: str, parts: list[_Days], usual: list[Array]) -> Group:
    """One line from a part for each language. `usual` is the happiness of all that language's days."""
    days, day_of = np.unique(np.concatenate([part.days for part in parts]), return_inverse=True)
    weights = np.concatenate([part.ratings for part in parts])

    def by_day(values: list[Array]) -> Array:
        return np.asarray(
            np.bincount(day_of, np.concatenate(values) * weights) / np.bincount(day_of, weights)
        )

    happiness = [part.happiness for part in parts]
    z = by_day([(own - all.mean()) / (all.std() or 1.0) for own, all in zip(happiness, usual, strict=True)])
    group = Group(name, days, by_day(happiness), z, np.full(len(days), np.nan))
    stretches = group.stretches()
    if (lined := np.bincount(stretches)[stretches] >= LEAST_DAYS).any():
        group.smooth[lined] = lowess(days[lined].astype(np.int64), z[lined])
    return group


def daily_groups(mood: Mood, mask: Array, parts_by_name: Mapping[str, Array]) -> list[Group]:
    """z compares a day with all the corpus's days in its language, so a sad selection looks sad."""
    corpus = mood.corpus
    corpus.require_dates("`why SEL vs SEL` compares moods without them.")
    sums, counts = mood.totals(mask)
    usual_totals = mood.usual_totals()
    languages, usual = [], []
    for code in np.flatnonzero(mood.has_list).tolist():
        in_language = corpus.languages.codes == code
        if len(happiness := _daily(mood, in_language, *usual_totals).happiness):
            languages.append(in_language)
            usual.append(happiness)
    groups = []
    for name, chosen in parts_by_name.items():
        parts = [_daily(mood, chosen & in_language, sums, counts) for in_language in languages]
        if any(len(part.days) for part in parts):
            groups.append(_group(name, parts, usual))
    return groups


def _correlated(values: Array, least: int) -> float | None:
    values = values[:, ~np.isnan(values).any(axis=0)]
    return float(np.corrcoef(values)[0, 1]) if values.shape[1] >= least and values.std(axis=1).all() else None


def daily_correlations(groups: list[Group]) -> dict[str, float]:
    """Between each two groups' days, where both have one."""
    found = {}
    for one, other in combinations(groups, 2):
        _, own, theirs = np.intersect1d(one.days, other.days, return_indices=True)
        if (correlation := _correlated(np.array([one.z[own], other.z[theirs]]), LEAST_DAYS)) is not None:
            found[f"{one.name} and {other.name}"] = correlation
    return found


def line_correlations(groups: list[Group]) -> dict[str, float]:
    """Between each two groups' lines, on the days of the first that the second's line covers."""
    found = {}
    for one, other in combinations(groups, 2):
        days = one.days.astype(np.int64)
        other_days = other.days.astype(np.int64)
        stretch = np.interp(days, other_days, other.stretches(), np.nan, np.nan)
        lines = np.array([one.smooth, np.interp(days, other_days, other.smooth)])[:, stretch % 1 == 0]
        if (correlation := _correlated(lines, LEAST_LINE_DAYS)) is not None:
            found[f"{one.name} and {other.name}"] = correlation
    return found

"""Happiness day by day, standardised within each language and smoothed."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.mood.doubt import ROUNDING, critical_value
from wordshell.models.mood.scoring import Mood

LEAST_DAYS = 10  # for a line
SMOOTHED_SHARE, SMOOTHED_DAYS = 0.05, 20
# The variance of a tricube-weighted line, in variances of the mean of its window: inside, and at an end.
INNER_VARIANCE, END_VARIANCE = 1.6, 5.5
LEAST_LINE_DAYS = 10 * SMOOTHED_DAYS  # Shorter lines have so few bends that any two correlate.


@dataclass
class Group:
    name: str
    days: Array
    happiness: Array
    z: Array
    smooth: Array  # NaN where there is too little text
    documents: Array
    low: Array  # with `high`, a 95% band for all of the line at once, or for the days where it has none
    high: Array

    @property
    def changes(self) -> bool:
        """Whether no level line fits within the band."""
        return bool(self.low.max() > self.high.min() + ROUNDING)

    @property
    def is_too_short_for_a_line(self) -> bool:
        return len(self.days) < LEAST_DAYS

    def stretches(self) -> Array:
        """A number for each day that goes up after every gap too long to draw a line across."""
        steps = np.diff(self.days.astype(np.int64))
        longest = max(steps.sum() / 40, 6 * np.median(steps)) if len(steps) else 0
        return np.append(0, np.cumsum(steps > longest))


def _window(days: int) -> float:
    return min(max(SMOOTHED_SHARE * days, SMOOTHED_DAYS), days)


def _line_margins(residuals: Array) -> Array:
    """Half the band's height at each day of a line, with Bonferroni's correction for its windows."""
    days, window = len(residuals), _window(len(residuals))
    from_end = np.minimum(np.arange(days), np.arange(days)[::-1])
    nearness = np.maximum(1 - 2 * from_end / window, 0)
    variance = (INNER_VARIANCE + (END_VARIANCE - INNER_VARIANCE) * nearness**2) / window
    return np.asarray(critical_value(days - 2, 2 * days / window) * residuals.std() * np.sqrt(variance))


def lowess(x: Array, y: Array) -> Array:
    """Cleveland's (1979), with three robust passes, as statsmodels computes it."""
    from fastlowess import Lowess

    share = _window(len(x)) / len(x)
    model = Lowess(
        fraction=share, iterations=3, delta=0.0, boundary_policy="noboundary", scaling_method="mar"
    )
    return np.array(model.fit(x.astype(float), y).y)


class _Days(NamedTuple):
    days: Array
    happiness: Array
    ratings: Array  # how many each day has
    documents: Array
    noise: Array  # the variance of the day's happiness, in variances of a document's


class _Usual(NamedTuple):
    """What a language's days are like in the whole corpus."""

    mean: float
    day_variance: float
    document_variance: float
    noise: float

    def scales(self, days: _Days) -> Array:
        """A day's standard deviation, which is larger for a day with less text than usual."""
        variance = self.day_variance + self.document_variance * np.maximum(days.noise - self.noise, 0)
        return np.where(variance > ROUNDING**2, np.sqrt(variance), 1.0)


def _daily(mood: Mood, mask: Array, sums: Array, counts: Array) -> _Days:
    """The days that have a rating."""
    documents = np.flatnonzero((mask & (counts > 0))[: mood.corpus.dated])
    days = mood.corpus.days[documents]
    firsts = np.flatnonzero(np.diff(days.astype(np.int64), prepend=-(10**9)))
    sums, counts = sums[documents], counts[documents]
    totals, numbers, squares = (np.add.reduceat(values, firsts) for values in (sums, counts, counts**2))
    sizes = np.diff(firsts, append=len(documents))
    return _Days(days[firsts], totals / numbers, numbers, sizes, squares / numbers**2)


def _usual(days: _Days, documents: Array) -> _Usual:
    """Days weigh by their size. `documents` holds each one's happiness."""
    shares = days.ratings / days.ratings.sum()
    mean = shares @ days.happiness
    noise = shares @ days.noise
    # A few days may be alike by luck, but days vary at least as much as their documents make them.
    variance = max(shares @ (days.happiness - mean) ** 2, documents.var() * noise)
    return _Usual(mean, variance, documents.var(), noise)


def _group(name: str, parts: list[_Days], usual: list[_Usual]) -> Group:
    """One line from a part for each language."""
    days, day_of = np.unique(np.concatenate([part.days for part in parts]), return_inverse=True)
    weights = np.concatenate([part.ratings for part in parts])
    shares = weights / np.bincount(day_of, weights)[day_of]

    def by_day(values: list[Array], weights: Array = shares) -> Array:
        return np.bincount(day_of, np.concatenate(values) * weights)

    pairs = list(zip(parts, usual, strict=True))
    z = by_day([(part.happiness - norm.mean) / norm.scales(part) for part, norm in pairs])
    noise = [norm.document_variance * part.noise / norm.scales(part) ** 2 for part, norm in pairs]
    documents = by_day([part.documents for part in parts], np.ones(len(shares))).astype(int)
    margins = critical_value(max(documents.sum() - 1, 1), len(days)) * np.sqrt(by_day(noise, shares**2))
    happiness = by_day([part.happiness for part in parts])
    group = Group(name, days, happiness, z, np.full(len(days), np.nan), documents, z - margins, z + margins)
    stretches = group.stretches()
    if (lined := np.bincount(stretches)[stretches] >= LEAST_DAYS).any():
        group.smooth[lined] = line = lowess(days[lined].astype(np.int64), z[lined])
        margins = _line_margins(z[lined] - line)
        group.low[lined], group.high[lined] = line - margins, line + margins
    return group


def daily_groups(mood: Mood, mask: Array, parts_by_name: Mapping[str, Array]) -> list[Group]:
    """z compares a day with all the corpus's days in its language, so a sad selection looks sad."""
    corpus = mood.corpus
    corpus.require_dates("`why SEL vs SEL` compares moods without them.")
    sums, counts = mood.totals(mask)
    usual_sums, usual_counts = mood.usual_totals()
    languages, usual = [], []
    for code in np.flatnonzero(mood.has_list).tolist():
        in_language = corpus.languages.codes == code
        if len((days := _daily(mood, in_language, usual_sums, usual_counts)).days):
            languages.append(in_language)
            scored = in_language & (usual_counts > 0)
            usual.append(_usual(days, usual_sums[scored] / usual_counts[scored]))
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


def beyond_chance(groups: list[Group], correlations: Mapping[str, float], of_lines: bool) -> list[str]:
    """The pairs whose correlation is clear. A smooth line has about one observation for each window."""
    clear = []
    for one, other in combinations(groups, 2):
        if (correlation := correlations.get(pair := f"{one.name} and {other.name}")) is None:
            continue
        days = min(len(one.days), len(other.days))
        freedom = (days / _window(days) if of_lines else len(np.intersect1d(one.days, other.days))) - 2
        if freedom >= 1:
            t = critical_value(freedom, len(correlations))
            clear += [pair] if abs(correlation) > t / np.sqrt(t**2 + freedom) else []
    return clear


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

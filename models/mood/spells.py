"""Stretches of days that are clearly happier or sadder than the rest: a scan statistic (Kulldorff 1997)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.dominance import main_source
from wordshell.models.mood.doubt import ROUNDING
from wordshell.models.mood.scoring import Mood
from wordshell.models.warnings import Source

LEAST_DAYS = 3
LENGTH_STEP = 1.3  # between the lengths that are tried; the ends are then moved day by day
SHUFFLES, FALSE_ALARMS = 99, 0.05
WILDEST_DAY = 3  # standard deviations; a day beyond it counts as that, so that no one day makes a spell
MOST_SPELLS = 6


@dataclass(frozen=True)
class Spell:
    kind: Literal["happier", "sadder"]
    first: str
    last: str
    documents: int
    happiness: float
    reference: float  # what the selection's usual mood would give, in the same mix of languages
    source: Source | None  # the message or author that supplies most of it

    @property
    def selection(self) -> str:
        return f"{self.first}..{self.last}"


def _weighted_days(residuals: Array, counts: Array, day_of: Array) -> tuple[Array, Array]:
    """Each day's mood and its precision. Days differ by more than their documents explain, however large."""
    sizes = np.bincount(day_of, counts)
    values = np.bincount(day_of, counts * residuals) / sizes
    noise = residuals.var() * np.bincount(day_of, counts**2) / sizes**2
    between_days = max(float(np.average(values**2 - noise, weights=1 / noise)), 0)
    variances = between_days + noise
    limits = WILDEST_DAY * np.sqrt(variances)
    return np.clip(values, -limits, limits), 1 / variances


def _running_totals(values: Array, weights: Array) -> tuple[Array, Array]:
    """Of the weighted departures from the mean, and of the shares of the weight, along the last axis."""
    shares = weights / weights.sum(axis=-1, keepdims=True)
    departures = shares * (values - (shares * values).sum(axis=-1, keepdims=True))
    sums, sizes = (np.insert(part.cumsum(axis=-1), 0, 0, axis=-1) for part in (departures, shares))
    return sums * np.sqrt(weights.sum(axis=-1, keepdims=True)), sizes


def _squared_z(sums: Array, shares: Array) -> Array:
    """Of stretches against the days outside them."""
    return np.asarray(sums**2 / np.maximum(shares * (1 - shares), ROUNDING))


def _scan(sums: Array, sizes: Array) -> Iterator[tuple[int, Array]]:
    """Each length up to half of the days, with the score of every stretch of that length."""
    length = LEAST_DAYS
    while 2 * length < sums.shape[-1]:
        inside = (totals[..., length:] - totals[..., :-length] for totals in (sums, sizes))
        yield length, _squared_z(*inside)
        length = max(length + 1, int(length * LENGTH_STEP))


def _chance_level(values: Array, weights: Array) -> float:
    """What the best of all stretches seldom scores when the days are in random order."""
    orders = np.random.default_rng(0).random((SHUFFLES, len(values))).argsort(axis=1)
    scans = _scan(*_running_totals(values[orders], weights[orders]))
    highest = np.sort(np.max([scores.max(axis=1) for _, scores in scans], axis=0))
    return float(highest[-round(FALSE_ALARMS * (SHUFFLES + 1))]) + ROUNDING


def _best_stretch(values: Array, weights: Array, level: float) -> slice | None:
    """Days without weight are in a spell already."""
    sums, sizes = _running_totals(values, weights)
    taken = np.append(0, np.cumsum(weights == 0))
    candidates = []
    for length, scores in _scan(sums, sizes):
        scores[taken[length:] > taken[:-length]] = 0
        candidates.append((scores.max(), int(scores.argmax()), length))
    score, start, length = max(candidates)
    if score <= level:
        return None
    reach = int(length * (LENGTH_STEP - 1)) + 1
    starts, stops = np.meshgrid(
        *(np.arange(max(end - reach, 0), min(end + reach + 1, len(sums))) for end in (start, start + length))
    )
    scores = _squared_z(sums[stops] - sums[starts], sizes[stops] - sizes[starts])
    lengths = stops - starts
    is_allowed = (lengths >= LEAST_DAYS) & (2 * lengths <= len(values)) & (taken[starts] == taken[stops])
    best = (scores * is_allowed).argmax()
    return slice(int(starts.flat[best]), int(stops.flat[best]))


def _stretches(values: Array, weights: Array) -> Iterator[slice]:
    """Each is set aside before the next is sought, so that a sad month does not make the others happy."""
    level, weights = _chance_level(values, weights), weights.copy()
    for _ in range(MOST_SPELLS):
        if not (stretch := _best_stretch(values, weights, level)):
            return
        yield stretch
        weights[stretch] = 0


def spells_in(mood: Mood, mask: Array) -> list[Spell]:
    """The clearest first. A document is compared with the others in its language."""
    corpus, (sums, counts) = mood.corpus, mood.totals(mask)
    documents = np.flatnonzero((mask & (counts > 0))[: corpus.dated])
    days, day_of = np.unique(corpus.days[documents], return_inverse=True)
    if len(days) < 2 * LEAST_DAYS:
        return []
    sums, counts, languages = sums[documents], counts[documents], corpus.languages.codes[documents]
    usual = np.bincount(languages, sums)[languages] / np.bincount(languages, counts)[languages]
    residuals = sums / counts - usual
    if residuals.std() < ROUNDING:
        return []
    values, weights = _weighted_days(residuals, counts, day_of)
    is_ordinary = np.ones(len(days), bool)
    spells = []
    for stretch in _stretches(values, weights):
        is_ordinary[stretch] = False
        inside = slice(*day_of.searchsorted([stretch.start, stretch.stop]))
        parts = counts[inside] * residuals[inside]
        mean, others = (np.average(values[at], weights=weights[at]) for at in (stretch, is_ordinary))
        if parts.sum() * (mean - others) <= 0:  # It stands out only from what the other spells leave.
            continue
        side = np.zeros(len(corpus), bool)
        side[documents[inside]] = True
        spells.append(
            Spell(
                "happier" if parts.sum() > 0 else "sadder",
                str(days[stretch][0]),
                str(days[stretch][-1]),
                len(parts),
                float(sums[inside].sum() / counts[inside].sum()),
                float(np.average(usual[inside], weights=counts[inside])),
                main_source(corpus, documents[inside], parts, side, mask),
            )
        )
    return spells

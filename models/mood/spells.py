"""Stretches of days that are clearly happier or sadder than the rest: a scan statistic (Kulldorff 1997)."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.dominance import main_source
from wordshell.models.mood.doubt import ROUNDING, Side, margin_of_difference
from wordshell.models.mood.scoring import Mood
from wordshell.models.warnings import Source

LEAST_DAYS = 3
LENGTH_STEP = 1.3  # between the lengths that are tried; the ends are then moved day by day
# So few shuffles give the level only roughly: 0.05 let through 6.5% of shuffled chats.
SHUFFLES, FALSE_ALARMS = 99, 0.03
WILDEST_DAY = 3  # standard deviations; a day beyond it counts as that, so that no one day makes a spell
MOST_SPELLS = 6


@dataclass(frozen=True)
class Spell:
    kind: Literal["happier", "sadder"]
    first: str
    last: str
    documents: int
    happiness: float
    reference: float  # of all the other days, or of the rest of `within`
    within: str | None  # the selection of a longer spell that holds it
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
    """Days without weight are no part of the search."""
    sums, sizes = _running_totals(values, weights)
    taken = np.append(0, np.cumsum(weights == 0))
    candidates = []
    for length, scores in _scan(sums, sizes):
        if 2 * length > np.count_nonzero(weights):
            break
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
    is_allowed = (
        (lengths >= LEAST_DAYS) & (2 * lengths <= np.count_nonzero(weights)) & (taken[starts] == taken[stops])
    )
    best = (scores * is_allowed).argmax()
    return slice(int(starts.flat[best]), int(stops.flat[best]))


def _stretches(
    values: Array, weights: Array, is_clear: Callable[[slice, Array], bool]
) -> Iterator[tuple[slice, Array]]:
    """Each stretch that `is_clear` against the rest of the whole that holds it, with a mask of that rest.

    The search then goes on outside the stretch, so that a sad month does not make the others happy, and
    within it, so that a happy era does not hide its worst weeks.
    """
    every_day = np.ones(len(values), bool)
    pools = deque([(every_day, every_day)])
    while pools:
        pool, whole = pools.popleft()
        if pool.sum() < 2 * LEAST_DAYS:
            continue
        level = _chance_level(values[pool], weights[pool])
        if stretch := _best_stretch(values, weights * pool, level):
            inside = np.zeros(len(values), bool)
            inside[stretch] = True
            pools.append((pool & ~inside, whole))
            if is_clear(stretch, whole & ~inside):
                yield stretch, whole & ~inside
                pools.append((inside, inside))


def spells_in(mood: Mood, *groups: Array) -> list[Spell]:
    """Of the documents in any of these masks, the clearest first.

    A document is compared with those of its language and group, so that a change of mix is no spell.
    """
    corpus, mask = mood.corpus, np.any(groups, axis=0)
    sums, counts = mood.totals(mask)
    documents = np.flatnonzero((mask & (counts > 0))[: corpus.dated])
    days, day_of = np.unique(corpus.days[documents], return_inverse=True)
    if len(days) < 2 * LEAST_DAYS:
        return []
    sums, counts = sums[documents], counts[documents]
    strata = corpus.languages.codes[documents] * len(groups) + np.argmax(groups, axis=0)[documents]
    residuals = sums / counts - np.bincount(strata, sums)[strata] / np.bincount(strata, counts)[strata]
    if residuals.std() < ROUNDING:
        return []
    values, weights = _weighted_days(residuals, counts, day_of)

    def is_clear(stretch: slice, others: Array) -> bool:
        """By the test that `why` applies, so that the two agree."""
        one, other = (
            Side(residuals[chosen], counts[chosen] / counts[chosen].sum(), day_of[chosen])
            for chosen in ((day_of >= stretch.start) & (day_of < stretch.stop), others[day_of])
        )
        gap = one.happiness @ one.weights - other.happiness @ other.weights
        return bool(abs(gap) > margin_of_difference([one], [other]))

    spells: list[Spell] = []
    for stretch, others in islice(_stretches(values, weights, is_clear), MOST_SPELLS):
        inside, outside = slice(*day_of.searchsorted([stretch.start, stretch.stop])), others[day_of]
        parts = counts[inside] * (residuals[inside] - np.average(residuals[outside], weights=counts[outside]))
        side = np.zeros(len(corpus), bool)
        side[documents[inside]] = True
        happiness, gap = (float(totals.sum() / counts[inside].sum()) for totals in (sums[inside], parts))
        first, last = str(days[stretch][0]), str(days[stretch][-1])
        holders = [spell.selection for spell in spells if spell.first <= first <= spell.last]
        spells.append(
            Spell(
                "happier" if gap > 0 else "sadder",
                first,
                last,
                len(parts),
                happiness,
                happiness - gap,
                holders[-1] if holders else None,
                main_source(corpus, documents[inside], parts, side, mask),
            )
        )
    return spells

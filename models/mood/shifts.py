"""Word shifts (Dodds et al. 2011): which words make one text happier or sadder than another."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.errors import UserError
from wordshell.models.counts.frequencies import log_odds, word_counts
from wordshell.models.mood.doubt import ROUNDING, Side, margin_of_difference
from wordshell.models.mood.scoring import Mood

UNSCORED_LISTED = 6
DISTINCTIVE_Z = 1.0


class ShiftKind(StrEnum):
    """Whether a word is used more or less, and whether it is happier or sadder than the average."""

    MORE_HAPPY = "more happy"
    LESS_SAD = "less sad"
    LESS_HAPPY = "less happy"
    MORE_SAD = "more sad"

    @classmethod
    def of(cls, used_more: bool, is_happy: bool) -> "ShiftKind":
        if used_more:
            return cls.MORE_HAPPY if is_happy else cls.MORE_SAD
        return cls.LESS_HAPPY if is_happy else cls.LESS_SAD

    @property
    def is_used_more(self) -> bool:
        return self in (self.MORE_HAPPY, self.MORE_SAD)


@dataclass(frozen=True)
class Shift:
    word: str
    shift: float
    kind: ShiftKind
    rating: float
    language: str


@dataclass(frozen=True)
class MoodGap:
    happiness: float
    reference: float
    left_out: list[str]  # languages of the selection that the reference lacks
    alike: float  # how far the two sides have the same mix of languages, from 0 to 1
    coverage: float  # the share of the selection's words that were scored
    unscored: list[str]  # distinctive words that no list has
    verdict: Literal["happier", "sadder", "unclear"]
    interval: tuple[float, float]  # 95%, of happiness minus reference
    documents: tuple[int, int]  # scored, on each side
    mood_model: str


def _distinctive_unscored(mood: Mood, sides: dict[int, tuple[Array, Array]]) -> list[str]:
    vocabulary, is_stop_word = mood.corpus.vocabulary, mood.corpus.is_stop_or_ignored
    size = len(vocabulary)
    distinctiveness = np.zeros(size)
    for code, masks in sides.items():
        scores = log_odds(*(word_counts(mood.corpus, mask) for mask in masks))
        scores[mood.rated(code).listed] = 0
        distinctiveness = np.maximum(distinctiveness, scores)
    distinctiveness[is_stop_word | (distinctiveness < DISTINCTIVE_Z)] = -np.inf
    words = (vocabulary.spellings[id] for id in best(distinctiveness, 4 * UNSCORED_LISTED).tolist())
    return [word for word in words if not word[0].isdigit()][:UNSCORED_LISTED]


def _shifts(mood: Mood, code: int, masks: tuple[Array, Array], weight: float, top: int) -> list[Shift]:
    rated = mood.rated(code)
    now, before = (mood.shares(code, mask) for mask in masks)
    # With `auto` the rest of each document is neutral, and measuring from there gives that rest no shift.
    baseline = mood.lexicon.neutral if mood.lexicon.is_auto else float(rated.ratings @ before)
    values = weight * (rated.ratings - baseline) * (now - before)
    shifts = []
    for at in best(np.where(np.abs(values) > ROUNDING, np.abs(values), -np.inf), top).tolist():
        rating = float(rated.ratings[at])
        kind = ShiftKind.of(used_more=now[at] > before[at], is_happy=rating > baseline)
        shifts.append(Shift(rated.names[at], float(values[at]), kind, rating, mood.languages[code]))
    return shifts


def word_shifts(mood: Mood, mask: Array, reference: Array, top: int) -> tuple[list[Shift], MoodGap]:
    """(h_w - h_ref)(p_w - p_w,ref) within each language, weighted by how much of it both sides have.

    Comparing like with like keeps a change of language from passing for a change of mood. The weights are
    the same both ways round, so that two selections cannot each be the happier. The largest shifts come
    first, and all of them sum to the gap, or with an encoder to the part of it that single words explain.
    """
    corpus = mood.corpus
    totals = mood.totals(mask), mood.totals(reference)
    sides, left_out = {}, []
    for code in np.flatnonzero(mood.has_list).tolist():
        in_language = corpus.languages.codes == code
        own, other = mask & in_language, reference & in_language
        if totals[0][1][own].any() and totals[1][1][other].any():
            sides[code] = own, other
        elif totals[0][1][own].any():
            left_out.append(mood.languages[code])
    if not sides:
        raise UserError("The two sides have no language in which both have scored words.")
    sizes = np.array([[totals[at][1][both[at]].sum() for at in (0, 1)] for both in sides.values()])
    weights = 1 / (1 / sizes).sum(axis=1)
    days = np.append(corpus.days.astype(np.int64), 10**9 + np.arange(len(corpus) - corpus.dated))
    ones: list[Side] = []
    others: list[Side] = []
    shifts = []
    for (code, masks), weight in zip(sides.items(), weights / weights.sum(), strict=True):
        shifts += _shifts(mood, code, masks, weight, top)
        for found, chosen, (sums, counts) in zip((ones, others), masks, totals, strict=True):
            scored = np.flatnonzero(chosen & (counts > 0))
            sums, counts = sums[scored], counts[scored]
            found.append(Side(sums / counts, weight * counts / counts.sum(), days[scored]))
    happiness, usual = (float(sum(side.happiness @ side.weights for side in own)) for own in (ones, others))
    margin = margin_of_difference(ones, others)
    low, high = happiness - usual - margin, happiness - usual + margin
    return sorted(shifts, key=lambda shift: -abs(shift.shift))[:top], MoodGap(
        happiness,
        usual,
        left_out,
        float(np.minimum(*(sizes / sizes.sum(axis=0)).T).sum()),
        mood.coverage(mask),
        _distinctive_unscored(mood, sides),
        "happier" if low > 0 else "sadder" if high < 0 else "unclear",
        (low, high),
        (sum(len(side.days) for side in ones), sum(len(side.days) for side in others)),
        mood.model,
    )

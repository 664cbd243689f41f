"""Word shifts (Dodds et al. 2011): which words make one text happier or sadder than another."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.errors import UserError
from wordshell.models.counts.frequencies import log_odds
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


def _distinctive_unscored(mood: Mood, sides: dict[int, tuple[Array, Array]]) -> list[str]:
    vocabulary, is_stop_word = mood.corpus.vocabulary, mood.corpus.is_stop_word
    size = len(vocabulary)
    distinctiveness = np.zeros(size)
    for code, (own, other) in sides.items():
        scores, listed = log_odds(own[:size], other[:size]), mood.rated(code).listed
        scores[listed[listed < size]] = 0
        distinctiveness = np.maximum(distinctiveness, scores)
    distinctiveness[is_stop_word | (distinctiveness < DISTINCTIVE_Z)] = -np.inf
    words = (vocabulary.spellings[id] for id in best(distinctiveness, 4 * UNSCORED_LISTED).tolist())
    return [word for word in words if not word[0].isdigit()][:UNSCORED_LISTED]


def word_shifts(mood: Mood, mask: Array, reference: Array, top: int) -> tuple[list[Shift], MoodGap]:
    """(h_w - h_ref)(p_w - p_w,ref) within each language, weighted by how much of it both sides have.

    Comparing like with like keeps a change of language from passing for a change of mood. The weights are
    the same both ways round, so that two selections cannot each be the happier. The largest shifts come
    first, and all of them sum to the gap.
    """
    sides, left_out = {}, []
    for code in np.flatnonzero(mood.has_list).tolist():
        own, other, ids = mood.counts(code, mask), mood.counts(code, reference), mood.rated(code).ids
        if own[ids].any() and other[ids].any():
            sides[code] = own, other
        elif own[ids].any():
            left_out.append(mood.languages[code])
    if not sides:
        raise UserError("The two sides have no language in which both have scored words.")
    sizes = np.array(
        [[side[mood.rated(code).ids].sum() for side in both] for code, both in sides.items()], float
    )
    weights = 1 / (1 / sizes).sum(axis=1)
    happiness, usual, shifts = 0.0, 0.0, []
    for (code, (own, other)), weight in zip(sides.items(), weights / weights.sum(), strict=True):
        ids, ratings = mood.rated(code).ids, mood.rated(code).ratings
        now, before = own[ids] / own[ids].sum(), other[ids] / other[ids].sum()
        baseline = ratings @ before
        values = weight * (ratings - baseline) * (now - before)
        happiness += weight * (ratings @ now)
        usual += weight * baseline
        for at in best(np.where(values != 0, np.abs(values), -np.inf), top).tolist():
            kind = ShiftKind.of(used_more=now[at] > before[at], is_happy=ratings[at] > baseline)
            word = mood.spelling(code, ids[at])
            shifts.append(Shift(word, float(values[at]), kind, float(ratings[at]), mood.languages[code]))
    return sorted(shifts, key=lambda shift: -abs(shift.shift))[:top], MoodGap(
        float(happiness),
        float(usual),
        left_out,
        float(np.minimum(*(sizes / sizes.sum(axis=0)).T).sum()),
        float(sizes[:, 0].sum() / mood.corpus.lengths[mask].sum()),
        _distinctive_unscored(mood, sides),
    )

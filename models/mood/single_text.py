"""The happiness of one typed text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordshell.corpora.text.stop_words import LISTED_LANGUAGES, listed_stop_words
from wordshell.corpora.text.tokenizer import words
from wordshell.corpora.vocabulary import BOUNDARY, UNKNOWN
from wordshell.models.mood.entries import join_entries, long_entries
from wordshell.models.mood.lexicons import LABMT_LANGUAGES, Lexicon, labmt
from wordshell.models.mood.scoring import vader_score
from wordshell.models.results import Result
from wordshell.models.warnings import NoList

VADER_NEUTRAL = 0.05


@dataclass(frozen=True)
class WordRating:
    word: str
    happiness: float | None
    counted: bool  # It is rated, and not neutral.


@dataclass(frozen=True)
class TextMood:
    language: str | None
    happiness: float | None
    vader: float | None
    verdict: Literal["positive", "negative", "neutral", "unscored"]


@dataclass(frozen=True, kw_only=True)
class TextScore(Result[WordRating, TextMood]):
    lexicon: str


def _verdict(lean: float | None) -> Literal["positive", "negative", "neutral", "unscored"]:
    if lean is None:
        return "unscored"
    return "positive" if lean > 0 else "negative" if lean < 0 else "neutral"


def language_of(text: list[str]) -> str | None:
    """A line is too short for py3langid, so its words vote: once for a rated list, once for a stop list."""

    def votes(language: str) -> float:
        stop_words = sum(word in listed_stop_words(language) for word in text)
        if not labmt(language):
            return 2 * stop_words - 0.5
        return stop_words + sum(word in labmt(language) for word in text)

    # English comes first, and so wins a tie.
    language = max((*LABMT_LANGUAGES, *LISTED_LANGUAGES), key=votes)
    return language if 2 * votes(language) >= sum(map(str.isalpha, text)) else None


def _entries_in(text: list[str], listed: Iterable[str]) -> list[str]:
    """The words, but a list's entry in place of those that make one up."""
    names = ["", *dict.fromkeys(text)]
    ids = {name: id for id, name in enumerate(names)}
    long = long_entries(listed, lambda word: ids.get(word, UNKNOWN))
    tokens = join_entries(np.array([ids[word] for word in text], int), list(long.values()), len(names))
    names += long
    return [names[id] for id in tokens.tolist() if id != BOUNDARY]


def score_text(text: str, lexicon: Lexicon, language: str | None) -> TextScore:
    found = words(text)
    language = language or language_of(found)
    rated = lexicon.rated(language or "")
    scored = lexicon.scored(language or "")
    found = _entries_in(found, rated)
    counted = [scored[word] for word in found if word in scored]
    happiness = float(np.mean(counted)) if counted else None
    compound = vader_score(text) if language == "en" else None
    lean: float | None
    # VADER reads negation, which a sum of words cannot.
    if compound is not None and not lexicon.own:
        lean = 0.0 if abs(compound) < VADER_NEUTRAL else compound
    else:
        lean = None if happiness is None else happiness - lexicon.neutral
    return TextScore(
        [WordRating(word, rated.get(word), word in scored) for word in found],
        TextMood(language, happiness, compound, _verdict(lean)),
        warnings=[] if rated else [NoList(lexicon.name)],
        lexicon=lexicon.name,
    )

"""The happiness of one typed text."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

import numpy as np

from wordshell.corpora.text.stop_words import LISTED_LANGUAGES, listed_stop_words
from wordshell.corpora.text.tokenizer import is_pause, scan, words
from wordshell.corpora.vocabulary import BOUNDARY, UNKNOWN
from wordshell.models.mood.entries import join_entries, long_entries
from wordshell.models.mood.faces import EMOJI, SMILEYS, smileys_in
from wordshell.models.mood.head import WORD_LISTS, shipped_head
from wordshell.models.mood.lexicons import LABMT_LANGUAGES, NEUTRAL, Lexicon, labmt
from wordshell.models.mood.negation import negated, negated_lean, negation_label
from wordshell.models.mood.scoring import auto_happiness, vader_score
from wordshell.models.results import Result
from wordshell.models.warnings import NoList

if TYPE_CHECKING:
    from wordshell.models.pretrained.encoder import Encoder

VADER_NEUTRAL = 0.05
WEIGHED_WORDS = 60  # Each costs one more pass of the encoder.
SLIGHT_EFFECT = 0.25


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
    mood_model: str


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


def _word_ratings(text: str, lexicon: Lexicon, language: str) -> list[WordRating]:
    """The words, but a list's entry in place of those that make one up, as in a corpus's documents."""
    rated, scored, found = lexicon.rated(language), lexicon.scored(language), list(scan(text))
    names = list(dict.fromkeys(["", *(token.word for token in found)]))
    ids = defaultdict(lambda: UNKNOWN, {name: id for id, name in enumerate(names)})
    long = long_entries(rated, ids.__getitem__)
    tokens = np.array([BOUNDARY, *(ids[token.word] for token in found), BOUNDARY])
    tokens = join_entries(tokens, list(long.values()), len(names))
    names += long
    pauses = np.array([False, *(is_pause(text[a.end : b.start]) for a, b in pairwise(found)), False, False])
    is_negated = negated(tokens, language, ids.__getitem__, pauses.take) & lexicon.is_auto
    rows = []
    for at in np.flatnonzero(tokens != BOUNDARY).tolist():
        word = names[tokens[at]]
        entry = word if word in rated else lexicon.entry_for(word)
        if is_negated[at] and entry in scored and entry not in EMOJI:
            rating = lexicon.neutral + float(negated_lean(np.array(scored[entry] - lexicon.neutral)))
            rows.append(WordRating(f"{negation_label(language)} {word}", rating, True))
        else:
            rows.append(WordRating(word, rated.get(entry), entry in scored))
    if lexicon.is_auto and rated:
        encoded = np.frombuffer(text.encode(errors="replace"), np.uint8)
        _, numbers = smileys_in(encoded, np.array([0, len(encoded)]))
        faces = [WordRating(smiley, rating, True) for smiley, rating in SMILEYS.items()]
        rows += [faces[number] for number in numbers]
    return rows


def score_text(text: str, lexicon: Lexicon, language: str | None) -> TextScore:
    language = language or language_of(words(text))
    rated = lexicon.rated(language or "")
    rows = _word_ratings(text, lexicon, language or "")
    counted = np.array([row.happiness for row in rows if row.counted])
    happiness = float(counted.mean()) if len(counted) else None
    if lexicon.is_auto and rated:
        happiness = float(auto_happiness(counted.sum(), np.array(len(counted))))
    compound = vader_score(text) if language == "en" else None
    lean: float | None
    # VADER reads negation, which a plain sum of words cannot.
    if compound is not None and not lexicon.own and not lexicon.is_auto:
        lean = 0.0 if abs(compound) < VADER_NEUTRAL else compound
    else:
        lean = None if happiness is None else happiness - lexicon.neutral
    return TextScore(
        rows,
        TextMood(
            language, happiness, compound, _verdict(lean), WORD_LISTS if lexicon.is_auto else lexicon.name
        ),
        warnings=[] if rated else [NoList(lexicon.name)],
        lexicon=lexicon.name,
    )


def score_by_encoder(text: str, encoder: "Encoder", language: str | None) -> TextScore:
    """A word's happiness is neutral plus what the text loses without it."""
    head, tokens = shipped_head(), [token for token in scan(text) if token.word][:WEIGHED_WORDS]
    language = language or language_of(words(text))
    if not text.strip():
        return TextScore([], TextMood(language, None, None, "unscored", encoder.name), lexicon="auto")
    without = [text[: token.start] + text[token.end :] for token in tokens]
    lean, *others = head.leans(encoder.encode([text, *without])).tolist()
    rows = []
    for token, rest, other in zip(tokens, without, others, strict=True):
        effect = lean - other if rest.strip() else lean
        rows.append(WordRating(token.word, NEUTRAL + effect, abs(effect) >= SLIGHT_EFFECT))
    verdict = _verdict(0 if head.negative_below <= lean <= head.positive_above else lean)
    compound = vader_score(text) if language == "en" else None
    return TextScore(
        rows, TextMood(language, NEUTRAL + lean, compound, verdict, encoder.name), lexicon="auto"
    )

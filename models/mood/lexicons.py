"""Lists of words rated for happiness."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean, median
from typing import Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.paths import find_paths
from wordshell.corpora.text.stop_words import listed_stop_words
from wordshell.corpora.text.tokenizer import fold, fold_phrase
from wordshell.models.mood.faces import EMOJI
from wordshell.models.mood.negation import negators

NEUTRAL, NEUTRAL_BAND = 5.0, 1.0
# Chosen on the even rows of four sets of rated tweets and reviews.
LABMT_CENTRE, LABMT_BAND, LABMT_WEIGHT, VADER_WEIGHT = 5.3, 0.5, 0.5, 0.7
_VIRAMA = "\u094d"
_FOLDER = Path(__file__).with_name("labmt")
LABMT_LANGUAGES = ("en", "es", "pt", "fr", "de", "ru", "id", "ko", "hi", "zh")


@cache
def labmt(language: str) -> dict[str, float]:
    """Every rated word, the neutral ones too. Empty for a language without a list."""
    if language not in LABMT_LANGUAGES:
        return {}
    rows = (line.split("\t") for line in (_FOLDER / f"{language}.tsv").read_text("utf-8").split("\n") if line)
    return {fold(word): float(rating) for word, rating in rows}


@cache
def vader() -> Any:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return SentimentIntensityAnalyzer()


def _median_rating(language: str) -> float:
    return median(labmt(language).values())


@cache
def blended(language: str) -> dict[str, float]:
    """The list of `auto`: labMT without grammar words, with emoji, and in English added to VADER's words.

    labMT rates subjects (money, hospital) as well as feelings, and leans happy, so it is recentred. Raters of
    some languages gave every word more, which would make all who write in them seem happier.
    """
    if not labmt(language):
        return {}
    centre = LABMT_CENTRE + (_median_rating(language) - _median_rating("en"))
    leans = {word: rating - centre for word, rating in labmt(language).items()}
    leans = {word: lean * (abs(lean) >= LABMT_BAND and word[:1].isalpha()) for word, lean in leans.items()}
    if language == "en":
        leans = {word: LABMT_WEIGHT * lean for word, lean in leans.items()}
        for word, lean in vader().lexicon.items():
            if word.isalpha() and len(word) > 2:  # The rest are smileys and codes.
                leans[word] = VADER_WEIGHT * lean + leans.get(word, 0)
    grammar = listed_stop_words(language) | negators(language)
    leans |= dict.fromkeys(leans.keys() & (grammar | {word.replace(_VIRAMA, "") for word in grammar}), 0.0)
    return {word: max(NEUTRAL + lean, 1.0) for word, lean in leans.items()} | EMOJI


@dataclass(frozen=True)
class Lexicon:
    name: str  # auto, labmt, vader, or a file's name
    own: Mapping[str, float] | None = None
    left_out: frozenset[str] = frozenset()

    @property
    def reads_sentences(self) -> bool:
        return self.name == "vader" and not self.own

    @property
    def is_auto(self) -> bool:
        return self.name == "auto" and not self.own

    @property
    def reads_negation(self) -> bool:
        return self.is_auto or self.reads_sentences

    def entry_for(self, word: str) -> str:
        """How the list would spell a word that it lacks. labMT's Hindi has no viramas."""
        if self.own:
            return word
        if self.is_auto:  # An emoji counts whatever its skin tone, and a tag as its word.
            word = word[0] if word[:1] in EMOJI else word.removeprefix("#")
        return word.replace(_VIRAMA, "")

    @property
    def neutral(self) -> float:
        if self.own:
            lowest, highest = min(self.own.values()), max(self.own.values())
            return 0.0 if lowest < 0 else (lowest + highest) / 2
        return 0.0 if self.reads_sentences else NEUTRAL

    def rated(self, language: str) -> Mapping[str, float]:
        if self.is_auto:
            return blended(language)
        if self.own or self.name == "labmt":
            return self.own or labmt(language)
        return dict(vader().lexicon) if language == "en" else {}

    def scored(self, language: str) -> Mapping[str, float]:
        """The words that count. labMT's neutral words would drown the rest."""
        band = NEUTRAL_BAND if self.name == "labmt" and not self.own else 0
        rated = self.rated(language).items()
        return {
            word: rating
            for word, rating in rated
            if abs(rating - NEUTRAL) >= band
            and word not in self.left_out
            and not (self.is_auto and rating == NEUTRAL)
        }


def own_lexicon(path: Path) -> Lexicon:
    """From rows of a word or phrase and its rating. It is used for every language."""
    from wordshell.corpora.readers.tables.rated_words import rated_words, word_rows

    ratings = defaultdict(list)
    for [entry], rating in rated_words(word_rows(path), 1):
        ratings[fold_phrase(entry)].append(rating)
    if not ratings:
        raise UserError(f"{path.name} is no lexicon: expected a word and a number on each line.")
    if stem := next((entry for entry in ratings if re.fullmatch(r"\w{3,}\*", entry)), None):
        raise UserError(f"{path.name} has stems such as '{stem}'. List each form of the word instead.")
    # Published lists have a few words twice. More means a row for each emotion or the like.
    if len(torn := [entry for entry, own in ratings.items() if len(set(own)) > 1]) > len(ratings) / 20:
        raise UserError(f"{path.name} gives '{torn[0]}' several ratings. Keep one row for each word.")
    return Lexicon(path.name, {entry: fmean(own) for entry, own in ratings.items()})


def lexicon_named(name: str) -> Lexicon:
    """auto, labmt, vader, or the path of a file."""
    if name.lower() in ("auto", "labmt", "vader"):
        return Lexicon(name.lower())
    return own_lexicon(find_paths([name])[0])

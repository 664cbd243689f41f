"""A suggested word as it should be written here."""

from functools import lru_cache
from typing import TYPE_CHECKING

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.tokenizer import tidy
from wordshell.corpora.vocabulary import BOUNDARY, Vocabulary
from wordshell.models.predictor.layers import History
from wordshell.models.predictor.suggestions.blending import Blend, Source

if TYPE_CHECKING:
    from wordshell.models.predictor.language.forecast import Forecast

_FIRST_PERSON = frozenset({"i", "i'm", "i'll", "i've", "i'd"})
SAMPLED_USES, NEARLY_ALWAYS = 24, 0.8
TRUSTED_WEIGHT = 0.4  # of the language model, from which it chooses capitals
EXPECTED = 0.1  # of a word's probability. A model that gives it less does not expect the word in any case.


def spelling_after(previous: str, word: str, vocabulary: Vocabulary, corpus: Corpus | None) -> str:
    """A known word's usual spelling, with a capital where this pair nearly always has one: in New York."""
    if word in _FIRST_PERSON and (corpus is None or "en" in corpus.languages.values):
        return word.capitalize()
    spelling = vocabulary.spellings[vocabulary.id(word)]
    if corpus and previous and spelling.islower() and not corpus.is_stop_word[corpus.vocabulary.id(word)]:
        uses = corpus.positions.find(corpus.vocabulary.ids((previous, word)).tolist())
        sample = uses[:: len(uses) // SAMPLED_USES + 1]
        if len(sample) > 1 and corpus.is_capitalised(sample + 1).mean() > NEARLY_ALWAYS:
            return spelling.capitalize()
    return spelling


def _shows_case(source: Source, word: str) -> bool:
    """A capital says nothing if the corpus has the word only at the start of sentences."""
    if not (corpus := source.corpus) or source.layer.vocabulary.spelling(word) != word.capitalize():
        return True
    uses = corpus.positions.find([corpus.vocabulary.id(word)])
    return bool((corpus.tokens[uses[:: len(uses) // SAMPLED_USES + 1] - 1] != BOUNDARY).any())


def following_case(spelling: str, typed: str, starts_sentence: bool) -> str:
    """Capitals that were typed stay, and an untyped first word gets one."""
    if len(typed) > 1 and typed.isupper():
        return spelling.upper()
    starts_capital = typed[0].isupper() if typed else starts_sentence
    return spelling.capitalize() if starts_capital and spelling.islower() else spelling


def _with_typed_apostrophe(spelling: str, typed: str) -> str:
    return spelling.replace("'", next((mark for mark in typed if tidy(mark) == "'"), "'"))


class Casing:
    def __init__(self, blend: Blend) -> None:
        self._blend = blend
        self._counted = lru_cache(maxsize=4096)(self._counted_spelling)

    def _counted_spelling(self, previous: str, word: str) -> tuple[str, bool]:
        """As the corpora have it, and whether they show its case."""
        knowing = [source for source in self._blend.sources if source.layer.vocabulary.spelling(word)]
        showing = [source for source in knowing if _shows_case(source, word)]
        if not (sources := showing or knowing):
            return word, False
        if len(sources) > 1:  # `la` is Los Angeles in one corpus and an article in another.
            sources.sort(key=lambda source: -source.layer.ngram_layer.probabilities((previous,), [word])[0])
        return spelling_after(previous, word, sources[0].layer.vocabulary, sources[0].corpus), bool(showing)

    def _model_decides(self, history: History, word: str, forecast: "Forecast") -> bool:
        """Its capitals are guesses in another language, and say nothing at a sentence's start."""
        if not history[-1] or forecast.usual_weight < TRUSTED_WEIGHT:
            return False
        blended = self._blend.probabilities(history, [word], forecast)[0]
        return bool(forecast.probabilities([word])[0] >= EXPECTED * blended)

    def spelling(
        self, history: History, word: str, typed: str = "", forecast: "Forecast | None" = None
    ) -> str:
        spelling, is_shown = self._counted(history[-1], word)
        if forecast and (expected := forecast.spelling(word)) and expected != spelling:
            is_known = any(word in source.layer.vocabulary for source in self._blend.sources)
            if (
                not is_known
                or (not is_shown and expected.islower())
                or self._model_decides(history, word, forecast)
            ):
                spelling = expected
        if spelling.islower():
            spelling = self._blend.personal.spellings.get(word, spelling)
        return _with_typed_apostrophe(following_case(spelling, typed, starts_sentence=not history[-1]), typed)

"""From typed text to suggested words: layers mixed, typos forgiven, blocked words out, case restored."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.tokenizer import fold, is_pause, scan, unaccented
from wordshell.corpora.vocabulary import UNKNOWN
from wordshell.models.block_list import BlockList
from wordshell.models.predictor.layers import PAUSE, History, Layer, unpaused
from wordshell.models.predictor.suggestions.casing import following_case, spelling_after
from wordshell.models.predictor.suggestions.cursor import completed, unfinished_word
from wordshell.models.predictor.suggestions.personal import Personal
from wordshell.models.predictor.suggestions.sentence_language import SentenceLanguage
from wordshell.models.predictor.suggestions.typos import Typos

if TYPE_CHECKING:
    from wordshell.models.predictor.language.forecast import Forecast
    from wordshell.models.predictor.language.layer import LanguageLayer

HISTORY_WORDS, HISTORY_CHARACTERS = 12, 160
SPARE_CANDIDATES = 3
LANGUAGE_SEARCH = 20  # candidates read for each one wanted in the language of the sentence
TYPO_IN_PREFIX = 0.01  # how much likelier it is that a prefix was meant as typed
TYPO_IN_CONTEXT = 300  # how much likelier a correction must be than the word as typed
TRUSTED_USES = 5
UNLIKELY = 1e-5  # three letters are doubted only when their best completion is this rare
WEIGHING_WORDS = 3
TRUSTED_WEIGHT = 0.4  # of the language model, from which it chooses capitals
MOST_CONTINUED = 8
# The least probabilities in a continuation. Counts alone overrate what they have seen once, so need more.
LIKELY_FIRST, LIKELY_NEXT, SURE_NEXT, LIKELY_WHOLE = 0.2, 0.3, 0.5, 0.02
# In a pruned model, the unknown word stands for all that were dropped. Any one of them is at most this
# likely.
UNKNOWN_AT_MOST = 1e-6
FINISHED_SHARE = 0.05  # of its completions, above which the last word is taken as finished


@dataclass(frozen=True)
class Suggestion:
    word: str
    probability: float


@dataclass
class Source:
    name: str
    layer: Layer
    corpus: Corpus | None
    weight: float = 1.0


def _at_cursor(text: str) -> tuple[str, str]:
    """What comes before the word being typed, and that word so far."""
    typed = unfinished_word(text)
    return text[: len(text) - len(typed)], typed


@dataclass(eq=False)
class Predictor:
    sources: list[Source]
    personal: Personal = field(default_factory=Personal)
    block_list: BlockList = field(default_factory=BlockList)
    pretrained: "LanguageLayer | None" = None
    lost_language_model: str | None = None  # the one that it was trained with, if that cannot be opened
    language: SentenceLanguage = field(default_factory=SentenceLanguage, kw_only=True)

    def __post_init__(self) -> None:
        self.weights = lru_cache(maxsize=64)(self._weights)
        self.history_of = lru_cache(maxsize=4)(self._history_of)
        self.corrected = lru_cache(maxsize=256)(self._corrected)
        self._spelled = lru_cache(maxsize=4096)(self._spelling_after)

    @cached_property
    def _typos(self) -> list[Typos]:
        return [Typos(source.layer.vocabulary) for source in self.sources]

    def _weights(self, history: History) -> Array:
        """The fitted weights, moved towards whichever corpus explains the last few words better."""
        history = unpaused(history)
        weights = np.array([source.weight for source in self.sources])
        for at in range(max(len(history) - WEIGHING_WORDS, 1), len(history)) if len(weights) > 1 else ():
            layers = (source.layer for source in self.sources)
            weights *= np.sqrt(
                [layer.probabilities(history[:at], history[at : at + 1])[0] + 1e-7 for layer in layers]
            )
        return np.asarray(weights / weights.sum())

    def shares(self, history: History, forecast: "Forecast | None") -> Array:
        """Each source's weight and, last, the forecast's, which takes a part of each."""
        weights = self.weights(history)
        if forecast is None:
            return weights
        taken = weights * [forecast.weight, *[forecast.usual_weight] * (len(weights) - 1)]
        return np.append(weights - taken, taken.sum())

    def probabilities(
        self, history: History, words: Sequence[str], forecast: "Forecast | None" = None
    ) -> Array:
        parts = [source.layer.probabilities(history, words) for source in self.sources]
        parts += [forecast.probabilities(words)] if forecast else []
        chances = parts[0] if len(parts) == 1 else self.shares(history, forecast) @ parts
        return self.personal.adjust(history, words, chances)

    def unknown(self, history: History) -> float:
        return float(self.weights(history) @ [source.layer.unknown(history) for source in self.sources])

    def _corrected(self, history: History, word: str) -> str:
        vocabularies = (source.layer.vocabulary for source in self.sources)
        trusted = any(
            (id := v.id(word)) != UNKNOWN and not 0 < v.counts[id] <= TRUSTED_USES for v in vocabularies
        )
        if trusted or len(word) < 3 or not word.isalpha() or self.personal.knows(word):
            return word
        options = [word, *(other for typos in self._typos for other in typos.words_like(word))]
        chances = self.probabilities(history, options)
        likelier = chances.max() > TYPO_IN_CONTEXT * (
            chances[0] or min(self.unknown(history), UNKNOWN_AT_MOST)
        )
        return options[chances.argmax()] if likelier else word

    def extended(self, history: History, word: str) -> History:
        history = unpaused(history)
        if not word and not history[-1]:
            return history
        return (*history[1 - HISTORY_WORDS :], word and self.corrected(history, word))

    def histories(self, text: str) -> Iterator[tuple[History, str]]:
        """Each word and sentence end with what precedes it, and last what precedes the end of the text."""
        history: History = ("",)
        after = 0
        for word, start, end in (*scan(text), ("", len(text), len(text))):
            paused = history[-1] and is_pause(text[after:start])
            yield (*history, PAUSE) if paused else history, word
            history, after = self.extended(history, word), end

    def _history_of(self, text: str) -> History:
        # The cut is at a multiple of the length, so that the cached steps serve one keystroke after another.
        *_, (history, _) = self.histories(
            text[max(len(text) // HISTORY_CHARACTERS - 1, 0) * HISTORY_CHARACTERS :]
        )
        return history

    def _exact(
        self,
        history: History,
        prefix: str,
        count: int,
        passed_over: Collection[str],
        forecast: "Forecast | None",
    ) -> list[str]:
        """Each layer's best allowed words that start with `prefix`: `count` or more, if there are so many."""
        asked = count + len(passed_over) + SPARE_CANDIDATES
        while True:
            lists = [source.layer.candidates(history, prefix, asked) for source in self.sources]
            lists += [forecast.candidates(prefix, asked)] if forecast else []
            found = dict.fromkeys(chain(*lists, self.personal.candidates(history, prefix, asked)))
            allowed = [word for word in found if word not in passed_over and word not in self.block_list]
            native = self._in_language(history, prefix, allowed)
            searched = len(allowed) >= count and asked > LANGUAGE_SEARCH * count
            if len(native) >= count or searched or max(map(len, lists)) < asked:
                # Letters that begin no word of the sentence's language begin a foreign one.
                return native if self._in_language(history, prefix, list(found)) else allowed
            asked *= 4

    def _in_language(self, history: History, prefix: str, words: list[str]) -> list[str]:
        foreign = self.language.foreign(history, prefix, words)
        foreign = self.personal.never_after(history, foreign) if foreign else foreign
        return [word for word in words if word not in foreign]

    def _near(self, prefix: str, passed_over: Collection[str]) -> list[str]:
        # Someone still spelling out a word that was offered has made no typo.
        if any(word.startswith(prefix) for word in passed_over):
            return []
        similar = dict.fromkeys(word for typos in self._typos for word in typos.completions_like(prefix))
        return [w for w in similar if not (w.startswith(prefix) or w in passed_over or w in self.block_list)]

    def ranked(
        self,
        history: History,
        prefix: str,
        count: int,
        passed_over: Collection[str] = (),
        forecast: "Forecast | None" = None,
    ) -> list[tuple[str, float]]:
        """Folded words and their probabilities."""
        exact = self._exact(history, prefix, count, passed_over, forecast)
        doubted = len(prefix) > 3
        if len(prefix) == 3:
            doubted = len(exact) < count or self.probabilities(history, exact[:1])[0] < UNLIKELY
        near = self._in_language(history, prefix, self._near(prefix, passed_over)) if doubted else []
        words = exact + near
        chances = self.probabilities(history, words, forecast)
        # Leaving out an apostrophe or an accent is a habit rather than a slip.
        chances[len(exact) :] *= [
            1 if word.replace("'", "") == prefix or unaccented(word).startswith(prefix) else TYPO_IN_PREFIX
            for word in near
        ]
        top = (-chances).argsort(kind="stable")[:count].tolist()
        return [(words[at], float(chances[at])) for at in top if chances[at]]

    def _spelling_after(self, previous: str, word: str) -> str:
        knowing = [source for source in self.sources if source.layer.vocabulary.spelling(word)]
        if len(knowing) > 1:  # `la` is Los Angeles in one corpus and an article in another.
            knowing.sort(key=lambda source: -source.layer.ngram_layer.probabilities((previous,), [word])[0])
        return (
            spelling_after(previous, word, knowing[0].layer.vocabulary, knowing[0].corpus)
            if knowing
            else word
        )

    def spelling(
        self, history: History, word: str, typed: str = "", forecast: "Forecast | None" = None
    ) -> str:
        spelling = self._spelled(history[-1], word)
        if forecast and (expected := forecast.spelling(word)):
            # Its capitals are guesses in another language, and say nothing at a sentence's start.
            is_known = any(word in source.layer.vocabulary for source in self.sources)
            if not is_known or (history[-1] and forecast.usual_weight >= TRUSTED_WEIGHT):
                spelling = expected
        if spelling.islower():
            spelling = self.personal.spellings.get(word, spelling)
        return following_case(spelling, typed, starts_sentence=not history[-1])

    @property
    def language_model(self) -> str | None:
        """The pretrained model that takes part, if any."""
        return self.pretrained.name if self.pretrained else None

    def forecast(self, history: History, before: str, prefix: str, wait: bool = True) -> "Forecast | None":
        """The language model's view of the word after the text `before`, whose history is given."""
        if self.pretrained is None:
            return None
        if wait:
            return self.pretrained.forecast(self.sources[0].layer.ngram_layer, history, before, prefix)
        return self.pretrained.cached(before, prefix)

    def is_ready(self, text: str) -> bool:
        """Whether `wait=False` would give the full answer."""
        before, typed = _at_cursor(text)
        return self.pretrained is None or self.pretrained.is_ready(before, fold(typed))

    def prepare(self, text: str) -> None:
        """Run the language model for the word at the end of `text`. One other thread may call this."""
        before, typed = _at_cursor(text)
        if self.pretrained:
            self.forecast(self.history_of(before), before, fold(typed))

    def continuation(
        self, text: str, *, wait: bool = True, is_wanted: Callable[[], bool] = lambda: True
    ) -> str:
        """Several words, the first being the best suggestion for `text`, or "" if none are likely enough."""
        start, said, joint = len(_at_cursor(text)[0]), list[str](), 1.0
        while len(said) < MOST_CONTINUED and is_wanted() and (wait or self.is_ready(text)):
            if not (found := self.complete(text, 1, wait=wait)):
                break
            word, chance = found[0].word, found[0].probability
            if said and self.pretrained and (forecast := self.pretrained.cached(text, "")):
                chance *= forecast.word_share
            joint *= chance
            least = LIKELY_FIRST if not said else LIKELY_NEXT if self.pretrained else SURE_NEXT
            is_loop = bool(said) and (said[-1], word) in pairwise(said)
            if chance < least or joint < LIKELY_WHOLE or is_loop:
                break
            said.append(word)
            text = completed(text, word)
        return text[start:].strip() if len(said) > 1 else ""

    def suggest(
        self, text: str, count: int, passed_over: Collection[str] = (), *, wait: bool = True
    ) -> list[Suggestion]:
        """Completions of the last word, or next words if `text` ends between words.

        With `wait=False` the language model is not run, and takes part only if it has answered already.
        """
        return self._suggest(text, count, passed_over, wait)[0]

    def _suggest(
        self, text: str, count: int, passed_over: Collection[str], wait: bool
    ) -> "tuple[list[Suggestion], Forecast | None]":
        before, typed = _at_cursor(text)
        history = self.history_of(before)
        forecast = self.forecast(history, before, fold(typed), wait)
        found = self.ranked(history, fold(typed), count, passed_over, forecast)
        return [Suggestion(self.spelling(history, word, typed, forecast), p) for word, p in found], forecast

    def complete(
        self, text: str, count: int, passed_over: Collection[str] = (), *, wait: bool = True
    ) -> list[Suggestion]:
        """As `suggest`, with each probability given that the word starts as typed."""
        found, forecast = self._suggest(text, count, passed_over, wait)
        before, typed = _at_cursor(text)
        if not typed:
            return found
        history, prefix = self.history_of(before), fold(typed)
        masses = [source.layer.mass(history, prefix) for source in self.sources]
        masses += [forecast.mass(prefix)] if forecast else []
        mass = self.personal.adjust_mass(history, prefix, float(self.shares(history, forecast) @ masses))
        mass += sum(s.probability for s in found if not fold(s.word).startswith(prefix))
        return [Suggestion(suggestion.word, suggestion.probability / mass) for suggestion in found]

    def ends_inside_a_word(self, text: str) -> bool:
        """Whether the last letters are far likelier to begin a word than to be one."""
        typed, found = fold(unfinished_word(text)), self.complete(text, 20)
        longer = any(fold(s.word).startswith(typed) and fold(s.word) != typed for s in found)
        return (
            bool(typed)
            and longer
            and sum(s.probability for s in found if fold(s.word) == typed) < FINISHED_SHARE
        )

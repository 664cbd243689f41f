"""From typed text to suggested words: layers mixed, typos forgiven, blocked words out, case restored."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.tokenizer import fold, is_pause, scan, unaccented
from wordshell.corpora.vocabulary import UNKNOWN
from wordshell.models.block_list import BlockList
from wordshell.models.predictor.layers import PAUSE, History, Layer, unpaused
from wordshell.models.predictor.suggestions.casing import following_case, spelling_after
from wordshell.models.predictor.suggestions.cursor import unfinished_word
from wordshell.models.predictor.suggestions.personal import Personal
from wordshell.models.predictor.suggestions.typos import Typos

HISTORY_WORDS, HISTORY_CHARACTERS = 12, 160
SPARE_CANDIDATES = 3
TYPO_IN_PREFIX = 0.01  # how much likelier it is that a prefix was meant as typed
TYPO_IN_CONTEXT = 300  # how much likelier a correction must be than the word as typed
TRUSTED_USES = 5
UNLIKELY = 1e-5  # three letters are doubted only when their best completion is this rare
WEIGHING_WORDS = 3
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


@dataclass(eq=False)
class Predictor:
    sources: list[Source]
    personal: Personal = field(default_factory=Personal)
    block_list: BlockList = field(default_factory=BlockList)

    def __post_init__(self) -> None:
        self.weights = lru_cache(maxsize=64)(self._weights)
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

    def probabilities(self, history: History, words: Sequence[str]) -> Array:
        parts = [source.layer.probabilities(history, words) for source in self.sources]
        return self.personal.adjust(
            history, words, parts[0] if len(parts) == 1 else self.weights(history) @ parts
        )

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

    def history_of(self, text: str) -> History:
        # The cut is at a multiple of the length, so that the cached steps serve one keystroke after another.
        *_, (history, _) = self.histories(
            text[max(len(text) // HISTORY_CHARACTERS - 1, 0) * HISTORY_CHARACTERS :]
        )
        return history

    def _exact(self, history: History, prefix: str, count: int, passed_over: Collection[str]) -> list[str]:
        """Each layer's best allowed words that start with `prefix`: `count` or more, if there are so many."""
        asked = count + len(passed_over) + SPARE_CANDIDATES
        while True:
            lists = [source.layer.candidates(history, prefix, asked) for source in self.sources]
            found = dict.fromkeys(chain(*lists, self.personal.candidates(history, prefix, asked)))
            allowed = [word for word in found if word not in passed_over and word not in self.block_list]
            if len(allowed) >= count or max(map(len, lists)) < asked:
                return allowed
            asked *= 4

    def _near(self, prefix: str, passed_over: Collection[str]) -> list[str]:
        # Someone still spelling out a word that was offered has made no typo.
        if any(word.startswith(prefix) for word in passed_over):
            return []
        similar = dict.fromkeys(word for typos in self._typos for word in typos.completions_like(prefix))
        return [w for w in similar if not (w.startswith(prefix) or w in passed_over or w in self.block_list)]

    def ranked(
        self, history: History, prefix: str, count: int, passed_over: Collection[str] = ()
    ) -> list[tuple[str, float]]:
        """Folded words and their probabilities."""
        exact = self._exact(history, prefix, count, passed_over)
        doubted = len(prefix) > 3
        if len(prefix) == 3:
            doubted = len(exact) < count or self.probabilities(history, exact[:1])[0] < UNLIKELY
        near = self._near(prefix, passed_over) if doubted else []
        words = exact + near
        chances = self.probabilities(history, words)
        # Leaving out an apostrophe or an accent is a habit rather than a slip.
        chances[len(exact) :] *= [
            1 if word.replace("'", "") == prefix or unaccented(word).startswith(prefix) else TYPO_IN_PREFIX
            for word in near
        ]
        top = (-chances).argsort(kind="stable")[:count].tolist()
        return [(words[at], float(chances[at])) for at in top if chances[at]]

    def _spelling_after(self, previous: str, word: str) -> str:
        knowing = [source for source in self.sources if word in source.layer.vocabulary]
        if len(knowing) > 1:  # `la` is Los Angeles in one corpus and an article in another.
            knowing.sort(key=lambda source: -source.layer.ngram_layer.probabilities((previous,), [word])[0])
        return (
            spelling_after(previous, word, knowing[0].layer.vocabulary, knowing[0].corpus)
            if knowing
            else word
        )

    def spelling(self, history: History, word: str, typed: str = "") -> str:
        spelling = self._spelled(history[-1], word)
        if spelling.islower():
            spelling = self.personal.spellings.get(word, spelling)
        return following_case(spelling, typed, starts_sentence=not history[-1])

    def suggest(self, text: str, count: int, passed_over: Collection[str] = ()) -> list[Suggestion]:
        """Completions of the last word, or next words if `text` ends between words."""
        typed = unfinished_word(text)
        history = self.history_of(text[: len(text) - len(typed)])
        found = self.ranked(history, fold(typed), count, passed_over)
        return [Suggestion(self.spelling(history, word, typed), chance) for word, chance in found]

    def complete(self, text: str, count: int, passed_over: Collection[str] = ()) -> list[Suggestion]:
        """As `suggest`, with each probability given that the word starts as typed."""
        found = self.suggest(text, count, passed_over)
        typed = unfinished_word(text)
        if not typed:
            return found
        history, prefix = self.history_of(text[: -len(typed)]), fold(typed)
        masses = [source.layer.mass(history, prefix) for source in self.sources]
        mass = self.personal.adjust_mass(history, prefix, float(self.weights(history) @ masses))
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

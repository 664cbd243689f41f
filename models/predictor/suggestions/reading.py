"""From typed text to the history that the layers are asked about, with its typos put right."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from wordshell.corpora.text.tokenizer import is_pause, scan
from wordshell.corpora.vocabulary import UNKNOWN
from wordshell.models.predictor.layers import PAUSE, History, unpaused
from wordshell.models.predictor.suggestions.blending import Blend
from wordshell.models.predictor.suggestions.typos import Typos

HISTORY_WORDS, HISTORY_CHARACTERS = 12, 160
TYPO_IN_CONTEXT = 300  # how much likelier a correction must be than the word as typed
TRUSTED_USES = 5
# In a pruned model, the unknown word stands for all that were dropped. Any one of them is at most this
# likely.
UNKNOWN_AT_MOST = 1e-6


class Reader:
    def __init__(self, blend: Blend, typos: Sequence[Typos]) -> None:
        self._blend, self._typos = blend, typos
        self.history_of = lru_cache(maxsize=4)(self._history_of)
        self.corrected = lru_cache(maxsize=256)(self._corrected)

    def _corrected(self, history: History, word: str) -> str:
        vocabularies = (source.layer.vocabulary for source in self._blend.sources)
        trusted = any(
            (id := v.id(word)) != UNKNOWN and not 0 < v.counts[id] <= TRUSTED_USES for v in vocabularies
        )
        if trusted or len(word) < 3 or not word.isalpha() or self._blend.personal.knows(word):
            return word
        options = [word, *(other for typos in self._typos for other in typos.words_like(word))]
        chances = self._blend.probabilities(history, options)
        likelier = chances.max() > TYPO_IN_CONTEXT * (
            chances[0] or min(self._blend.unknown(history), UNKNOWN_AT_MOST)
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

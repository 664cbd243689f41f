"""The personal layer: what the user has typed, laid over any other probabilities."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import nlargest

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.predictor.layers import History, sentence_so_far
from wordshell.models.predictor.suggestions.phrase_counts import LONGEST_CONTEXT, PhraseCounts, read_words

# How many of the user's own uses weigh as much as the corpus, after 0, 1, 2 and 3 words of context.
STRENGTHS = (1000, 8, 3, 2)
START_STRENGTH = 50
SHORT_TEXT = 4000  # characters, beyond which dictionaries are too slow to search at every key


def _contexts(history: History) -> list[History]:
    longest = sentence_so_far(history, LONGEST_CONTEXT)
    return [longest[len(longest) - length :] for length in range(len(longest) + 1)]


class _RecentCounts:
    """As `PhraseCounts`, for a short text that changes at every word."""

    def __init__(self) -> None:
        self._followers: dict[History, Counter[str]] = defaultdict(Counter)

    def add(self, words: Sequence[str], times: int) -> None:
        for at, word in enumerate(words):
            for context in _contexts(tuple(words[max(at - LONGEST_CONTEXT, 0) : at])) if word else ():
                self._followers[context][word] += times
                if not self._followers[context][word]:
                    del self._followers[context][word]

    def total(self, context: History, prefix: str = "") -> int:
        uses = self._followers[context]
        return sum(uses[word] for word in uses if word.startswith(prefix)) if prefix else uses.total()

    def uses_of(self, context: History, words: Sequence[str]) -> Array:
        uses = self._followers[context]
        return np.array([uses.get(word, 0) for word in words], np.int32)

    def commonest(self, context: History, prefix: str, count: int) -> list[str]:
        uses = self._followers[context]
        return nlargest(count, (word for word in uses if word.startswith(prefix)), uses.__getitem__)


Counts = PhraseCounts | _RecentCounts


class Personal:
    """The sum of the counts that it began with, of long texts learned since, and of the latest words."""

    def __init__(
        self,
        texts: Iterable[str] = (),
        counted: PhraseCounts | None = None,
        spellings: Mapping[str, str] | None = None,
    ) -> None:
        self.spellings = dict(spellings or {})
        self._earlier, self._long, self._recent = counted or PhraseCounts(), PhraseCounts(), _RecentCounts()
        self._lock = threading.Lock()  # The pad asks from two threads.
        self._unread: Counter[str] = Counter()
        self._recent_texts: Counter[str] = Counter()
        self._in_use: list[Counts] = [self._earlier] if self._earlier.words else []
        for text in texts:
            self.learn(text)

    def learn(self, text: str, times: int = 1) -> None:
        """`times` of -1 takes a text back. It is read at the next question, so many lines go in together."""
        with self._lock:
            self._unread[text] += times

    def _counts(self) -> list[Counts]:
        with self._lock:
            return self._read_new() if self._unread else self._in_use

    def _read_new(self) -> list[Counts]:
        unread = {text: times for text, times in self._unread.items() if text and times}
        self._unread.clear()
        self._recent_texts.update(unread)
        self._recent_texts = Counter({text: times for text, times in self._recent_texts.items() if times})
        if sum(map(len, self._recent_texts)) > SHORT_TEXT:
            texts = self._recent_texts.items()
            self._long = self._long.plus((read_words(text, self.spellings), times) for text, times in texts)
            self._recent, self._recent_texts = _RecentCounts(), Counter()
        else:
            for text, times in unread.items():
                self._recent.add(read_words(text, self.spellings), times)
        self._in_use = [counts for counts in (self._earlier, self._long) if len(counts.keys)]
        self._in_use += [self._recent] if self._recent_texts else []
        return self._in_use

    def is_empty(self) -> bool:
        return not sum(counts.total(()) for counts in self._counts())

    def knows(self, word: str) -> bool:
        return bool(sum(counts.uses_of((), [word])[0] for counts in self._counts()))

    def never_after(self, history: History, words: list[str]) -> list[str]:
        """Those of `words` that the user has not written after the last word."""
        context = sentence_so_far(history, 1)
        uses = sum((counts.uses_of(context, words) for counts in self._counts()), np.zeros(len(words)))
        return [word for word, used in zip(words, uses.tolist(), strict=True) if not used]

    def candidates(self, history: History, prefix: str, count: int) -> list[str]:
        return [
            word
            for counts in self._counts()
            for context in _contexts(history)
            for word in counts.commonest(context, prefix, count)
        ]

    def _blend(
        self, history: History, uses_in: Callable[[Counts, History], Array | int], probabilities: Array
    ) -> Array:
        """Each context's counts, with the probabilities so far as their Dirichlet prior."""
        parts = self._counts()
        for context in _contexts(history) if parts else ():
            if total := sum(counts.total(context) for counts in parts):
                strength = START_STRENGTH if context == ("",) else STRENGTHS[len(context)]
                uses = sum(uses_in(counts, context) for counts in parts)
                probabilities = (uses + strength * probabilities) / (total + strength)
        return probabilities

    def adjust(self, history: History, words: Sequence[str], probabilities: Array) -> Array:
        return self._blend(history, lambda counts, context: counts.uses_of(context, words), probabilities)

    def adjust_mass(self, history: History, prefix: str, mass: float) -> float:
        blended = self._blend(
            history, lambda counts, context: counts.total(context, prefix), np.array([mass])
        )
        return float(blended[0])

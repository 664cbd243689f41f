"""The personal layer: what the user has typed, laid over any other probabilities."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.text.tokenizer import bare, scan, tidy
from wordshell.models.predictor.layers import History, sentence_so_far

# How many of the user's own uses weigh as much as the corpus, after 0, 1, 2 and 3 words of context.
STRENGTHS = (1000, 8, 3, 2)
START_STRENGTH = 50


class Personal:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.followers: dict[History, Counter[str]] = defaultdict(Counter)
        self.totals: Counter[History] = Counter()
        self.spellings: dict[str, str] = {}
        for text in texts:
            self.learn(text)

    def learn(self, text: str, times: int = 1) -> None:
        """`times` of -1 takes a text back."""
        history: History = ("",)
        for word, start, end in scan(text):
            for context in self._contexts(history) if word else ():
                self.followers[context][word] += times
                self.totals[context] += times
                if not self.followers[context][word]:
                    del self.followers[context][word]
            if word and (history[-1] or not text[start:end].istitle()):
                self.spellings[word] = tidy(text[start:end])
            history = (*history[-3:], word)

    def _contexts(self, history: History) -> list[History]:
        longest = sentence_so_far(history, len(STRENGTHS) - 1)
        return [longest[len(longest) - length :] for length in range(len(longest) + 1)]

    def knows(self, word: str) -> bool:
        return word in self.followers[()]

    def candidates(self, history: History, prefix: str, count: int) -> list[str]:
        seen = (self.followers[context] for context in self._contexts(history) if self.totals[context])
        return [
            w
            for uses in seen
            for w in nlargest(count, (w for w in uses if w.startswith(prefix)), uses.__getitem__)
        ]

    def _blend(
        self, history: History, uses_in: Callable[[Counter[str]], list[int]], probabilities: Array
    ) -> Array:
        """Each context's counts, with the probabilities so far as their Dirichlet prior."""
        for context in self._contexts(history):
            if total := self.totals[context]:
                strength = START_STRENGTH if context == ("",) else STRENGTHS[len(context)]
                probabilities = (uses_in(self.followers[context]) + strength * probabilities) / (
                    total + strength
                )
        return probabilities

    def adjust(self, history: History, words: Sequence[str], probabilities: Array) -> Array:
        return self._blend(history, lambda uses: [uses[word] for word in words], probabilities)

    def adjust_mass(self, history: History, prefix: str, mass: float) -> float:
        def uses_in(uses: Counter[str]) -> list[int]:
            return [sum(count for word, count in uses.items() if word.startswith(prefix))]

        return float(self._blend(history, uses_in, np.array([mass]))[0])


def without_word(text: str, word: str) -> str:
    """A line break takes its place, so that its neighbours do not become a phrase."""
    for token in reversed([token for token in scan(text) if word in (token.word, bare(token.word))]):
        text = f"{text[: token.start].rstrip()}\n{text[token.end :].lstrip()}"
    return text.strip()

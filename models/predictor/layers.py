"""A source of next-word probabilities, spoken to in words so that sources with other vocabularies can mix."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.vocabulary import UNKNOWN, Vocabulary
from wordshell.models.predictor.ngram.model import Context, Ngrams

# The folded words before the cursor, with "" for each sentence's start. As a word, "" is a sentence's end.
# It ends with PAUSE if a comma or the like follows its last word.
History = tuple[str, ...]
PAUSE = ","
FEW_COMPLETIONS = 600


class Layer(Protocol):
    vocabulary: Vocabulary
    ngram_layer: "NgramLayer"  # itself, or the one that it adds to

    def candidates(self, history: History, prefix: str, count: int) -> list[str]:
        """The likeliest words that start with `prefix`."""

    def probabilities(self, history: History, words: Sequence[str]) -> Array:
        """Zero for an unknown word."""

    def mass(self, history: History, prefix: str) -> float:
        """The probability of all the words that start with `prefix`."""

    def unknown(self, history: History) -> float:
        """The probability of any one unknown word."""


def unpaused(history: History) -> History:
    return history[:-1] if history[-1] == PAUSE else history


def sentence_so_far(history: History, length: int) -> History:
    """The last `length` items at most, and nothing from before the sentence's start."""
    history = unpaused(history)
    recent = history[max(len(history) - length, 0) :]
    return recent[len(recent) - 1 - recent[::-1].index("") :] if "" in recent else recent


class NgramLayer:
    def __init__(self, ngrams: Ngrams) -> None:
        self.ngrams, self.vocabulary = ngrams, ngrams.vocabulary
        self.ngram_layer = self

    def context(self, history: History) -> Context:
        return tuple(map(self.vocabulary.id, sentence_so_far(history, self.ngrams.order - 1)))

    def candidates(self, history: History, prefix: str, count: int) -> list[str]:
        vocabulary = self.vocabulary
        context = self.context(history)
        start, stop = vocabulary.prefix_ranks(prefix) if prefix else (1, len(vocabulary))

        def allowed(ids: Array) -> Array:
            ranks = vocabulary.alphabet_rank[ids]
            return np.asarray((ranks >= start) & (ranks < stop))

        if stop - start <= max(FEW_COMPLETIONS, len(vocabulary) // 300):
            ids = vocabulary.alphabetical[start:stop].astype(np.int64)
            probabilities = self.ngrams.probabilities(context, ids)
            top = best(probabilities, count)
            ids = ids[top[probabilities[top] > 0]]
        else:
            ids = self.ngrams.likeliest(context, count, allowed)[0]
        return [vocabulary.words[id] for id in ids.tolist()]

    def probabilities(self, history: History, words: Sequence[str]) -> Array:
        ids = self.vocabulary.ids(words)
        return np.asarray(
            self.ngrams.probabilities(self.context(history), np.maximum(ids, 0)) * (ids != UNKNOWN)
        )

    def mass(self, history: History, prefix: str) -> float:
        ids = np.sort(self.vocabulary.starting_with(prefix)).astype(np.int64)
        return float(self.ngrams.probabilities(self.context(history), ids).sum())

    def unknown(self, history: History) -> float:
        return self.ngrams.unknown_probability(self.context(history))

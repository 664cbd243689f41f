"""Another tool's n-grams, which may tell `The` from `the` and count punctuation as words."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.text.tokenizer import words as words_in
from wordshell.corpora.vocabulary import UNKNOWN
from wordshell.models.predictor.layers import History, NgramLayer, sentence_so_far
from wordshell.models.predictor.ngram.model import Context

SPARE_CANDIDATES = 20  # for the punctuation and second spellings among the likeliest


class ImportedLayer(NgramLayer):
    def _spellings(self, word: str) -> Array:
        """The ids of a folded word, which are neighbours in alphabetical order."""
        vocabulary = self.vocabulary
        if (id := vocabulary.id(word)) == UNKNOWN:
            return np.zeros(0, np.int64)
        start = int(vocabulary.alphabet_rank[id])
        nearby = vocabulary.alphabetical[start : start + 16].astype(np.int64)
        return nearby[: bisect_right(nearby.tolist(), word, key=vocabulary.words.__getitem__)]

    def context(self, history: History) -> Context:
        """Each word in the spelling that is likeliest after those before it."""
        context: Context = ()
        for ids in map(self._spellings, sentence_so_far(history, self.ngrams.order)):
            context += (int(ids[self.ngrams.probabilities(context, ids).argmax()]) if len(ids) else UNKNOWN,)
        return context[len(context) >= self.ngrams.order :]

    def candidates(self, history: History, prefix: str, count: int) -> list[str]:
        found = super().candidates(history, prefix, count + SPARE_CANDIDATES)
        return [word for word in dict.fromkeys(found) if words_in(word)]

    def probabilities(self, history: History, words: Sequence[str]) -> Array:
        spellings = [self._spellings(word) for word in words]
        chances = self.ngrams.probabilities(
            self.context(history), np.concatenate([np.zeros(0, int), *spellings])
        )
        owners = np.repeat(np.arange(len(words)), [len(ids) for ids in spellings])
        return np.bincount(owners, chances, len(words)).astype(float)

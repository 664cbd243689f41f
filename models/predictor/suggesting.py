"""From typed text to suggested words."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.arrays import Array, best
from wordshell.corpora.tokens import scan
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.predictor.ngrams import Ngrams

FEW_COMPLETIONS = 600


@dataclass(frozen=True)
class Suggestion:
    word: str
    probability: float


def unfinished_word(text: str) -> str:
    last = [token for token in scan(text[-200:]) if token.word][-1:]
    return text[-200:][last[0].start :] if last and last[0].end == len(text[-200:]) else ""


class Predictor:
    def __init__(self, ngrams: Ngrams) -> None:
        self.ngrams = ngrams

    def suggest(self, text: str, count: int) -> list[Suggestion]:
        """Completions of the last word, or next words if `text` ends between words."""
        vocabulary, prefix = self.ngrams.vocabulary, unfinished_word(text)
        context = [BOUNDARY]
        for token in scan(text[: len(text) - len(prefix)][-300:]):
            context = [*context, vocabulary.id(token.word)] if token.word else [BOUNDARY]
        recent = tuple(context[max(len(context) - self.ngrams.order + 1, 0) :])
        start, stop = vocabulary.prefix_ranks(prefix.lower())

        def allowed(ids: Array) -> Array:
            ranks = vocabulary.alphabet_rank[ids]
            return np.asarray((ranks >= max(start, 1)) & (ranks < stop))

        if prefix and stop - start <= FEW_COMPLETIONS:
            ids = vocabulary.alphabetical[start:stop].astype(np.int64)
            probabilities = self.ngrams.probabilities(recent, ids)
            ids, probabilities = ids[top := best(probabilities, count)], probabilities[top]
        else:
            ids, probabilities = self.ngrams.likeliest(recent, count, allowed)
        return [
            Suggestion(vocabulary.spellings[id], p) for id, p in zip(ids, probabilities.tolist(), strict=True)
        ]

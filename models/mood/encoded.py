"""Mood from a meaning model's vectors, and the words that account for it."""

from functools import cached_property

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.models.mood.lexicons import NEUTRAL, Lexicon
from wordshell.models.mood.negation import negators
from wordshell.models.mood.scoring import NEUTRAL_WORDS, Mood, Rated

FITTED_USES = 400_000  # of words in each language, which bounds the time that `why` takes
PENALTY = 0.05  # about the squared weight of one use in a short message, so a lone use gets half its due
STEPS = 30


def word_leans(documents: Array, entries: Array, weights: Array, leans: Array, count: int) -> Array:
    """Ridge regression of documents' leans on their words, by preconditioned conjugate gradients.

    The first three arrays have an item for each use of a word, and there are `count` words.
    """

    def by_word(values: Array) -> Array:
        return np.bincount(entries, weights * values[documents], count)

    diagonal = np.bincount(entries, weights**2, count) + PENALTY
    found, residual = np.zeros(count), by_word(leans)
    direction = residual / diagonal
    size = residual @ direction
    for _ in range(STEPS):
        if size < 1e-12:
            break
        image = (
            by_word(np.bincount(documents, weights * direction[entries], len(leans))) + PENALTY * direction
        )
        step = size / (direction @ image)
        found += step * direction
        residual = residual - step * image
        size, previous = residual @ (residual / diagonal), size
        direction = residual / diagonal + size / previous * direction
    return found


class EncodedMood(Mood):
    """The encoder rates whole documents. Words get the ratings that best add up to those."""

    def __init__(self, corpus: Corpus, model: str, leans: Array) -> None:
        super().__init__(corpus, Lexicon("auto"))
        self.model, self._leans = model, leans
        self.has_list[:-1] = True

    @cached_property
    def _document_totals(self) -> tuple[Array, Array]:
        is_scored = self.has_list[self.corpus.languages.codes] & ~np.isnan(self._leans)
        return np.where(is_scored, NEUTRAL + self._leans, 0.0), is_scored.astype(float)

    def _rated(self, code: int) -> Rated:
        corpus, vocabulary = self.corpus, self.corpus.vocabulary
        is_rated = ~corpus.is_stop_or_ignored
        is_rated[[id for word in negators(self.languages[code]) if (id := vocabulary.id(word)) > 0]] = True
        is_rated[0] = False
        chosen = (corpus.languages.codes == code) & (self._document_totals[1] > 0)
        places = np.flatnonzero(is_rated[corpus.tokens] & corpus.token_mask(chosen))
        sizes = np.diff(places.searchsorted(corpus.starts))
        documents, ids = np.repeat(np.arange(len(corpus)), sizes), corpus.tokens[places]

        is_fitted = np.random.default_rng(0).random(len(corpus)) * len(places) < FITTED_USES
        fitted = is_fitted[documents]
        weights = 1 / (sizes[documents[fitted]] + NEUTRAL_WORDS)
        leans = word_leans(documents[fitted], ids[fitted], weights, self._leans, len(vocabulary))
        is_used = np.bincount(ids, minlength=len(vocabulary)) > 0
        used = np.flatnonzero(is_used)
        names = [vocabulary.spellings[id] for id in used.tolist()]
        return Rated(names, NEUTRAL + leans[used], documents, (np.cumsum(is_used) - 1)[ids], used)

    def coverage(self, mask: Array) -> float:
        """The encoder reads every word."""
        lengths = self.corpus.lengths[mask]
        return float(lengths @ self._document_totals[1][mask] / max(lengths.sum(), 1))

"""Ways to rank documents for a query, and their fusion.

A ranker proposes candidates cheaply and scores any documents. Every ranker scores all the candidates, so
none has to read the whole corpus.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from wordshell.corpora.compute.arrays import Array, best, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.models.reading.conversations import passages_around
from wordshell.models.vectors.space import Vectors, unit

K1, B = 1.2, 0.75  # BM25's usual constants (Robertson and Zaragoza 2009)
CANDIDATES = 300  # from each ranker
NEAR_WORDS = 30  # whose documents are the vectors' candidates
CONTEXT_MESSAGES = 3  # on each side
CENTRE_ENTRIES = 10_000  # the commonest, which are nearly all of the text
# Chosen on the even documents of the two sets in benchmarks/answers_find.py.
VECTOR_WEIGHT = 0.5
LEAST_COSINE = 0.3  # below which a document counts as unrelated


class Ranker(Protocol):
    name: str
    weight: float

    def candidates(self, mask: Array, count: int) -> Array:
        """Up to `count` of the masked documents that may score well."""

    def scores(self, documents: Array) -> Array:
        """From 0, for a document that has nothing to do with the query, to 1."""


def bm25(corpus: Corpus, uses: Sequence[Array], weights: Sequence[float]) -> Array:
    """Every document's score, given each term's token positions and weight."""
    scores, mean_length = np.zeros(len(corpus)), max(corpus.words / len(corpus), 1)
    for positions, weight in zip(uses, weights, strict=True):
        documents, counts = np.unique(corpus.documents_at(positions), return_counts=True)
        idf = np.log1p((len(corpus) - len(documents) + 0.5) / (len(documents) + 0.5))
        damping = K1 * (1 - B + B * corpus.lengths[documents] / mean_length)
        scores[documents] += weight * idf * counts * (K1 + 1) / (counts + damping)
    return scores


def relatedness(cosines: Array) -> Array:
    return np.asarray(np.clip((cosines - LEAST_COSINE) / (1 - LEAST_COSINE), 0, 1))


def _best_of(scores: Array, mask: Array, count: int) -> Array:
    scored = np.flatnonzero((scores > 0) & mask)
    return scored[best(scores[scored], count)]


class WordRanker:
    """BM25, as a share of the best score in the corpus."""

    name = "words"

    def __init__(self, corpus: Corpus, uses: Sequence[Array], weight: float = 1.0) -> None:
        self.weight = weight
        self._scores = bm25(corpus, uses, [1.0] * len(uses))

    def candidates(self, mask: Array, count: int) -> Array:
        return _best_of(self._scores, mask, count)

    def scores(self, documents: Array) -> Array:
        return np.asarray(self._scores[documents] / (self._scores.max() or 1))


class TextVectors:
    """A text's vector: the idf-weighted sum of its words' vectors, less what all text has in common."""

    def __init__(self, vectors: Vectors, corpus: Corpus) -> None:
        self.vectors, self.corpus = vectors, corpus
        counts = np.maximum(vectors.vocabulary.counts, 1)
        # Uses stand in for documents, which would take a pass over the corpus to count.
        idf = np.log1p(max(len(corpus), corpus.words / 100) / counts)
        self.weights = np.where(vectors.bundle.arrays["is_stop_word"], 0, idf).astype(np.float32)
        mass = (self.weights * counts)[:CENTRE_ENTRIES].astype(np.float32)
        self.centre = mass @ vectors.units[:CENTRE_ENTRIES] / max(mass.sum(), 1)

    def of_words(self, ids: Array) -> Array:
        """A unit vector, or zeros if none of the words has one."""
        entries = self.vectors.bundle.arrays["entry_of_word"][ids]
        entries, counts = np.unique(entries[entries >= 0], return_counts=True)
        weights = self.weights[entries] * np.sqrt(counts, dtype=np.float32)
        return unit(weights @ self.vectors.units[entries] - weights.sum() * self.centre)

    def of_document(self, document: int) -> Array:
        return self.of_words(self.corpus.tokens[slice(*self.corpus.starts[document : document + 2])])

    def of_passage(self, documents: Array) -> Array:
        starts = self.corpus.starts
        return self.of_words(self.corpus.tokens[ranges(starts[documents], starts[documents + 1])])


class VectorRanker:
    """The cosine of the query's vector and the document's."""

    name = "vectors"

    def __init__(self, texts: TextVectors, ids: Array, weight: float = 1.0) -> None:
        self.weight = VECTOR_WEIGHT * weight
        self._texts, self._query = texts, texts.of_words(ids)

    def candidates(self, mask: Array, count: int) -> Array:
        """Documents rich in the words nearest to the query."""
        vectors = self._texts.vectors
        cosines = vectors.units[: vectors.reliable] @ self._query - self._texts.centre @ self._query
        is_near = (cosines > 0) & (self._texts.weights[: len(cosines)] > 0)
        near = best(np.where(is_near, cosines, -np.inf), NEAR_WORDS)
        uses = [vectors.uses_of(entry) for entry in near.tolist()]
        return _best_of(bm25(self._texts.corpus, uses, (cosines[near] ** 2).tolist()), mask, count)

    def _vectors(self, documents: Array) -> list[Array]:
        return [self._texts.of_document(document) for document in documents.tolist()]

    def scores(self, documents: Array) -> Array:
        return relatedness(np.array(self._vectors(documents)) @ self._query)


class ContextRanker(VectorRanker):
    """As `VectorRanker`, for the talk around a message: one line of a chat seldom says what it is about."""

    name = "context"

    def candidates(self, mask: Array, count: int) -> Array:
        """None of its own, since a hit should itself have to do with the query."""
        return np.empty(0, np.int64)

    def _vectors(self, documents: Array) -> list[Array]:
        passages = passages_around(self._texts.corpus, documents, CONTEXT_MESSAGES)
        return list(map(self._texts.of_passage, passages))


def fused(rankers: Sequence[Ranker], mask: Array, count: int) -> tuple[Array, Array]:
    """The best `count` masked documents and their scores: the weighted mean of the rankers' scores."""
    proposed = [ranker.candidates(mask, max(count, CANDIDATES)) for ranker in rankers]
    return ranked(rankers, np.unique(np.concatenate(proposed)), count)


def ranked(rankers: Sequence[Ranker], documents: Array, count: int) -> tuple[Array, Array]:
    if not len(documents):
        return documents, np.empty(0)
    weights = [ranker.weight for ranker in rankers]
    scores = np.average([ranker.scores(documents) for ranker in rankers], axis=0, weights=weights)
    order = best(np.where(scores > 0, scores, -np.inf), count)
    return documents[order], scores[order]

"""Topics from a pretrained encoder's vectors: one topic to a document, in whatever language."""

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array, offsets_of
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.models.meaning.model import Meaning
from wordshell.models.topics.fitting import kmeans
from wordshell.models.topics.fitting.chatter import pasted_code
from wordshell.models.topics.fitting.units import TrainingData, columns_of, topic_tokens, unit_of_documents

FEWEST_DOCUMENTS = 50  # fewer are better described as mixtures
SAMPLE_DOCUMENTS = 40_000
SHARD_DOCUMENTS = 8192
LANGUAGE_PRIOR = 20  # documents: the mean of a rarer language is mostly that of the corpus
WORD_PRIOR = 2  # documents: a rare word's vector is shrunk towards zero
WORDLESS = 0.01  # the words that a document counts as if it has no topic word, so that it has a topic
OWN_LANGUAGE = 0.8  # of a word's uses


def is_suited(topic_method: str | None, data: TrainingData) -> bool:
    return topic_method is None and len(data.documents) >= FEWEST_DOCUMENTS


class Space:
    """Documents as points that are close if their subjects are. It is learned from a sample."""

    def __init__(self, corpus: Corpus, meaning: Meaning, data: TrainingData, most: int, seed: int) -> None:
        self._corpus, self._meaning = corpus, meaning
        self._column_of, self._columns = columns_of(corpus, data.vocabulary), len(data.vocabulary)
        self._units = unit_of_documents(corpus, data.unit)
        self._languages = corpus.languages.codes.astype(np.int64) + 1  # 0 is unknown
        self.sample = self._sampled(data.documents, most, seed)
        self.sampled = data.sampled * min(1.0, most / len(data.documents))
        vectors = meaning.vectors(self.sample)
        self._language_means = self._means(vectors, self._languages[self.sample])
        encoded = self._centred(vectors, self.sample)
        # A word's vector is the mean of its documents'. That gives one to names and jargon that the
        # encoder never met, and puts the words of all languages in one space.
        present = self.counts(self.sample).sign()
        spread = present.sum(axis=0)[:, None]
        means = present.T @ encoded / (spread + WORD_PRIOR)
        # A mean is long if the word keeps to one subject. On titles, that weighs words better than idf.
        self._word_vectors = means * np.linalg.norm(means, axis=1, keepdims=True) * (spread > 1)
        self.sample_points = self._points(encoded, self.sample)

    def _sampled(self, documents: Array, most: int, seed: int) -> Array:
        """Whole conversations, as far as they fit."""
        draws = np.random.default_rng([seed, 1]).random(len(self._units))[self._units[documents]]
        return np.sort(documents[np.argsort(draws, kind="stable")[:most]])

    def _means(self, vectors: Array, languages: Array) -> Array:
        count = len(self._corpus.languages.values) + 1
        sums = kmeans.sums(vectors, languages, count) + LANGUAGE_PRIOR * vectors.mean(axis=0)
        sizes = np.bincount(languages, minlength=count) + LANGUAGE_PRIOR
        return np.asarray(sums / sizes[:, None], np.float32)

    def _centred(self, vectors: Array, documents: Array) -> Array:
        return kmeans.unit_rows(vectors - self._language_means[self._languages[documents]])

    def counts(self, documents: Array) -> sparse.csr_array:
        """(documents, topic words)"""
        words, starts = topic_tokens(self._corpus, documents, self._column_of)
        shape = len(documents), self._columns
        counts = sparse.csr_array((np.ones(len(words), np.float32), words, starts), shape)
        counts.sum_duplicates()
        return counts

    def _points(self, encoded: Array, documents: Array) -> Array:
        present = self.counts(documents).sign()
        points = kmeans.unit_rows(encoded + kmeans.unit_rows(present @ self._word_vectors))
        _, units, sizes = np.unique(self._units[documents], return_inverse=True, return_counts=True)
        if len(sizes) == len(documents):
            return points
        # The fewer topic words a message has, the more it goes by its conversation.
        words = np.diff(present.indptr).astype(np.float32) + WORDLESS
        points *= (words / (words + 1))[:, None]
        context = kmeans.sums(points, units, len(sizes)) / sizes[:, None].astype(np.float32)
        return kmeans.unit_rows(points + context[units])

    def points(self, documents: Array) -> Array:
        return self._points(self._centred(self._meaning.vectors(documents), documents), documents)


def _word_languages(corpus: Corpus, space: Space) -> Array:
    """The language that each topic word belongs to, or -1 if several share it."""
    languages = corpus.languages.codes[space.sample].astype(np.int64) + 1
    members = kmeans.membership(languages, len(corpus.languages.values) + 1)
    uses = (members @ space.counts(space.sample)).toarray()[1:]
    is_own = uses.max(axis=0) > OWN_LANGUAGE * uses.sum(axis=0)
    return np.where(is_own, uses.argmax(axis=0), -1).astype(np.int16)


def fit(corpus: Corpus, space: Space, topics: int, seed: int, work: Work) -> dict[str, Array]:
    """The arrays of a topic model, with the largest topic first. `topic_words` is not yet smoothed."""
    centres = kmeans.centres(space.sample_points, topics, seed)
    is_prose = ~pasted_code(corpus)
    work.stage("placing documents", 0.75, 0.97)

    def place(first: int) -> tuple[Array, Array, sparse.csr_array]:
        documents = np.arange(first, min(first + SHARD_DOCUMENTS, len(corpus)))
        nearest = (space.points(documents) @ centres.T).argmax(axis=1)
        counts, prose = space.counts(documents), np.flatnonzero(is_prose[documents])
        return nearest, counts.sum(axis=1), kmeans.membership(nearest[prose], topics) @ counts[prose]

    shards = work.in_place_with_progress(place, range(0, len(corpus), SHARD_DOCUMENTS))
    nearest, lengths, words = zip(*shards, strict=True)
    topic_words = sum(words[1:], words[0]).toarray()
    order = np.argsort(-topic_words.sum(axis=1), kind="stable")
    arrays = {
        "topic_words": topic_words[order],
        "centres": centres[order],
        "document_starts": offsets_of(np.ones(len(corpus), np.int64)),
        "document_topics": np.argsort(order)[np.concatenate(nearest)].astype(np.uint16),
        "document_weights": np.maximum(np.concatenate(lengths), WORDLESS).astype(np.float32),
    }
    if len(corpus.languages.values) > 1:
        arrays["word_languages"] = _word_languages(corpus, space)
    return arrays

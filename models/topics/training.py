"""Corpus in, topic model out."""

from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from wordshell.corpora.arrays import Array, offsets_of, split_evenly
from wordshell.corpora.bundles import Bundle
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.work import Work
from wordshell.models.settings import TopicSettings
from wordshell.models.topics import lda
from wordshell.models.topics.units import (
    Bags,
    bags_of,
    columns_of,
    default_unit,
    topic_tokens,
    topic_vocabulary,
    unit_of_documents,
)

MOST_DEFAULT_TOPICS = 40
# Fitting keeps four bytes per topic for every word of its sample.
SAMPLE_CELLS = 160_000_000
LEAST_SHARE = 0.03


@dataclass
class Material:
    vocabulary: Array
    names: Array
    unit: str
    units: Array  # of each document
    bags: Bags
    sampled: float  # the share of units in `bags`


def gather_material(corpus: Corpus, settings: TopicSettings, most_words: int) -> Material:
    vocabulary, names = topic_vocabulary(corpus)
    unit = settings.unit or default_unit(corpus)
    units = unit_of_documents(corpus, unit)
    sampled = min(1.0, most_words / max(int(corpus.vocabulary.counts[vocabulary].sum()), 1))
    draws = np.random.default_rng(settings.seed).random(len(corpus))
    documents = np.flatnonzero((draws - draws.min())[units] <= sampled)
    bags = bags_of(corpus, documents, units, vocabulary)
    if len(bags) < 2 or len(vocabulary) < 2:
        raise UserError("Too little text for topics: they need several documents with more than stop words.")
    return Material(vocabulary, names, unit, units, bags, sampled)


def _document_topics(corpus: Corpus, vocabulary: Array, word_topics: Array, work: Work) -> dict[str, Array]:
    """Each document's words by topic, as sparse rows, so that any selection can be summed."""
    infer, column_of = lda.Inference(word_topics), columns_of(corpus, vocabulary)

    def sparse_rows(shard: tuple[int, int]) -> tuple[Array, Array, Array]:
        words, starts = topic_tokens(corpus, np.arange(*shard), column_of)
        counts = infer(Bags(starts, words, np.ones(len(words), np.float32), len(vocabulary)))
        totals = counts.sum(axis=1, keepdims=True)
        counts[counts < np.minimum(LEAST_SHARE * totals, counts.max(axis=1, keepdims=True))] = 0
        counts *= totals / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
        rows, topics = np.nonzero(counts)
        return np.bincount(rows, minlength=len(counts)), topics.astype(np.uint16), counts[rows, topics]

    shards = work.in_place_with_progress(sparse_rows, split_evenly(corpus.starts, 1 << 17))
    sizes, topics, weights = map(np.concatenate, zip(*shards, strict=True))
    return {"document_starts": offsets_of(sizes), "document_topics": topics, "document_weights": weights}


def train(corpus: Corpus, settings: TopicSettings, work: Work) -> Bundle:
    work.stage("pooling documents", 0.0, 0.1)
    asked = settings.topics if isinstance(settings.topics, int) else None
    material = gather_material(corpus, settings, SAMPLE_CELLS // max(asked or 0, MOST_DEFAULT_TOPICS))
    bags = material.bags
    topics = asked or int(np.clip(min(bags.counts.sum() ** 0.26, len(bags) / 3), 2, MOST_DEFAULT_TOPICS))
    work.stage("fitting topics", 0.1, 0.75)
    with threadpool_limits(1):
        word_topics = lda.fit(bags, topics, settings.seed, work, work.advance).word_topics
        word_topics = word_topics[:, np.argsort(-word_topics.sum(axis=0), kind="stable")]
        work.stage("placing documents", 0.75, 0.97)
        arrays = _document_topics(corpus, material.vocabulary, word_topics, work)
    arrays |= {
        "vocabulary": material.vocabulary,
        "topic_words": np.ascontiguousarray(word_topics.T + np.float32(lda.BETA)),
        "totals": np.bincount(arrays["document_topics"], arrays["document_weights"], topics),
    }
    chosen: dict[str, object] = {"topics": topics, "unit": material.unit, "words": len(material.vocabulary)}
    if material.sampled < 1:
        chosen["fitted_on"] = f"a {material.sampled:.0%} sample"
    names = [corpus.vocabulary.spellings[id] for id in material.names.tolist()]
    return Bundle(arrays, {"chosen": chosen, "names_left_out": names})

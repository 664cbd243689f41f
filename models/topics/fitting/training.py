"""Corpus in, topic model out."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from threadpoolctl import threadpool_limits

from wordshell.corpora.compute.arrays import Array, offsets_of, split_evenly
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.meaning.model import Meaning
from wordshell.models.topics.fitting import by_meaning, lda, short_posts
from wordshell.models.topics.fitting.distances import time_buckets_of, topic_distances, topic_positions
from wordshell.models.topics.fitting.units import (
    Bags,
    TrainingData,
    columns_of,
    topic_tokens,
    training_data,
    unit_of_documents,
)
from wordshell.models.topics.settings import SWEEP_SHARE, TopicDetails, TopicMeta, TopicSettings

MOST_DEFAULT_TOPICS = 56
# Fitting keeps four bytes per topic for every word of its sample.
SAMPLE_CELLS = 200_000_000
LEAST_SHARE = 0.03


def document_topics(corpus: Corpus, vocabulary: Array, word_topics: Array, work: Work) -> dict[str, Array]:
    """Each document's words by topic, as sparse rows, so that any selection can be summed."""
    infer = lda.Inference(word_topics)
    column_of = columns_of(corpus, vocabulary)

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


def _usage(arrays: dict[str, Array], groups: Array) -> sparse.csr_array:
    """Words by (group, topic), given each document's group."""
    rows = np.repeat(groups, np.diff(arrays["document_starts"]))
    shape = int(groups.max()) + 1, len(arrays["topic_words"])
    return sparse.csr_array(
        (arrays["document_weights"], (rows, arrays["document_topics"])), shape, np.float64
    )


def _tree_arrays(corpus: Corpus, arrays: dict[str, Array], tree: str, unit: str) -> dict[str, Array]:
    words = arrays["topic_words"]
    distances = topic_distances(words, _usage(arrays, time_buckets_of(corpus)).T.toarray())
    if tree == "published":
        merges = linkage(squareform(distances, checks=False), "average")
    elif "centres" in arrays:
        merges = linkage(arrays["centres"], "ward")
    else:
        merges = linkage(topic_positions(words, _usage(arrays, unit_of_documents(corpus, unit))), "ward")
    return {"distances": distances, "merges": merges}


def _fit_to_words(
    corpus: Corpus, data: TrainingData, method: str, topics: int, seed: int, work: Work
) -> dict[str, Array]:
    if method == "kmeans":
        word_topics = short_posts.fit(data.bags, topics, seed)
    else:
        word_topics = lda.fit(data.bags, topics, seed, work, work.advance).word_topics
    word_topics = word_topics[:, np.argsort(-word_topics.sum(axis=0), kind="stable")]
    work.stage("placing documents", 0.75, 0.97)
    return {"topic_words": word_topics.T, **document_topics(corpus, data.vocabulary, word_topics, work)}


def train(corpus: Corpus, settings: TopicSettings, work: Work, meaning: Meaning | None = None) -> Bundle:
    start = SWEEP_SHARE if settings.swept else 0.0
    work.stage("pooling documents", start, start + 0.1)
    asked = settings.topics if isinstance(settings.topics, int) else settings.swept
    data = training_data(corpus, settings, SAMPLE_CELLS // max(asked or 0, MOST_DEFAULT_TOPICS))
    corpus.release()
    bags = data.bags
    if not by_meaning.is_suited(settings.topic_method, data):
        meaning = None
    # Fitted to words, each language needs its own topics for the same subjects.
    languages = 1 if meaning is not None else max(len(corpus.languages.values), 1)
    suited = bags.counts.sum() ** 0.29 * languages**0.25
    topics = asked or int(np.clip(min(suited, len(bags) / 8), 2, MOST_DEFAULT_TOPICS))
    method = "meaning" if meaning is not None else settings.topic_method or short_posts.suited_method(bags)
    chosen = TopicDetails(topics=topics, unit=data.unit, method=method, words=len(data.vocabulary))
    work.stage("fitting topics", start + 0.1, 0.75)
    with threadpool_limits(1):
        if meaning is not None:
            space = by_meaning.Space(corpus, meaning, data, by_meaning.SAMPLE_DOCUMENTS, settings.seed)
            arrays, sampled = by_meaning.fit(corpus, space, topics, settings.seed, work), space.sampled
            chosen["encoder"] = meaning.name
        else:
            arrays, sampled = _fit_to_words(corpus, data, method, topics, settings.seed, work), data.sampled
    arrays |= {
        "vocabulary": data.vocabulary,
        "topic_words": np.ascontiguousarray(arrays["topic_words"] + np.float32(lda.BETA)),
        "totals": np.bincount(arrays["document_topics"], arrays["document_weights"], topics),
    }
    arrays |= _tree_arrays(corpus, arrays, settings.tree, data.unit)
    if sampled < 1:
        chosen["fitted_on"] = sampled
    names = [corpus.vocabulary.spellings[id] for id in data.names.tolist()]
    return Bundle(arrays, TopicMeta(chosen=chosen, names_left_out=names))

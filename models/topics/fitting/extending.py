"""Topics carried over to a corpus that has grown. They keep their words and numbers."""

from dataclasses import replace
from typing import cast

import numpy as np
from threadpoolctl import threadpool_limits

from wordshell.corpora.compute.arrays import Array, offsets_of
from wordshell.corpora.compute.work import Work
from wordshell.corpora.growth import Growth
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.meaning.model import Meaning
from wordshell.models.topics.fitting import by_meaning, lda
from wordshell.models.topics.fitting.training import document_topics
from wordshell.models.topics.fitting.units import training_data
from wordshell.models.topics.settings import TopicMeta, TopicSettings


def _placed_by_meaning(
    earlier: Bundle, growth: Growth, vocabulary: Array, meaning: Meaning
) -> dict[str, Array]:
    """The space is learned again from a like sample, so the earlier centres hold in it."""
    corpus, meta, new = growth.after, cast(TopicMeta, earlier.meta), growth.new_documents
    settings = replace(TopicSettings(**meta["settings"]), unit=meta["chosen"]["unit"])
    data = replace(training_data(corpus, settings, corpus.words), vocabulary=vocabulary)
    space = by_meaning.Space(corpus, meaning, data, by_meaning.SAMPLE_DOCUMENTS, settings.seed)
    shards = np.array_split(new, len(new) // by_meaning.SHARD_DOCUMENTS + 1)
    nearest = [(space.points(shard) @ earlier.arrays["centres"].T).argmax(axis=1) for shard in shards]
    return {
        "document_starts": np.arange(len(new) + 1),
        "document_topics": np.concatenate(nearest),
        "document_weights": np.maximum(space.counts(new).sum(axis=1), by_meaning.WORDLESS),
    }


def _interleaved(old: Array, new: Array, is_new: Array) -> Array:
    joined = np.empty(len(is_new), old.dtype)
    joined[~is_new], joined[is_new] = old, new
    return joined


def extend(earlier: Bundle, growth: Growth, work: Work, meaning: Meaning | None = None) -> Bundle | None:
    """None if the topics were fitted to meaning and that is gone."""
    work.stage("placing documents", 0.0, 1.0)
    old = earlier.arrays
    vocabulary = growth.word_ids[old["vocabulary"]].astype(old["vocabulary"].dtype)
    if "centres" not in old:
        word_topics = np.maximum(old["topic_words"].T - np.float32(lda.BETA), 0)
        new = document_topics(growth.excerpt(growth.new_documents, work), vocabulary, word_topics, work)
    elif meaning and cast(TopicMeta, earlier.meta)["settings"]["encoder_identity"].startswith(
        meaning.identity
    ):
        with threadpool_limits(1):
            new = _placed_by_meaning(earlier, growth, vocabulary, meaning)
    else:
        return None
    sizes = _interleaved(np.diff(old["document_starts"]), np.diff(new["document_starts"]), growth.is_new)
    is_new_entry = np.repeat(growth.is_new, sizes)
    arrays = {
        "vocabulary": vocabulary,
        "document_starts": offsets_of(sizes),
        "document_topics": _interleaved(old["document_topics"], new["document_topics"], is_new_entry),
        "document_weights": _interleaved(old["document_weights"], new["document_weights"], is_new_entry),
        "totals": old["totals"]
        + np.bincount(new["document_topics"], new["document_weights"], len(old["totals"])),
    }
    return Bundle(old | arrays, earlier.meta)

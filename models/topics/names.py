"""Users' names for topics and clusters. Each is kept with its words, so that it survives retraining."""

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.store.notes import TopicNames
from wordshell.corpora.vocabulary import Vocabulary
from wordshell.models.topics.model import Topics

REMEMBERED_WORDS = 40
LEAST_OVERLAP = 0.35
CLUSTER = "cluster\t"  # starts the key of a cluster's name in the notes; no name holds a tab


def anchor_of(model: Topics, probabilities: Array) -> dict[str, float]:
    """`probabilities` is p(word) in one topic or cluster."""
    columns = best(probabilities, REMEMBERED_WORDS)
    words = model.corpus.vocabulary.words
    return {words[model.vocabulary[column]]: float(probabilities[column]) for column in columns}


def topic_and_cluster_names(stored: TopicNames) -> tuple[TopicNames, TopicNames]:
    topics = {key: anchor for key, anchor in stored.items() if not key.startswith(CLUSTER)}
    return topics, {key.removeprefix(CLUSTER): anchor for key, anchor in stored.items() if key not in topics}


def place_names(model: Topics, probabilities: Array, anchors: TopicNames) -> tuple[dict[int, str], list[str]]:
    """Names by row of `probabilities`, the surest matches first, and the names that fit none."""
    column_of = {id: column for column, id in enumerate(model.vocabulary.tolist())} if anchors else {}
    overlaps = []
    for name, anchor in anchors.items():
        known = {
            column_of[id]: p
            for word, p in anchor.items()
            if (id := model.corpus.vocabulary.id(word)) in column_of
        }
        shared = np.minimum(probabilities[:, list(known)], list(known.values())).sum(axis=1)
        overlaps += [
            (overlap, name, topic) for topic, overlap in enumerate((shared / sum(anchor.values())).tolist())
        ]
    placed: dict[int, str] = {}
    for overlap, name, topic in sorted(overlaps, reverse=True):
        if overlap >= LEAST_OVERLAP and topic not in placed and name not in placed.values():
            placed[topic] = name
    return placed, [name for name in anchors if name not in placed.values()]


def names_within(vocabulary: Vocabulary, anchors: TopicNames) -> TopicNames:
    """The names as a corpus with these words may keep them: without words or topics of text that it lacks."""
    kept = {}
    for name, anchor in anchors.items():
        known = {word: probability for word, probability in anchor.items() if word in vocabulary}
        if 2 * sum(known.values()) > sum(anchor.values()):
            kept[name] = known
    return kept

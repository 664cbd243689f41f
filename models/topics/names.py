"""Names that users give to topics. A name is kept with its topic's words, so that it survives retraining."""

import numpy as np

from wordshell.corpora.compute.arrays import best
from wordshell.corpora.store.notes import TopicNames
from wordshell.corpora.vocabulary import Vocabulary
from wordshell.models.topics.model import Topics

REMEMBERED_WORDS = 40
LEAST_OVERLAP = 0.35


def anchor_of(model: Topics, topic: int) -> dict[str, float]:
    columns = best(model.probabilities[topic], REMEMBERED_WORDS)
    words = model.corpus.vocabulary.words
    return {words[model.vocabulary[column]]: float(model.probabilities[topic, column]) for column in columns}


def place_names(model: Topics, anchors: TopicNames) -> tuple[dict[int, str], list[str]]:
    """Names by topic, the surest matches first, and the names that fit no topic."""
    column_of = {id: column for column, id in enumerate(model.vocabulary.tolist())} if anchors else {}
    overlaps = []
    for name, anchor in anchors.items():
        known = {
            column_of[id]: p
            for word, p in anchor.items()
            if (id := model.corpus.vocabulary.id(word)) in column_of
        }
        shared = np.minimum(model.probabilities[:, list(known)], list(known.values())).sum(axis=1)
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

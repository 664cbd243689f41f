"""Topics as users know them: numbered from 1, named and clustered."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.opened import OpenCorpus
from wordshell.models.registry import TOPICS
from wordshell.models.topics.clusters import clusters_of
from wordshell.models.topics.names import place_names
from wordshell.models.warnings import Caveat, NameUnplaced

CLUSTER_LABEL_WORDS, CLUSTER_LABEL_TOPICS = 4, 5


@dataclass(frozen=True)
class TopicLabel:
    topic: int
    cluster: int
    name: str  # that the user gave it, or empty
    words: str

    @property
    def label(self) -> str:
        return self.name or self.words


class LabelledTopics:
    """A topic model with the user's names and its clusters. Its methods number topics from 0."""

    def __init__(self, opened: OpenCorpus, clusters: int | None = None, mask: Array | None = None) -> None:
        self.model = opened.model(TOPICS)
        self.names, unplaced = place_names(self.model, opened.stored.notes().topic_names)
        # Labels come from here, so that those of a selection give away no word from outside it.
        self.wording = self.model if mask is None else self.model.within(mask)
        self.warnings: list[Caveat] = list(map(NameUnplaced, unplaced))
        self.merges = self.model.bundle.arrays["merges"]
        self.clusters = clusters_of(self.merges, clusters)

    def label(self, topic: int) -> TopicLabel:
        return TopicLabel(
            topic + 1, int(self.clusters[topic]) + 1, self.names.get(topic, ""), self.wording.label(topic)
        )

    def _cluster_label(self, cluster: int) -> str:
        members = np.flatnonzero(self.clusters == cluster).tolist()
        words_each = ceil(CLUSTER_LABEL_WORDS / len(members))
        words = []
        for topic in members[:CLUSTER_LABEL_TOPICS]:
            words += [self.names[topic]] if topic in self.names else self.wording.top_words(topic, words_each)
        return ", ".join(dict.fromkeys(words))

    @cached_property
    def cluster_labels(self) -> list[str]:
        return [self._cluster_label(cluster) for cluster in range(self.clusters.max() + 1)]

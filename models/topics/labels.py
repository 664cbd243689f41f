"""Topics as users know them: numbered from 1, named and clustered."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.metadata import model_meta
from wordshell.models.opened import OpenCorpus
from wordshell.models.registry import MEANING, TOPICS
from wordshell.models.topics.clusters import clusters_of
from wordshell.models.topics.names import CLUSTER, anchor_of, place_names, topic_and_cluster_names
from wordshell.models.topics.settings import BUILT_IN
from wordshell.models.warnings import Caveat, FittedBeforeAdd, NameUnplaced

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


@dataclass(frozen=True)
class TopicModelName:
    model: str  # a pretrained model, or "built-in"


class LabelledTopics:
    """A topic model with the user's names and its clusters. Its methods number topics from 0."""

    def __init__(self, opened: OpenCorpus, clusters: int | None = None, mask: Array | None = None) -> None:
        self.model = opened.model(TOPICS)
        self._stored = opened.stored
        self.merges = self.model.bundle.arrays["merges"]
        self.clusters = clusters_of(self.merges, clusters, self.model.overall_shares)
        of_topics, of_clusters = topic_and_cluster_names(opened.stored.notes().topic_names)
        self.names, unplaced = place_names(self.model, self.model.probabilities, of_topics)
        self.cluster_names, homeless = place_names(self.model, self._cluster_probabilities, of_clusters)
        # Labels come from here, so that those of a selection give away no word from outside it.
        self.wording = self.model if mask is None else self.model.within(mask)
        self.warnings: list[Caveat] = list(map(NameUnplaced, unplaced + homeless))
        if self.model.name != BUILT_IN and (meaning := opened.ready_model(MEANING)):
            self.warnings += meaning.caveats
        if unseen := model_meta(self.model.bundle).get("unseen"):
            self.warnings.append(FittedBeforeAdd("topics", unseen["documents"]))

    @cached_property
    def _cluster_probabilities(self) -> Array:
        """p(word | cluster), as (clusters, columns)."""
        counts = np.zeros((self.clusters.max() + 1, self.model.counts.shape[1]), np.float32)
        for cluster, own in zip(self.clusters, self.model.counts, strict=True):
            counts[cluster] += own
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))

    def _rename(self, prefix: str, old: str, new: str, probabilities: Array) -> None:
        with self._stored.editing_notes() as notes:
            notes.topic_names.pop(prefix + old, None)
            if name := " ".join(new.split()):
                notes.topic_names[prefix + name] = anchor_of(self.model, probabilities)

    def store_name(self, topic: int, name: str) -> None:
        self._rename("", self.names.get(topic, ""), name, self.model.probabilities[topic])

    def store_cluster_name(self, topic: int, name: str) -> None:
        """For the cluster that holds this topic."""
        cluster = int(self.clusters[topic])
        self._rename(CLUSTER, self.cluster_names.get(cluster, ""), name, self._cluster_probabilities[cluster])

    def label(self, topic: int) -> TopicLabel:
        return TopicLabel(
            topic + 1, int(self.clusters[topic]) + 1, self.names.get(topic, ""), self.wording.label(topic)
        )

    def _cluster_label(self, cluster: int) -> str:
        if cluster in self.cluster_names:
            return self.cluster_names[cluster]
        members = np.flatnonzero(self.clusters == cluster).tolist()
        words_each = ceil(CLUSTER_LABEL_WORDS / len(members))
        words = []
        for topic in members[:CLUSTER_LABEL_TOPICS]:
            words += [self.names[topic]] if topic in self.names else self.wording.top_words(topic, words_each)
        return ", ".join(dict.fromkeys(words))

    @cached_property
    def cluster_labels(self) -> list[str]:
        return [self._cluster_label(cluster) for cluster in range(self.clusters.max() + 1)]

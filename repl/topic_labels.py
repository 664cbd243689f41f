"""Topics as users know them: numbered from 1, named and clustered."""

from functools import cached_property

import numpy as np

from wordshell.models.topics.clusters import clusters_of
from wordshell.models.topics.model import Topics
from wordshell.models.topics.names import place_names
from wordshell.repl.session import Session
from wordshell.repl.views.result import Row


class Labelled:
    """The current topic model with the user's names and its clusters, as every view shows them."""

    def __init__(self, session: Session, clusters: int | None = None) -> None:
        self.model = session.workspace.model("topics", Topics)
        anchors = session.workspace.store[session.workspace.name].notes().topic_names
        self.names, unplaced = place_names(self.model, anchors)
        self.notes = [
            f"No topic fits the name '{name}' now; it is kept in case one does again." for name in unplaced
        ]
        self.merges = self.model.bundle.arrays["merges"]
        self.clusters = clusters_of(self.merges, clusters)

    def label(self, topic: int) -> str:
        return self.names.get(topic) or self.model.label(topic)

    def numbered(self, topic: int) -> str:
        return (
            f"{topic + 1:>2} "
            + (f"{self.names[topic]}: " if topic in self.names else "")
            + self.model.label(topic)
        )

    def row(self, topic: int) -> Row:
        return {"topic": topic + 1, "cluster": int(self.clusters[topic]) + 1, "label": self.label(topic)}

    @cached_property
    def cluster_labels(self) -> list[str]:
        def label(members: list[int]) -> str:
            each = -(-4 // len(members))
            words = (
                [self.names[t]] if t in self.names else self.model.top_words(t, each) for t in members[:5]
            )
            return ", ".join(dict.fromkeys(word for some in words for word in some))

        return [
            label(np.flatnonzero(self.clusters == cluster).tolist())
            for cluster in range(self.clusters.max() + 1)
        ]

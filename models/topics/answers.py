"""What `topics`, `topic`, `tree` and `sweep` return."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.periods import Periods, periods_of
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.opened import OpenCorpus
from wordshell.models.registry import SWEEP
from wordshell.models.results import Result
from wordshell.models.stories.answers import Story, stories
from wordshell.models.topics.clusters import leaf_order
from wordshell.models.topics.labels import LabelledTopics, TopicLabel
from wordshell.models.topics.names import anchor_of
from wordshell.models.warnings import Caveat, Truncated

LIFE_PERIODS = 170
MAIN_STORIES = 12
TYPICAL_DOCUMENTS, TYPICAL_CHARACTERS = 4, 500


@dataclass(frozen=True)
class TopicShare:
    topic: int
    cluster: int
    label: str
    top_words: list[str]
    share: float
    lift: float  # its share of the selection over its share of the corpus


@dataclass(frozen=True)
class MainStories:
    stories: list[Story]  # of a selection; the whole corpus has `stories`


@dataclass(frozen=True, kw_only=True)
class TopicShares(Result[TopicShare, MainStories]):
    labels: list[TopicLabel]  # of each row


def topics(opened: OpenCorpus, selection: Selection, top: int, sort: str) -> TopicShares:
    labelled = LabelledTopics(opened, mask=selection.mask)
    model = labelled.model
    shares = model.shares(selection.mask)
    lifts = shares / np.maximum(model.overall_shares, 1e-12)
    scores = shares
    if sort == "distinctive" and not selection.mask.all():
        # Each topic's term of the Kullback-Leibler divergence of the selection from the corpus.
        # That is near zero for a topic that all but vanished, so those that fell go by their lift.
        scores = np.where(lifts > 1, shares * np.log(np.maximum(lifts, 1)), lifts - 1)
    labels = [labelled.label(topic) for topic in np.lexsort((-scores, shares == 0))[:top].tolist()]
    rows = []
    for label in labels:
        at = label.topic - 1
        rows.append(
            TopicShare(
                label.topic,
                label.cluster,
                label.label,
                labelled.wording.top_words(at),
                float(shares[at]),
                float(lifts[at]),
            )
        )
    warnings: list[Caveat] = [Truncated("topics", top, len(model))] if top < len(model) else []
    summary = MainStories(stories(selection, MAIN_STORIES).rows if selection else [])
    return TopicShares(
        rows, summary, warnings=warnings + labelled.warnings, selection=selection.text, labels=labels
    )


@dataclass(frozen=True)
class TopicWord:
    word: str
    probability: float


@dataclass(frozen=True)
class Typical:
    date: str | None
    author: str | None
    text: str


@dataclass(frozen=True)
class TopicSummary:
    topic: int
    cluster: int
    label: str
    share: float
    life: dict[str, float]  # its share of each period
    typical: list[Typical]


@dataclass(frozen=True, kw_only=True)
class Topic(Result[TopicWord, TopicSummary]):
    heading: str  # its name, or its first words
    periods: Periods | None


def _rename(opened: OpenCorpus, labelled: LabelledTopics, topic: int, name: str) -> None:
    with opened.stored.editing_notes() as notes:
        notes.topic_names.pop(labelled.names.get(topic, ""), None)
        if name:
            notes.topic_names[name] = anchor_of(labelled.model, topic)


def topic(
    opened: OpenCorpus, selection: Selection, number: int, name: str | None, by: str | None, top: int
) -> Topic:
    labelled, corpus, at = LabelledTopics(opened, mask=selection.mask), selection.corpus, number - 1
    model = labelled.model
    if number > len(model):
        raise UserError(f"{corpus.name} has topics 1 to {len(model)}. `train --topics {number}` makes more.")
    if name is not None:
        _rename(opened, labelled, at, " ".join(name.split()))
        labelled = LabelledTopics(opened, mask=selection.mask)
    wording = labelled.wording
    columns = wording.likeliest(at, top)
    rows = list(map(TopicWord, wording.spell(columns), wording.probabilities[at, columns].tolist()))
    periods = periods_of(selection, by, LIFE_PERIODS) if selection.mask[: corpus.dated].any() else None
    life = {}
    if periods:
        counts = model.grouped(periods.of_document, len(periods.starts))
        shares = counts[:, at] / np.where(counts.any(axis=1), counts.sum(axis=1), np.nan)
        life = dict(zip(periods.labels, shares.tolist(), strict=True))
    typical = [
        Typical(
            corpus.date_of(document),
            corpus.author_of(document),
            corpus.documents.texts[document][:TYPICAL_CHARACTERS],
        )
        for document in model.typical_documents(at, selection.mask, TYPICAL_DOCUMENTS)
    ]
    label = labelled.label(at)
    summary = TopicSummary(
        number, label.cluster, label.label, float(model.shares(selection.mask)[at]), life, typical
    )
    heading = label.name or ", ".join(wording.top_words(at, 3))
    return Topic(
        rows, summary, warnings=labelled.warnings, selection=selection.text, heading=heading, periods=periods
    )


@dataclass(frozen=True)
class Leaf:
    topic: int
    cluster: int
    label: str


@dataclass(frozen=True, kw_only=True)
class TopicTree(Result[Leaf, None]):
    """The rows are in an order in which no branches cross."""

    labels: list[TopicLabel]  # by topic
    merges: Array  # scipy's linkage matrix
    clusters: int


def tree(opened: OpenCorpus, clusters: int | None) -> TopicTree:
    labelled = LabelledTopics(opened, clusters)
    labels = [labelled.label(topic) for topic in range(len(labelled.model))]
    rows = [
        Leaf(labels[at].topic, labels[at].cluster, labels[at].label) for at in leaf_order(labelled.merges)
    ]
    return TopicTree(
        rows,
        None,
        warnings=labelled.warnings,
        labels=labels,
        merges=labelled.merges,
        clusters=len(labelled.cluster_labels),
    )


@dataclass(frozen=True)
class Fit:
    topics: int
    distance: float
    top_ten: float
    nearest: float
    perplexity: float
    distinct: int


@dataclass(frozen=True)
class Pick:
    best: int


class SweepCurves(Result[Fit, Pick]):
    pass


def sweep(opened: OpenCorpus) -> SweepCurves:
    found = opened.model(SWEEP)
    return SweepCurves([Fit(**point) for point in found["curves"]], Pick(found["chosen"]["best"]))

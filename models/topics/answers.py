"""What `topics`, `topic`, `tree` and `sweep` return."""

from dataclasses import dataclass, field

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.periods import Periods, periods_of
from wordshell.corpora.selecting.selection import Selection, two_sides
from wordshell.corpora.selecting.terms import parse_terms
from wordshell.models.opened import OpenCorpus
from wordshell.models.registry import SWEEP
from wordshell.models.results import Result
from wordshell.models.stories.answers import Story, stories
from wordshell.models.topics.clusters import leaf_order
from wordshell.models.topics.comparing import clear_differences
from wordshell.models.topics.labels import LabelledTopics, TopicLabel, TopicModelName
from wordshell.models.topics.settings import BUILT_IN, first_good_fit
from wordshell.models.warnings import Caveat, Truncated

LIFE_PERIODS = 170
MAIN_STORIES, STORIES_A_SIDE = 12, 3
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
class SideShare(TopicShare):
    """In a comparison, `lift` is over the other side's share."""

    side: str
    other_share: float


@dataclass(frozen=True)
class MainStories:
    stories: list[Story]  # of a selection; the whole corpus has `stories`
    model: str


@dataclass(frozen=True, kw_only=True)
class TopicShares(Result[TopicShare | SideShare, MainStories]):
    labels: list[TopicLabel]  # of each row
    sides: dict[str, list[Story]] = field(default_factory=dict)  # of a comparison, with their stories
    is_like_the_rest: bool = False  # No topic's share of the selection differs beyond chance.


def _share(labelled: LabelledTopics, label: TopicLabel, shares: Array, lifts: Array) -> TopicShare:
    at = label.topic - 1
    words = labelled.wording.top_words(at)
    return TopicShare(label.topic, label.cluster, label.label, words, float(shares[at]), float(lifts[at]))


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
    rows = [_share(labelled, label, shares, lifts) for label in labels]
    warnings: list[Caveat] = [Truncated("topics", top, len(model))] if top < len(model) else []
    summary = MainStories(stories(selection, MAIN_STORIES).rows if selection else [], model.name)
    return TopicShares(
        rows,
        summary,
        warnings=warnings + labelled.warnings,
        selection=selection.text,
        labels=labels,
        is_like_the_rest=not selection.mask.all()
        and not clear_differences(model, selection.mask, ~selection.mask).any(),
    )


def compare(opened: OpenCorpus, within: Selection, text: str, top: int, sort: str) -> TopicShares:
    """For each side of `A vs B`, the topics that are clearly larger there, in that side's own words."""
    sides = two_sides(within, text)
    both = [LabelledTopics(opened, mask=side.mask) for side in sides]
    model = both[0].model
    shares = [model.shares(side.mask) for side in sides]
    is_clear = clear_differences(model, sides[0].mask, sides[1].mask)
    rows: list[TopicShare] = []
    labels, told = [], {}
    for side, labelled, own, other in zip(sides, both, shares, shares[::-1], strict=True):
        # A topic that the other side lacks counts as one word there.
        lifts = own / np.maximum(other, 1 / model.corpus.words)
        scores = own if sort == "share" else own * np.log(np.maximum(lifts, 1))
        for at in best(np.where(is_clear & (own > other), scores, -np.inf), max(top // 2, 1)).tolist():
            labels.append(labelled.label(at))
            share = _share(labelled, labels[-1], own, lifts)
            rows.append(SideShare(**vars(share), side=side.name, other_share=float(other[at])))
        told[side.name] = stories(within.narrowed(parse_terms(side.name)), STORIES_A_SIDE).rows
    summary = MainStories([story for own_stories in told.values() for story in own_stories], model.name)
    return TopicShares(
        rows, summary, warnings=both[0].warnings, selection=within.text, labels=labels, sides=told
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
    model: str


@dataclass(frozen=True, kw_only=True)
class Topic(Result[TopicWord, TopicSummary]):
    heading: str  # its name, or its first words
    periods: Periods | None


def topic(
    opened: OpenCorpus,
    selection: Selection,
    number: int,
    name: str | None,
    cluster_name: str | None,
    by: str | None,
    top: int,
) -> Topic:
    labelled, corpus, at = LabelledTopics(opened, mask=selection.mask), selection.corpus, number - 1
    model = labelled.model
    if number > len(model):
        raise UserError(f"{corpus.name} has topics 1 to {len(model)}. `train --topics {number}` makes more.")
    if name is not None:
        labelled.store_name(at, name)
    if cluster_name is not None:
        labelled.store_cluster_name(at, cluster_name)
    if name is not None or cluster_name is not None:
        labelled = LabelledTopics(opened, mask=selection.mask)
    wording = labelled.wording
    columns = wording.likeliest(at, top)
    by_name: dict[str, float] = {}  # An alias may stand for several columns.
    for word, probability in zip(
        wording.spell(columns), wording.probabilities[at, columns].tolist(), strict=True
    ):
        by_name[word] = by_name.get(word, 0) + probability
    rows = [TopicWord(word, by_name[word]) for word in sorted(by_name, key=lambda word: -by_name[word])]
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
        number, label.cluster, label.label, float(model.shares(selection.mask)[at]), life, typical, model.name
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
    cluster_name: str | None  # that the user gave it


@dataclass(frozen=True, kw_only=True)
class TopicTree(Result[Leaf, TopicModelName]):
    """The rows are in an order in which no branches cross."""

    labels: list[TopicLabel]  # by topic
    merges: Array  # scipy's linkage matrix
    clusters: int


def tree(opened: OpenCorpus, clusters: int | None) -> TopicTree:
    labelled = LabelledTopics(opened, clusters)
    labels = [labelled.label(topic) for topic in range(len(labelled.model))]
    rows = [
        Leaf(
            labels[at].topic,
            labels[at].cluster,
            labels[at].label,
            labelled.cluster_names.get(labels[at].cluster - 1),
        )
        for at in leaf_order(labelled.merges)
    ]
    return TopicTree(
        rows,
        TopicModelName(labelled.model.name),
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
    settled: bool  # fits on both sides of it were worse or no better, so a wider range would hardly move it
    model: str


class SweepCurves(Result[Fit, Pick]):
    pass


def sweep(opened: OpenCorpus) -> SweepCurves:
    found = opened.model(SWEEP)
    curves = found["curves"]
    settled = first_good_fit(curves) in curves[1:-1] and found["chosen"]["best"] > curves[0]["topics"]
    return SweepCurves(
        [Fit(**point) for point in curves],
        Pick(found["chosen"]["best"], settled, found["chosen"].get("encoder", BUILT_IN)),
    )

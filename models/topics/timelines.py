"""What `timeline` returns: clusters of topics over time, or some words' uses split by topic."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.periods import Periods, periods_of
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.wording import not_in
from wordshell.models.counts.concordance import uses_by_document
from wordshell.models.counts.lookups import not_found
from wordshell.models.opened import OpenCorpus
from wordshell.models.results import Result
from wordshell.models.topics.labels import LabelledTopics, TopicLabel, TopicModelName

CLUSTER_PERIODS, WORD_PERIODS = 170, 60
MOST_ROWS = 1_000_000
LEAST_PART_OF_A_WORD = 0.02


@dataclass(frozen=True)
class ClusterPeriod:
    period: str
    cluster: int
    label: str
    count: float
    share: float


@dataclass(frozen=True)
class WordPeriod:
    period: str
    word: str
    topic: int
    cluster: int
    label: str
    count: float
    share: float


@dataclass(frozen=True)
class Band:
    """One cluster over time, or the uses of some words in one topic."""

    cluster: int
    label: str
    counts: Array
    topic: TopicLabel | None = None
    words: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Timeline(Result[ClusterPeriod | WordPeriod, TopicModelName]):
    periods: Periods
    words: list[str]
    bands: list[Band]  # without those that are empty or negligible


def _cells(periods: Periods, counts: Array) -> Iterator[tuple[str, int, float, float]]:
    """Period, row, count and share of the period, for `counts` of shape (rows, periods)."""
    shares = counts / np.where(counts.any(axis=0), counts.sum(axis=0), np.nan)
    for period, own_counts, own_shares in zip(
        periods.labels, counts.T.tolist(), shares.T.tolist(), strict=True
    ):
        for row, (count, share) in enumerate(zip(own_counts, own_shares, strict=True)):
            yield period, row, count, share


def _by_cluster(
    labelled: LabelledTopics, periods: Periods
) -> tuple[list[ClusterPeriod | WordPeriod], list[Band]]:
    labels = labelled.cluster_labels
    members = np.eye(len(labels))[:, labelled.clusters]
    counts = members @ labelled.model.grouped(periods.of_document, len(periods.starts)).T
    if not counts.any():
        raise UserError("Those documents hold only stop words and rare words, so they have no topics.")
    rows: list[ClusterPeriod | WordPeriod] = [
        ClusterPeriod(period, at + 1, labels[at], count, share)
        for period, at, count, share in _cells(periods, counts)
    ]
    return rows, [Band(at + 1, label, counts[at]) for at, label in enumerate(labels) if counts[at].any()]


def _main_topics(counts: Array) -> list[int]:
    """The topics that have a part of a word overall, or in the usual period.

    `counts` is (topics, periods).
    """
    used = counts[:, counts.any(axis=0)]
    if not used.size:
        return []
    parts = np.maximum(used.sum(axis=1) / used.sum(), (used / used.sum(axis=0)).mean(axis=1))
    return list(np.flatnonzero(parts >= min(LEAST_PART_OF_A_WORD, parts.max())).tolist())


def _by_word(
    labelled: LabelledTopics, periods: Periods, words: list[str]
) -> tuple[list[ClusterPeriod | WordPeriod], list[Band]]:
    labels = [labelled.label(topic) for topic in range(len(labelled.model))]
    rows: list[ClusterPeriod | WordPeriod] = []
    totals = np.zeros((len(labels), len(periods.starts)))
    words_of_topic = defaultdict(list)
    for word in words:
        counts = labelled.model.word_by_group(word, periods.of_document, len(periods.starts)).T
        totals += counts
        rows += [
            WordPeriod(period, word, at + 1, labels[at].cluster, labels[at].label, count, share)
            for period, at, count, share in _cells(periods, counts)
        ]
        for topic in _main_topics(counts):
            words_of_topic[topic].append(word)
    bands = [
        Band(labels[at].cluster, labels[at].label, totals[at], labels[at], own)
        for at, own in words_of_topic.items()
    ]
    return rows, sorted(bands, key=lambda band: (band.words, band.cluster))


def timeline(
    opened: OpenCorpus, selection: Selection, words: list[str], by: str | None, clusters: int | None
) -> Timeline:
    labelled = LabelledTopics(opened, clusters, selection.mask)
    absent = [
        not_found(selection, word)
        for word in words
        if not uses_by_document(selection.corpus, word)[selection.mask].any()
    ]
    periods = periods_of(selection, by, WORD_PERIODS if words else CLUSTER_PERIODS)
    size = len(periods.starts) * (len(words) * len(labelled.model) or len(labelled.cluster_labels))
    if size > MOST_ROWS:
        raise UserError(
            f"That is {size:,} rows, and the limit is {MOST_ROWS:,}. Take a longer period with "
            "--by, or fewer "
            "dates with --in."
        )
    rows, bands = _by_word(labelled, periods, words) if words else _by_cluster(labelled, periods)
    if not bands:
        raise UserError(
            " ".join(not_in(**vars(word)) for word in absent) or "Only undated documents use that."
        )
    return Timeline(
        rows,
        TopicModelName(labelled.model.name),
        warnings=[*labelled.warnings, *absent],
        selection=selection.text,
        periods=periods,
        words=words,
        bands=bands,
    )

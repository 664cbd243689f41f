"""What `tally` returns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wordshell.corpora.compute.arrays import Array, offsets_of
from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.counts.lookups import not_found, uncounted_forms
from wordshell.models.document_values import MOOD_NAMES, mood_caveats, mood_classes, mood_model, moods
from wordshell.models.opened import OpenCorpus
from wordshell.models.reading.conversations import is_chat, turns
from wordshell.models.results import INLINE, InlineKeys, Result, number_or_none
from wordshell.models.tally.groupings import Grouping, groupings
from wordshell.models.warnings import Caveat


@dataclass(frozen=True)
class Group(InlineKeys):
    by: dict[str, Any] = field(metadata=INLINE)  # the group's value of each thing that was tallied by
    documents: int
    words: int
    share: float  # of the selected documents
    mood: float | None  # the mean of the scored documents
    negative: float | None  # their share that is negative
    label: str
    selection: str  # that picks its documents, for `read`


@dataclass(frozen=True)
class Speaker(Group):
    """An author in a chat."""

    starts: int  # conversations
    replies: int
    reply_seconds: float | None  # the median


@dataclass(frozen=True)
class Totals:
    by: list[str]
    documents: int
    words: int
    groups: int
    ungrouped: int  # documents in no group: undated, say, or without any of the words
    mood_model: str


@dataclass(frozen=True)
class Axis:
    key: str
    labels: list[str]  # in order of time, or the largest first
    is_ordered: bool
    places: list[int]  # of each row, in `labels`
    terms: list[str]  # that pick each label's documents


@dataclass(frozen=True, kw_only=True)
class Tally(Result[Group | Speaker, Totals]):
    axes: list[Axis]
    is_chat: bool


def _means(cells: Array, values: Array, count: int) -> Array:
    """Of each cell's values, NaN aside."""
    known = ~np.isnan(values)
    sizes = np.bincount(cells, known, count)
    return np.asarray(np.bincount(cells, np.where(known, values, 0), count) / np.where(sizes, sizes, np.nan))


def _medians(cells: Array, values: Array, count: int) -> tuple[Array, Array]:
    """How many values each cell has, NaN aside, and their median."""
    known = ~np.isnan(values)
    cells, values = cells[known], values[known]
    ordered = np.append(values[np.lexsort((values, cells))], np.nan)
    sizes = np.bincount(cells, minlength=count)
    starts = offsets_of(sizes)[:-1]
    middles = (ordered[starts + (sizes - 1) // 2] + ordered[starts + sizes // 2]) / 2
    return sizes, np.where(sizes, middles, np.nan)


def _cells(by: list[Grouping], selected: Array) -> tuple[Array, Array, tuple[Array, ...]]:
    """A document and a cell for each membership, and each cell's group in each grouping."""
    documents, keys = selected, np.zeros(len(selected), np.int64)
    for grouping in by:
        places, groups = grouping.split(documents)
        documents, keys = documents[places], keys[places] * len(grouping.values) + groups
    shape = [len(grouping.values) for grouping in by]
    if np.prod(shape) > max(len(keys), shape[0]):  # Too many to count in a table.
        used, cells = np.unique(keys, return_inverse=True)
    else:
        is_used = np.bincount(keys, minlength=shape[0]) > 0
        if len(by) == 1 and by[0].members.ndim == 2:
            is_used[:] = True  # A group that was asked for by name is listed even if it is empty.
        used, cells = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[keys]
    return documents, cells, np.unravel_index(used, shape)


def _measures(
    opened: OpenCorpus, documents: Array, cells: Array, count: int, selected: int
) -> dict[str, Array]:
    sizes, scores = np.bincount(cells, minlength=count), moods(opened)[documents]
    is_negative = mood_classes(opened)[documents] == MOOD_NAMES.index("negative")
    return {
        "documents": sizes,
        "words": np.bincount(cells, opened.corpus().lengths[documents], count).astype(np.int64),
        "share": sizes / max(selected, 1),
        "mood": _means(cells, scores, count),
        "negative": _means(cells, np.where(np.isnan(scores), np.nan, is_negative), count),
    }


def _ranks(grouping: Grouping, groups: Array, sizes: Array) -> Array:
    """Each cell's rank along one grouping."""
    if grouping.is_ordered:
        return groups
    totals = np.bincount(groups, sizes, len(grouping.values))
    return np.asarray(np.argsort(np.argsort(-totals, kind="stable"))[groups])


def _axis(grouping: Grouping, groups: Array, ranks: Array) -> Axis:
    if grouping.is_ordered:  # An hour or a month without documents keeps its place.
        listed, places = list(range(len(grouping.values))), groups
    else:
        _, firsts, places = np.unique(ranks, return_index=True, return_inverse=True)
        listed = groups[firsts].tolist()
    labels, terms = list(map(grouping.label, listed)), list(map(grouping.term, listed))
    return Axis(grouping.key, labels, grouping.is_ordered, places.tolist(), terms)


def _sorted_by(measures: dict[str, Array], sort: str, order: Array) -> Array:
    """`sort` is a measure, with a minus for the highest first. Groups that lack it come last."""
    name = sort.removeprefix("-")
    if name not in measures:
        raise UserError(f"These groups sort by {', '.join(measures)}, not by '{name}'.")
    values = measures[name][order]
    return order[np.argsort(-values if sort.startswith("-") else values, kind="stable")]


def _word_caveats(selection: Selection, ways: list[Grouping]) -> list[Caveat]:
    corpus = selection.corpus
    grouped = [phrase for way in ways for phrase in way.phrases]
    unused = [phrase for phrase in grouped if not len(corpus.uses(phrase)[0])]
    phrases = [*grouped, *selection.asked_phrases]
    return [
        *(not_found(Selection(corpus), phrase) for phrase in unused),
        *uncounted_forms(corpus, [phrase for phrase in phrases if phrase not in unused]),
    ]


def tally(
    opened: OpenCorpus, selection: Selection, by: str, top: int | None, sort: str | None, least: int
) -> Tally:
    """Times are in order, and other groups have the largest first."""
    corpus, selected = selection.corpus, np.flatnonzero(selection.mask)
    ways, in_chat = groupings(opened, selection, by), is_chat(corpus)
    documents, cells, groups = _cells(ways, selected)
    count = len(groups[0])
    measures = _measures(opened, documents, cells, count, len(selected))
    keys = [way.key for way in ways]
    are_speakers = "author" in keys and in_chat and corpus.has_clock_times
    if are_speakers:
        # Turns come from whole chats, since what a message answers may lie outside the selection.
        starts, seconds = turns(corpus)
        measures["starts"] = np.bincount(cells[starts[documents]], minlength=count)
        measures["replies"], measures["reply_seconds"] = _medians(cells, seconds[documents], count)

    ranks = [_ranks(way, own, measures["documents"]) for way, own in zip(ways, groups, strict=True)]
    order = np.lexsort(ranks[::-1])
    order = order[measures["documents"][order] >= least]
    order = (_sorted_by(measures, sort, order) if sort else order)[:top]
    axes = [_axis(way, own[order], rank[order]) for way, own, rank in zip(ways, groups, ranks, strict=True)]

    rows = []
    for row, cell in enumerate(order.tolist()):
        terms = [selection.text, *(axis.terms[axis.places[row]] for axis in axes)]
        numbers = {name: values[cell].item() for name, values in measures.items()}
        rows.append(
            (Speaker if are_speakers else Group)(
                by={way.key: way.values[own[cell]] for way, own in zip(ways, groups, strict=True)},
                label=", ".join(axis.labels[axis.places[row]] for axis in axes),
                selection=",".join(filter(None, terms)),
                **{name: number_or_none(number) for name, number in numbers.items()},
            )
        )
    ungrouped = len(selected) - int(np.count_nonzero(np.bincount(documents)))
    totals = Totals(
        keys, len(selected), int(corpus.lengths[selected].sum()), count, ungrouped, mood_model(opened)
    )
    warnings = [*mood_caveats(opened), *_word_caveats(selection, ways)]
    warnings += [warning for way in ways for warning in way.warnings if warning not in warnings]
    return Tally(rows, totals, warnings=warnings, selection=selection.text, axes=axes, is_chat=in_chat)

"""What `info` says: the size and make-up of a selection, how it was read, and the corpus's models."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wordshell.corpora.compute.arrays import Array, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import TextMeta
from wordshell.corpora.ingest.report import FormatRead, SkipCount
from wordshell.corpora.selecting.periods import periods_of
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import Terms
from wordshell.models.counts.frequencies import word_counts
from wordshell.models.metadata import Unseen
from wordshell.models.opened import OpenCorpus
from wordshell.models.results import Result

VOLUME_PERIODS = 400


@dataclass(frozen=True)
class FileSize:
    file: str
    documents: int
    words: int
    distinct_words: int


@dataclass(frozen=True)
class Overview:
    documents: int = 0
    words: int = 0
    distinct_words: int = 0
    words_seen_once: int = 0
    longest_document: int = 0  # in words
    first_date: str | None = None
    last_date: str | None = None
    undated: int = 0
    authors: list[str] = field(default_factory=list)
    chats: list[str] = field(default_factory=list)  # the largest first
    languages: dict[str, float] = field(default_factory=dict)  # shares of the documents
    formats: list[FormatRead] = field(default_factory=list)
    skipped: dict[str, SkipCount] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    timezone: str | None = None
    models: dict[str, dict[str, Any]] = field(default_factory=dict)  # each as in its Details class
    unseen: dict[str, Unseen] = field(default_factory=dict)  # by each model that `add` has carried over
    added: int | None = None  # by `add`


@dataclass(frozen=True, kw_only=True)
class Info(Result[FileSize, Overview]):
    model_metas: dict[str, Mapping[str, Any]]
    text_meta: TextMeta | None = None  # None for imported models
    active_authors: dict[str, int] = field(default_factory=dict)  # documents, the most active first
    me: str | None = None
    columns: list[str] = field(default_factory=list)
    volume: list[float] = field(default_factory=list)  # words in each of equal periods


def _distinct_by_file(corpus: Corpus, mask: Array, counts: Array) -> list[int]:
    """The largest file is not read: its words are what the others leave of the selection's `counts`."""
    files, left = corpus.columns["file"], counts.astype(np.int64)
    largest = int(files.totals(corpus.lengths * mask).argmax())
    others = mask & (files.codes != largest)
    documents = np.flatnonzero(others)[np.argsort(files.codes[others], kind="stable")]
    found = []
    for own in np.split(documents, np.cumsum(files.totals(others)).astype(int)[:-1]):
        tokens = corpus.tokens[ranges(corpus.starts[own], corpus.starts[own + 1])]
        seen = np.zeros(len(corpus.vocabulary), bool)
        seen[tokens] = True
        np.subtract.at(left, tokens, 1)
        found.append(int(np.count_nonzero(seen[1:])))
    found[largest] = int(np.count_nonzero(left[1:]))
    return found


def _file_sizes(corpus: Corpus, mask: Array, counts: Array) -> list[FileSize]:
    files, distinct = corpus.columns["file"], _distinct_by_file(corpus, mask, counts)
    sizes = zip(files.values, files.totals(mask), files.totals(corpus.lengths * mask), distinct, strict=True)
    return [
        FileSize(file, int(documents), int(words), kinds)
        for file, documents, words, kinds in sizes
        if documents
    ]


def info(opened: OpenCorpus, terms: Terms, added: int | None = None) -> Info:
    metas: dict[str, Mapping[str, Any]] = {name: built.meta for name, built in opened.built_models().items()}
    if opened.is_imported():
        return Info([], Overview(models=_details(metas)), model_metas=metas)
    return describe(Selection(opened.corpus(), terms).require_text(), metas, added)


def _details(metas: dict[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    return {name: dict(meta["chosen"]) for name, meta in metas.items()}


def describe(selection: Selection, metas: dict[str, Mapping[str, Any]], added: int | None = None) -> Info:
    corpus, mask = selection.corpus, selection.mask
    documents, dated = int(mask.sum()), np.flatnonzero(mask[: corpus.dated])
    counts = word_counts(corpus, mask)
    authors, chats, languages = (
        corpus.columns[name].commonest(mask) if name in corpus.columns else {}
        for name in ("author", "chat", "lang")
    )
    overview = Overview(
        documents=documents,
        words=int(corpus.lengths[mask].sum()),
        distinct_words=int(np.count_nonzero(counts)),
        words_seen_once=int(np.count_nonzero(counts == 1)),
        longest_document=int(corpus.lengths[mask].max()),
        first_date=corpus.date_of(dated[0]) if len(dated) else None,
        last_date=corpus.date_of(dated[-1]) if len(dated) else None,
        undated=documents - len(dated),
        authors=sorted(authors),
        chats=list(chats),
        languages={language: count / documents for language, count in languages.items()},
        **corpus.meta["report"],
        timezone=corpus.meta["timezone"],
        models=_details(metas),
        unseen={name: meta["unseen"] for name, meta in metas.items() if "unseen" in meta},
        added=added,
    )
    return Info(
        _file_sizes(corpus, mask, counts),
        overview,
        selection=selection.text,
        model_metas=metas,
        text_meta=corpus.meta,
        active_authors=authors,
        me=corpus.me,
        columns=[name for name in corpus.columns if name not in ("file", "author", "chat", "lang")],
        volume=periods_of(selection, None, VOLUME_PERIODS).totals(corpus.lengths).tolist()
        if len(dated)
        else [],
    )


@dataclass(frozen=True)
class SelectionSize:
    selection: str | None
    documents: int


class Selected(Result[None, SelectionSize]):
    pass


def selected(selection: Selection) -> Selected:
    size = SelectionSize(selection.text or None, int(selection.mask.sum()))
    return Selected([], size, selection=selection.text)

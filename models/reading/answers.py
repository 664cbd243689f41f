"""What `read` and `find` return."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.selecting.selection import Selection, terms_among
from wordshell.corpora.selecting.terms import terms_text
from wordshell.models.counts.lookups import not_found, uncounted_forms
from wordshell.models.document_values import mood_caveats, mood_model
from wordshell.models.opened import OpenCorpus
from wordshell.models.reading.by_meaning import best_documents
from wordshell.models.reading.conversations import is_chat, passages_around
from wordshell.models.reading.ids import document_with_id
from wordshell.models.reading.messages import Marks, Message, marks_in, messages, positions_of
from wordshell.models.reading.query import query_of, rankers_for, usable_meaning
from wordshell.models.reading.sorting import in_order
from wordshell.models.results import Result
from wordshell.models.warnings import SelectionSearched

MARKED_ROWS = 1000  # Marks are for the screen, and cost a second reading of the text.
UNKNOWN_WORDS_NAMED = 3
LEAST_BY_SENSE_ALONE = 0.1  # An encoder finds something a little like anything, random letters too.


@dataclass(frozen=True)
class Extent:
    documents: int  # that there are to read, of which the rows may be only the first
    around: str | None  # the id that was asked for
    mood_model: str


@dataclass(frozen=True, kw_only=True)
class Reading(Result[Message, Extent]):
    marks: dict[str, Marks]  # the words that were asked for, by id
    is_chat: bool


@dataclass(frozen=True)
class Hit(Message):
    score: float  # from 0 to 1


@dataclass(frozen=True)
class Search:
    text: str
    rankers: list[str]
    encoder: str | None  # the pretrained model that took part


@dataclass(frozen=True, kw_only=True)
class Found(Result[Hit, Search]):
    marks: dict[str, Marks]
    passages: list[list[Message]]  # each row among its neighbours in a chat, or else alone
    is_chat: bool


def _marks(opened: OpenCorpus, documents: Array, rows: list[Message], positions: Array) -> dict[str, Marks]:
    corpus, pairs = opened.corpus(), zip(documents[:MARKED_ROWS].tolist(), rows, strict=False)
    return {row.id: marks_in(corpus, document, positions) for document, row in pairs}


def _reading(opened: OpenCorpus, selection: Selection, documents: Array, extent: Extent) -> Reading:
    corpus, rows = selection.corpus, messages(opened, documents)
    phrases = selection.asked_phrases
    marks = _marks(opened, documents, rows, positions_of(corpus, phrases))
    return Reading(
        rows,
        extent,
        warnings=[*mood_caveats(opened), *uncounted_forms(corpus, phrases)],
        selection=selection.text,
        marks=marks,
        is_chat=is_chat(corpus),
    )


def read(opened: OpenCorpus, selection: Selection, sort: str, top: int | None, seed: int) -> Reading:
    documents = in_order(opened, np.flatnonzero(selection.mask), sort, seed)
    return _reading(opened, selection, documents[:top], Extent(len(documents), None, mood_model(opened)))


def read_around(opened: OpenCorpus, id: str, reach: int) -> Reading:
    """No selection applies, since a message's context is whatever was said around it."""
    corpus = opened.corpus()
    documents = passages_around(corpus, np.array([document_with_id(corpus, id)]), reach)[0]
    return _reading(
        opened, Selection(corpus), documents, Extent(len(documents), id.strip().lower(), mood_model(opened))
    )


def find(opened: OpenCorpus, selection: Selection, text: str, top: int, reach: int) -> Found:
    """The best first."""
    corpus = selection.corpus
    query, in_chat = query_of(corpus, text), is_chat(corpus)
    meaning, warnings = usable_meaning(opened)
    rankers = rankers_for(opened, query, meaning)
    hits, scores = best_documents(rankers, selection.mask, top)
    if not query.uses:
        hits, scores = hits[scores >= LEAST_BY_SENSE_ALONE], scores[scores >= LEAST_BY_SENSE_ALONE]
    if not (meaning and len(hits)):
        warnings += [not_found(Selection(corpus), word) for word in query.unknown[:UNKNOWN_WORDS_NAMED]]
    if not meaning:
        warnings += uncounted_forms(corpus, query.known)
    if terms := terms_among(corpus, text):
        warnings = [SelectionSearched(terms_text(terms)), *warnings]
    passages = [passage.tolist() for passage in passages_around(corpus, hits, reach if in_chat else 0)]
    documents = np.array(sorted({document for passage in passages for document in passage}), np.int64)
    listed = messages(opened, documents)
    row_of = dict(zip(documents.tolist(), listed, strict=True))
    positions = np.sort(np.concatenate([np.empty(0, np.int64), *query.uses]))
    return Found(
        [Hit(**vars(row_of[hit]), score=score) for hit, score in zip(hits, scores.tolist(), strict=True)],
        Search(text.strip(), [ranker.name for ranker in rankers], meaning.name if meaning else None),
        warnings=warnings,
        selection=selection.text,
        marks=_marks(opened, documents, listed, positions),
        passages=[[row_of[document] for document in passage] for passage in passages],
        is_chat=in_chat,
    )

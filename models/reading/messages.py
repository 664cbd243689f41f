"""Documents as rows to read."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wordshell.corpora.compute.arrays import Array, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.tokenizer import spans
from wordshell.models.document_values import main_topics, moods
from wordshell.models.opened import OpenCorpus
from wordshell.models.reading.ids import document_ids
from wordshell.models.registry import TOPICS
from wordshell.models.results import INLINE, InlineKeys, number_or_none

Marks = list[tuple[int, int]]  # stretches of a text's characters


@dataclass(frozen=True)
class Message(InlineKeys):
    id: str
    date: str | None
    time: str | None
    chat: str | None
    author: str | None
    text: str
    topic: int | None  # None also until topics have been built
    mood: float | None
    columns: dict[str, Any] = field(metadata=INLINE)  # the other kept columns


def messages(opened: OpenCorpus, documents: Array) -> list[Message]:
    corpus = opened.corpus()
    topics = main_topics(opened)[documents].tolist() if opened.ready_model(TOPICS) else [0] * len(documents)
    stamps = np.datetime_as_string(corpus.times[documents]).tolist()
    ids, scores = document_ids(corpus, documents), moods(opened)[documents].tolist()
    rows = []
    for document, id, stamp, topic, mood in zip(documents.tolist(), ids, stamps, topics, scores, strict=True):
        date, time = stamp.split("T") if document < corpus.dated else (None, None)
        columns = {name: column[document] for name, column in corpus.columns.items()}
        chat, author = columns.pop("chat", None), columns.pop("author", None)
        text, time = corpus.documents.texts[document], time if corpus.has_clock_times else None
        rows.append(Message(id, date, time, chat, author, text, topic or None, number_or_none(mood), columns))
    return rows


def marks_in(corpus: Corpus, document: int, positions: Array) -> Marks:
    """Where the words at these ascending token positions are in a document's text."""
    start, stop = corpus.starts[document : document + 2]
    own = positions[slice(*positions.searchsorted([start, stop]))]
    if not len(own):
        return []
    word_numbers = np.cumsum(corpus.tokens[start:stop] != 0) - 1
    places = [span for span in spans(corpus.documents.texts[document]) if span[1] > span[0]]
    return [places[number] for number in word_numbers[own - start].tolist()]


def positions_of(corpus: Corpus, phrases: list[str]) -> Array:
    """Of every word of every use of these phrases, ascending."""
    found = [ranges(starts, starts + lengths) for starts, lengths in map(corpus.uses, phrases)]
    return np.sort(np.concatenate(found)) if found else np.empty(0, np.int64)

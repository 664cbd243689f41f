"""Uses of a phrase, in the words and spelling of the original text."""

import unicodedata
from dataclasses import dataclass
from itertools import islice

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.text.tokenizer import spans, tidy

CONTEXT_CHARACTERS = 300


@dataclass(frozen=True)
class Use:
    document: int
    before: str
    match: str
    after: str


def _selected(selection: Selection, positions: Array) -> Array:
    corpus = selection.corpus
    if len(positions) > 50_000:
        return np.asarray(corpus.token_mask(selection.mask)[positions])
    return np.asarray(selection.mask[corpus.documents_at(positions)])


def uses_in(selection: Selection, phrase: str) -> tuple[Array, int]:
    """As `Corpus.find`, in the selected documents."""
    positions, length = selection.corpus.find(phrase)
    return positions[_selected(selection, positions)] if selection else positions, length


def spans_in(selection: Selection, phrases: str) -> tuple[Array, Array]:
    """As `Corpus.uses`, in the selected documents."""
    positions, lengths = selection.corpus.uses(phrases)
    inside = _selected(selection, positions) if selection else slice(None)
    return positions[inside], lengths[inside]


def uses_by_document(corpus: Corpus, phrase: str) -> Array:
    """`a|b` counts both."""
    return np.diff(corpus.uses(phrase)[0].searchsorted(corpus.starts))


def written_exactly(corpus: Corpus, phrases: str, positions: Array, lengths: Array) -> Array:
    """Which of these uses have the case and the accents of one of `a|b`."""

    def plain(text: str) -> str:
        return unicodedata.normalize("NFC", tidy(text))

    typed = [[one[start:end] for start, end in spans(one)] for one in plain(phrases).split("|")]

    def is_in(text: str) -> bool:
        text = plain(text)
        return any(all(word in text for word in phrase) for phrase in typed)

    # Finding a use's place is slow, so documents that cannot hold one are passed over.
    documents = corpus.documents_at(positions).tolist()
    is_exact = np.array([is_in(corpus.documents.texts[document]) for document in documents], bool)
    uses = in_context(corpus, positions[is_exact], lengths[is_exact])
    is_exact[np.flatnonzero(is_exact)] = [is_in(use.match) for use in uses]
    return is_exact


def use_at(document: int, text: str, start: int, end: int) -> Use:
    before = text[max(start - CONTEXT_CHARACTERS, 0) : start]
    return Use(document, before, text[start:end], text[end : end + CONTEXT_CHARACTERS])


def in_context(corpus: Corpus, positions: Array, lengths: Array | int) -> list[Use]:
    """The index holds no character offsets, so each document is tokenized again as far as its last use."""
    uses: list[Use] = []
    places: list[tuple[int, int]] = []
    found = np.column_stack(
        [positions, np.broadcast_to(lengths, len(positions)), corpus.documents_at(positions)]
    )
    for position, length, document in found.tolist():
        if not uses or uses[-1].document != document:
            text, places = corpus.documents.texts[document], []
            unread = (span for span in spans(text) if span[1] > span[0])
        first = int(np.count_nonzero(corpus.tokens[corpus.starts[document] : position]))
        places += islice(unread, max(first + length - len(places), 0))
        uses.append(use_at(document, text, places[first][0], places[first + length - 1][1]))
    return uses

"""Uses of a phrase, in the words and spelling of the original text."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.text.tokenizer import spans

CONTEXT_CHARACTERS = 300


@dataclass(frozen=True)
class Use:
    document: int
    before: str
    match: str
    after: str


def uses_in(selection: Selection, phrase: str) -> tuple[Array, int]:
    """Positions of a phrase in the selected documents, oldest first, and its length in words."""
    positions, length = selection.corpus.find(phrase)
    if selection:
        corpus, many = selection.corpus, len(positions) > 50_000
        inside = (
            corpus.token_mask(selection.mask)[positions]
            if many
            else selection.mask[corpus.documents_at(positions)]
        )
        positions = positions[inside]
    return positions, length


def uses_by_document(corpus: Corpus, phrase: str) -> Array:
    """`a|b` counts both."""
    positions = (
        np.unique(np.concatenate([corpus.find(one)[0] for one in phrase.split("|")]))
        if "|" in phrase
        else corpus.find(phrase)[0]
    )
    return np.diff(positions.searchsorted(corpus.starts))


def use_at(document: int, text: str, start: int, end: int) -> Use:
    before = text[max(start - CONTEXT_CHARACTERS, 0) : start]
    return Use(document, before, text[start:end], text[end : end + CONTEXT_CHARACTERS])


def in_context(corpus: Corpus, positions: Array, length: int) -> list[Use]:
    """The index holds no character offsets, so each document is tokenized again as far as its last use."""
    uses: list[Use] = []
    places: list[tuple[int, int]] = []
    for position, document in zip(positions.tolist(), corpus.documents_at(positions).tolist(), strict=True):
        if not uses or uses[-1].document != document:
            text, places = corpus.documents.texts[document], []
            unread = (span for span in spans(text) if span[1] > span[0])
        first = int(np.count_nonzero(corpus.tokens[corpus.starts[document] : position]))
        places += islice(unread, max(first + length - len(places), 0))
        uses.append(use_at(document, text, places[first][0], places[first + length - 1][1]))
    return uses

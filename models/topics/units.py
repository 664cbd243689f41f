"""What topics are fitted to: which words count, and which documents are pooled into one unit."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.arrays import Array, offsets_of, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.tokens import words

VOCABULARY_SIZE = 10_000
SHORT_DOCUMENT = 40
QUIET_DAY = 30


@dataclass
class Bags:
    """Units as bags of words: unit u has `words` and `counts` [starts[u]:starts[u + 1]]."""

    starts: Array
    words: Array
    counts: Array
    vocabulary_size: int

    def __len__(self) -> int:
        return len(self.starts) - 1


def author_names(corpus: Corpus) -> Array:
    """Ids of the words that name authors, except those the text uses as ordinary words."""
    vocabulary = corpus.vocabulary
    named = (word for author in corpus.authors for word in words(author))
    return np.flatnonzero(
        vocabulary.flags(form for word in named for form in (word, f"{word}'s", f"@{word}"))
    )


def topic_vocabulary(corpus: Corpus) -> tuple[Array, Array]:
    """Ids of the words that topics are made of, and of the names left out of them."""
    candidates = corpus.vocabulary.words.between(0, 4 * VOCABULARY_SIZE)
    usable = np.array(
        [
            (word[:1].isalpha() and (len(word) > 1 or not word.isascii())) or word[:1] == "#"
            for word in candidates
        ]
    )
    usable &= ~corpus.is_stop_word[: len(usable)]
    names = author_names(corpus)
    names = names[names < len(usable)]
    names = names[usable[names]]
    usable[names] = False
    return np.flatnonzero(usable)[:VOCABULARY_SIZE], names


def default_unit(corpus: Corpus) -> str:
    """Short messages are pooled by day, unless a day is a crowd of unrelated posts."""
    if corpus.dated < len(corpus) / 2 or np.median(corpus.lengths) > SHORT_DOCUMENT:
        return "document"
    day = corpus.days.astype(np.int64)
    days = np.count_nonzero(np.diff(day)) + 1
    if days < 30:
        return "document"
    if corpus.dated / days <= QUIET_DAY:
        return "day"
    if "author" not in corpus.columns:
        return "document"
    turns = len(np.unique(day << 32 | corpus.columns["author"].codes[: corpus.dated] + 1))
    return "day" if corpus.dated >= 2 * turns else "document"


def unit_of_documents(corpus: Corpus, unit: str) -> Array:
    """Days are pooled by language too, or every topic of a bilingual chat would mix the two."""
    units = np.arange(len(corpus))
    if unit == "day":
        corpus.require_dates()
        keys = corpus.days.astype(np.int64) << 16 | corpus.languages.codes[: corpus.dated] + 1
        units[: corpus.dated] = np.unique(keys, return_inverse=True)[1]
    return units


def topic_tokens(corpus: Corpus, documents: Array, column_of: Array) -> tuple[Array, Array]:
    """The topic words of some documents, end to end, and where each document's start."""
    starts, stops = corpus.starts[documents], corpus.starts[documents + 1]
    columns = column_of[corpus.tokens[ranges(starts, stops)]]
    kept = np.flatnonzero(columns >= 0)
    return columns[kept], np.searchsorted(kept, offsets_of(stops - starts))


def columns_of(corpus: Corpus, vocabulary: Array) -> Array:
    column_of = np.full(len(corpus.vocabulary), -1, np.int32)
    column_of[vocabulary] = np.arange(len(vocabulary))
    return column_of


def bags_of(corpus: Corpus, documents: Array, units: Array, vocabulary: Array) -> Bags:
    columns, starts = topic_tokens(corpus, documents, columns_of(corpus, vocabulary))
    pairs, counts = np.unique(
        np.repeat(units[documents] << 32, np.diff(starts)) | columns, return_counts=True
    )
    unit_starts = np.append(np.flatnonzero(np.diff(pairs >> 32, prepend=-1)), len(pairs))
    return Bags(
        unit_starts, (pairs & 0xFFFFFFFF).astype(np.int32), counts.astype(np.float32), len(vocabulary)
    )

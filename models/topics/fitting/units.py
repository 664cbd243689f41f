"""What topics are fitted to: documents, pooled into units, as bags of words."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array, offsets_of, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.models.topics.fitting.chatter import pasted_code
from wordshell.models.topics.fitting.vocabulary import topic_vocabulary
from wordshell.models.topics.settings import SweepSettings, TopicSettings

SHORT_DOCUMENT = 40
QUIET_DAY = 30
FEWEST_CONVERSATIONS = 30
CROWDED_ROOM = 30  # speakers a day, who then hold many conversations at once


@dataclass
class Bags:
    """Units as bags of words: unit u has `words` and `counts` [starts[u]:starts[u + 1]]."""

    starts: Array
    words: Array
    counts: Array
    vocabulary_size: int
    pooled: bool = False  # a unit is many documents

    def __len__(self) -> int:
        return len(self.starts) - 1

    def matrix(self) -> sparse.csr_array:
        """(units, words)"""
        return sparse.csr_array((self.counts, self.words, self.starts), (len(self), self.vocabulary_size))

    def without_zeros(self) -> "Bags":
        kept = np.flatnonzero(self.counts)
        return replace(
            self, starts=kept.searchsorted(self.starts), words=self.words[kept], counts=self.counts[kept]
        )

    def every(self, step: int) -> "Bags":
        starts, stops = self.starts[:-1:step], self.starts[1::step]
        pairs = ranges(starts, stops) if step > 1 else slice(None)
        return Bags(
            offsets_of(stops - starts),
            self.words[pairs],
            self.counts[pairs],
            self.vocabulary_size,
            self.pooled,
        )


def _conversations(corpus: Corpus) -> Array:
    """Each dated document's conversation, numbered from zero: one day of one chat."""
    keys = corpus.days.astype(np.int64) << 32
    if "chat" in corpus.columns:
        keys |= corpus.columns["chat"].codes[: corpus.dated] + 1
    return np.unique(keys, return_inverse=True)[1].astype(np.int64)


def _has_regulars(corpus: Corpus) -> bool:
    """Whether the text is from chats, or from authors who come back. Headlines and reviews are not."""
    return "chat" in corpus.columns or 0 < len(corpus.authors) <= len(corpus) / 2


def default_unit(corpus: Corpus) -> str:
    """Short messages are pooled by conversation, unless a day is a crowd of unrelated posts."""
    if corpus.dated < len(corpus) / 2 or np.median(corpus.lengths) > SHORT_DOCUMENT:
        return "document"
    conversations = _conversations(corpus)
    count = conversations.max(initial=0) + 1
    if count < FEWEST_CONVERSATIONS:
        return "document"
    if corpus.dated / count <= QUIET_DAY:
        return "day" if _has_regulars(corpus) else "document"
    if "author" not in corpus.columns:
        return "document"
    turns = len(np.unique(conversations << 32 | corpus.columns["author"].codes[: corpus.dated] + 1))
    if corpus.dated < 2 * turns:
        return "document"
    return "speaker" if turns > CROWDED_ROOM * count else "day"


def unit_of_documents(corpus: Corpus, unit: str) -> Array:
    """Conversations are split by language, or every topic of a bilingual chat would mix the two."""
    units = np.arange(len(corpus))
    if unit != "document":
        corpus.require_dates()
        keys = _conversations(corpus) << 16 | corpus.languages.codes[: corpus.dated] + 1
        if unit == "speaker" and corpus.authors:
            speakers = corpus.columns["author"].codes[: corpus.dated] + 1
            keys = np.unique(keys, return_inverse=True)[1].astype(np.int64) << 32 | speakers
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
    pooled = bool((units != np.arange(len(units))).any())
    unit_starts = np.append(np.flatnonzero(np.diff(pairs >> 32, prepend=-1)), len(pairs))
    return Bags(
        unit_starts, (pairs & 0xFFFFFFFF).astype(np.int32), counts.astype(np.float32), len(vocabulary), pooled
    )


@dataclass
class TrainingData:
    vocabulary: Array
    names: Array
    unit: str
    documents: Array  # that have words in `bags`
    bags: Bags
    sampled: float  # the share of units in `bags`


def training_data(corpus: Corpus, settings: TopicSettings | SweepSettings, most_words: int) -> TrainingData:
    vocabulary, names = topic_vocabulary(corpus, settings.vocabulary == "labmt")
    unit = settings.unit or default_unit(corpus)
    units = unit_of_documents(corpus, unit)
    sampled = min(1.0, most_words / max(int(corpus.vocabulary.counts[vocabulary].sum()), 1))
    draws = np.random.default_rng(settings.seed).random(len(corpus))
    documents = np.flatnonzero(((draws - draws.min())[units] <= sampled) & ~pasted_code(corpus))
    documents = documents[np.diff(topic_tokens(corpus, documents, columns_of(corpus, vocabulary))[1]) > 0]
    bags = bags_of(corpus, documents, units, vocabulary)
    if len(bags) < 2 or len(vocabulary) < 2:
        raise UserError("Too little text for topics: they need several documents with more than stop words.")
    return TrainingData(vocabulary, names, unit, documents, bags, sampled)

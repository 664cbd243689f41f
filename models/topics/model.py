"""A fitted topic model as it is asked. Topics are numbered from 0 here, roughly the largest first."""

from copy import copy
from functools import cached_property
from typing import cast

import numpy as np

from wordshell.corpora.compute.arrays import Array, best, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.tokenizer import bare, fold, words
from wordshell.models.counts.concordance import uses_by_document
from wordshell.models.counts.frequencies import word_counts
from wordshell.models.topics.settings import BUILT_IN, SweepMeta, TopicMeta

LABEL_WORDS, LABEL_CANDIDATES = 5, 100
# A word that is rarer in a topic does not describe it. Set by reading the labels of complaints and headlines.
LEAST_LABEL_USES, LEAST_LABEL_SHARE = 2.5, 0.2  # the share is of the uses of the topic's fifth word
SMOOTHING = 0.5  # uses
OWN_WORD_LIFT = 2  # over its rate in the other topics; set by reading a support channel's topics
LEAST_LANGUAGE_SHARE = 0.1  # of the uses of a topic's likeliest words, for a place in its label
TYPICAL_LENGTH, LEADING_WORDS, NO_LEADING_WORD = 10, 10, 0.01
ABSENT_TOPIC = 1e-3  # words that a document is taken to have of a topic too small to be stored


class Topics:
    def __init__(self, bundle: Bundle, corpus: Corpus) -> None:
        self.bundle, self.corpus = bundle, corpus
        self.vocabulary = bundle.arrays["vocabulary"]  # the corpus's id of each column
        self.counts = bundle.arrays["topic_words"]  # (topics, columns), smoothed
        self.overall_shares = bundle.arrays["totals"] / bundle.arrays["totals"].sum()
        self._sizes = self.counts.sum(axis=1)
        self._starts = bundle.arrays["document_starts"]
        self._topics = bundle.arrays["document_topics"]
        self._weights = bundle.arrays["document_weights"]

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def name(self) -> str:
        """The pretrained model that these topics come from, if any."""
        return cast(TopicMeta, self.bundle.meta).get("chosen", {}).get("encoder", BUILT_IN)

    @cached_property
    def probabilities(self) -> Array:
        """p(word | topic), as (topics, columns)."""
        return np.asarray(self.counts / self.counts.sum(axis=1, keepdims=True))

    @cached_property
    def _word_totals(self) -> Array:
        return np.asarray(self.counts.sum(axis=0))

    @cached_property
    def main_topics(self) -> Array:
        """The topic that has most of each document's words, or -1."""
        sizes = np.diff(self._starts)
        documents = np.flatnonzero(sizes)
        starts = self._starts[documents]
        largest = np.repeat(np.maximum.reduceat(self._weights, starts), sizes[documents])
        main = np.full(len(sizes), -1, np.int32)
        main[documents] = np.minimum.reduceat(
            np.where(self._weights == largest, self._topics.astype(np.int32), len(self)), starts
        )
        return main

    def within(self, mask: Array) -> "Topics":
        """The same topics, with only the words of these documents and as often as they use them."""
        if mask.all():
            return self
        sizes = self.grouped(mask.astype(np.int32) - 1, 1)[0] + ABSENT_TOPIC
        joint = self.probabilities * sizes[:, None]
        own = copy(self)
        own.counts = joint / joint.sum(axis=0) * word_counts(self.corpus, mask)[self.vocabulary]
        own.probabilities = own.counts / np.maximum(own.counts.sum(axis=1, keepdims=True), 1e-12)
        own._word_totals = own.counts.sum(axis=0)
        return own

    def likeliest(self, topic: int, count: int) -> Array:
        """The columns of a topic's commonest words, but for those that the user ignores."""
        is_shown = (self.counts[topic] > 0) & ~self.corpus.is_ignored[self.vocabulary]
        return best(np.where(is_shown, self.counts[topic], -np.inf), count)

    def spell(self, columns: Array) -> list[str]:
        return list(map(self.corpus.name_of, self.vocabulary[columns].tolist()))

    def _is_frequent(self, topic: int, likeliest: Array) -> Array:
        """Which of a topic's likeliest words are used enough to stand for it."""
        uses = self.counts[topic, likeliest]
        leading = uses[:LABEL_WORDS].min(initial=np.inf)
        return np.asarray(uses >= max(LEAST_LABEL_SHARE * leading, min(LEAST_LABEL_USES, leading), SMOOTHING))

    def top_words(self, topic: int, count: int = 10) -> list[str]:
        """The likeliest words, but last those that the other topics use about as much."""
        likely = self.likeliest(topic, max(count, LABEL_CANDIDATES))
        # Judged on the whole corpus, since a selection may hold little but this topic.
        counts = self.bundle.arrays["topic_words"]
        elsewhere = counts[:, likely].sum(axis=0) - counts[topic, likely]
        rest = self._sizes.sum() - self._sizes[topic]
        is_own = counts[topic, likely] / self._sizes[topic] >= OWN_WORD_LIFT * elsewhere / rest
        is_own &= self._is_frequent(topic, likely)
        ranked = np.concatenate([self._languages_in_turn(topic, likely[is_own]), likely[~is_own]])
        return list(dict.fromkeys(self.spell(ranked)))[:count]

    def _languages_in_turn(self, topic: int, columns: Array) -> Array:
        """Reorder a ranking so that each of a topic's main languages has words near its head."""
        if "word_languages" not in self.bundle.arrays or not len(columns):
            return columns
        languages = self.bundle.arrays["word_languages"][columns]
        uses = self.counts[topic, columns]
        turns = np.arange(len(columns))  # Shared words and minor languages keep their places.
        for language in np.unique(languages[languages >= 0]).tolist():
            is_in = languages == language
            if uses[is_in].sum() >= LEAST_LANGUAGE_SHARE * uses.sum():
                turns[is_in] = np.minimum(turns[is_in], 2 * np.arange(is_in.sum()))
        return columns[np.argsort(turns, kind="stable")]

    def label(self, topic: int) -> str:
        """The likeliest words, then those that belong most to this topic alone."""
        # Among all words, the highest lift goes to oddities that one document repeats.
        likely = self.likeliest(topic, LABEL_CANDIDATES)
        likely = likely[self._is_frequent(topic, likely)]
        distinctive = self.spell(
            likely[best(self.counts[topic, likely] / self._word_totals[likely], LABEL_WORDS)]
        )
        by_bare_form: dict[str, str] = {}
        for word in [*self.top_words(topic, LABEL_WORDS), *distinctive]:
            by_bare_form.setdefault(bare(fold(word)), word)
        return ", ".join(by_bare_form.values())

    def grouped(self, groups: Array, count: int) -> Array:
        """Words by (group, topic), given each document's group, or -1 to leave it out."""
        chosen = np.flatnonzero(groups >= 0)
        first, stop = (chosen[0], chosen[-1] + 1) if len(chosen) else (0, 0)
        starts = self._starts[first : stop + 1]
        entries = slice(starts[0], starts[-1])
        keys = (
            np.repeat((groups[first:stop] + 1) * np.int64(len(self)), np.diff(starts)) + self._topics[entries]
        )
        return np.bincount(keys, self._weights[entries], (count + 1) * len(self)).reshape(-1, len(self))[1:]

    def shares(self, mask: Array) -> Array:
        words = self.overall_shares if mask.all() else self.grouped(mask.astype(np.int32) - 1, 1)[0]
        if not words.any():
            raise UserError("Those documents hold only stop words and rare words, so they have no topics.")
        return np.asarray(words / words.sum())

    def typical_documents(self, topic: int, mask: Array, count: int) -> list[int]:
        """Documents that are mostly this topic and long enough to show it, no two with the same text."""
        entries = np.flatnonzero(self._topics == topic)
        documents = self._starts.searchsorted(entries, side="right") - 1
        weights, lengths = self._weights[entries], self.corpus.lengths[documents]
        # Rare words fall to a topic almost by chance, so a document must also have its leading words.
        leading = np.full(len(self.corpus), NO_LEADING_WORD)
        for column in self.likeliest(topic, LEADING_WORDS).tolist():
            uses = self.corpus.positions.find([int(self.vocabulary[column])])
            leading[self.corpus.documents_at(uses)] += self.counts[topic, column] / self._word_totals[column]
        scores = leading[documents] * weights / (lengths + TYPICAL_LENGTH)
        ranked = documents[best(np.where(mask[documents], scores, -np.inf), 40 * count)]
        distinct: dict[frozenset[int], int] = {}
        for document in ranked.tolist():
            ids = frozenset(
                self.corpus.tokens[self.corpus.starts[document] : self.corpus.starts[document + 1]].tolist()
            )
            if len(distinct) < count and all(
                len(ids & other) < 0.6 * min(len(ids), len(other)) for other in distinct
            ):
                distinct[ids] = document
        return list(distinct.values())

    def word_by_group(self, word: str, groups: Array, count: int) -> Array:
        """A word's uses by (group, topic). Each divides as p(word | topic) p(topic | its document)."""
        uses = uses_by_document(self.corpus, word)
        # A word that is none of the topics' own just follows its documents.
        columns = np.isin(self.vocabulary, self.corpus.vocabulary.ids(words(word)))
        affinity = self.probabilities[:, columns].mean(axis=1) if columns.any() else 1
        documents = np.flatnonzero(uses * (groups >= 0))
        starts, stops = self._starts[documents], self._starts[documents + 1]
        entries = ranges(starts, stops)
        splits = np.full((len(documents), len(self)), ABSENT_TOPIC, np.float32)
        splits[np.repeat(np.arange(len(documents)), stops - starts), self._topics[entries]] += self._weights[
            entries
        ]
        splits *= affinity
        splits *= (uses[documents] / splits.sum(axis=1))[:, None]
        return np.column_stack([np.bincount(groups[documents], topic, count) for topic in splits.T])


def open_sweep(bundle: Bundle, corpus: Corpus) -> SweepMeta:
    return cast(SweepMeta, bundle.meta)

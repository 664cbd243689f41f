"""Runs of days on which a word is in far more documents than usual: a scan statistic (Kulldorff 1997)."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array, best, offsets_of, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY

# These were set by reading the stories of news and forum headlines, year by year.
LEAST_DOCUMENTS, LEAST_RISE, FULL_RISE = 5, 3, 15
LONGEST_DAYS = 75
FLANK_LENGTHS, LEAST_FLANK_DAYS = 2, 28
DAYS_OF_USE = (1, 2, 3, 4, 6, 9, 13, 19, 28, 42, 63)  # the lengths of run that are tried
YEAR = 365
CHANCE = 0.01  # of any burst in text whose dates mean nothing


@dataclass(frozen=True)
class Burst:
    word: int
    documents: Array  # those of its days that have the word
    expected: float


def content_words(corpus: Corpus, documents: Array) -> tuple[Array, Array]:
    """Each (word, document) pair once, by word and then document, without stop words."""
    starts, stops = corpus.starts[documents], corpus.starts[documents + 1]
    words = corpus.tokens[ranges(starts, stops)]
    kept = (words != BOUNDARY) & ~corpus.is_stop_word[words]
    keys = np.sort(words[kept].astype(np.int64) << 32 | np.repeat(documents, stops - starts)[kept])
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return keys >> 32, keys & 0xFFFFFFFF


def surprise(observed: Array | float, expected: Array | float) -> Array:
    """The Poisson log-likelihood ratio."""
    return np.asarray(observed * np.log(observed / expected) - observed + expected)


class Scan:
    """The words of some dated documents by day. A cell is one word on one day."""

    def __init__(self, corpus: Corpus, documents: Array) -> None:
        self.corpus, self.documents = corpus, documents
        days = corpus.days.astype(np.int64)
        self._days = days - days[documents[0]]
        self._span = int(self._days[documents[-1]]) + 1
        words, self._users = content_words(corpus, documents)
        self.counts = np.bincount(words, minlength=len(corpus.vocabulary))  # documents with each word
        keys = words * self._span + self._days[self._users]
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        self._cells, self._uses_before = keys[firsts], np.append(firsts, len(keys))
        # Exposure is in words, so that a spell of long documents is not a burst of every word.
        self._text_before = offsets_of(np.bincount(self._days[self._users], minlength=self._span))
        self.least_score = float(np.log(max(len(firsts), 1) / CHANCE))

    def _rate(self, word: Array, *spells: tuple[Array, Array]) -> Array:
        """Each word's rate over some spells together. A spell is a first day and the day after its last."""
        uses, text = np.zeros(len(word)), np.zeros(len(word))
        for spell in spells:
            days = np.clip(spell, 0, self._span)
            uses += np.diff(self._uses_before[self._cells.searchsorted(word * self._span + days)], axis=0)[0]
            text += np.diff(self._text_before[days], axis=0)[0]
        return uses / np.maximum(text, 1)

    def _habit(self, word: Array, start: Array, stop: Array) -> Array:
        """A standing heading is as common just before and after a run, and a month's name a year away."""
        reach = np.maximum(FLANK_LENGTHS * (stop - start), LEAST_FLANK_DAYS)
        nearby = self._rate(word, (start - reach, start), (stop, stop + reach))
        yearly = self._rate(word, (start - YEAR, stop - YEAR), (start + YEAR, stop + YEAR))
        return np.asarray(np.maximum(nearby, yearly))

    def bursts(self, wanted: Array, most: int) -> list[Burst]:
        """Each word's strongest burst within the days of the wanted documents, the largest first."""
        word, day = np.divmod(self._cells, self._span)
        is_outside = np.bincount(self._days[self.documents], ~wanted[self.documents], self._span) > 0
        is_outside[self._days[self.documents[wanted[self.documents]]]] = False
        outside_before = offsets_of(is_outside)
        starts = np.flatnonzero(~is_outside[day] & (self.counts[word] >= LEAST_DOCUMENTS))
        found = []
        for length in DAYS_OF_USE:
            starts = starts[starts + length <= len(day)]
            ends = starts + length - 1
            starts = starts[
                (word[starts] == word[ends])
                & (day[ends] - day[starts] < LONGEST_DAYS)
                & (outside_before[day[ends]] == outside_before[day[starts]])
                & ~is_outside[day[ends]]
            ]
            uses = self._uses_before[starts + length] - self._uses_before[starts]
            at, uses = starts[uses >= LEAST_DOCUMENTS], uses[uses >= LEAST_DOCUMENTS]
            first, last = day[at], day[at + length - 1]
            text = self._text_before[last + 1] - self._text_before[first]
            expected = text * self.counts[word[at]] / self._text_before[-1]
            up = uses >= LEAST_RISE * expected
            at, uses, text = at[up], uses[up], text[up]
            expected = np.maximum(expected[up], text * self._habit(word[at], first[up], last[up] + 1))
            scores = surprise(uses, expected) * (uses >= LEAST_RISE * expected)
            found.append(np.column_stack([at, uses, expected, scores])[scores > self.least_score])
        runs = np.concatenate(found)
        runs = runs[np.argsort(-runs[:, 3], kind="stable")]
        strongest = np.sort(np.unique(word[runs[:, 0].astype(int)], return_index=True)[1])
        runs = runs[strongest]
        # Past some rise, size matters more: else a few documents with a rare name outrank a long affair.
        sizes = surprise(runs[:, 1], np.maximum(runs[:, 2], runs[:, 1] / FULL_RISE))
        bursts = []
        for cell, count, usual, _ in runs[best(sizes, most)].tolist():
            documents = self._users[self._uses_before[int(cell)] :][: int(count)]
            bursts.append(Burst(int(word[int(cell)]), documents[wanted[documents]], usual))
        return bursts

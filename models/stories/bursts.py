"""Runs of days on which a word is in far more documents than usual: a scan statistic (Kulldorff 1997)."""

from collections.abc import Iterator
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
BLOCK = 1 << 15  # cells scanned at a time, so that they stay in the cache
CHANCE = 0.01  # of any burst in text whose dates mean nothing


@dataclass(frozen=True)
class Burst:
    word: int
    documents: Array  # those of its days that have the word
    expected: float

    @property
    def size(self) -> float:
        return float(_size(len(self.documents), self.expected))


def _is_first(keys: Array) -> Array:
    """Where each run of equal keys starts."""
    is_first = np.ones(len(keys), bool)
    is_first[1:] = keys[1:] != keys[:-1]
    return is_first


def content_words(corpus: Corpus, documents: Array) -> tuple[Array, Array]:
    """Each (word, document) pair once, by word and then document, without stop words."""
    starts, stops = corpus.starts[documents], corpus.starts[documents + 1]
    is_stretch = documents[-1] - documents[0] == len(documents) - 1
    words = corpus.tokens[slice(starts[0], stops[-1]) if is_stretch else ranges(starts, stops)]
    kept = np.flatnonzero((words != BOUNDARY) & ~corpus.is_stop_or_ignored[words])
    keys = words[kept].astype(np.int64)
    keys <<= 32
    keys |= np.repeat(documents.astype(np.int32), stops - starts)[kept]
    keys.sort()
    keys = keys[_is_first(keys)]
    return keys >> 32, keys & 0xFFFFFFFF


def surprise(observed: Array | float, expected: Array | float) -> Array:
    """The Poisson log-likelihood ratio."""
    return np.asarray(observed * np.log(observed / expected) - observed + expected)


def _size(observed: Array | float, expected: Array | float) -> Array:
    """Past some rise, numbers matter more: else a few documents with a rare name outrank a long affair."""
    return surprise(observed, np.maximum(expected, observed / FULL_RISE))


class Scan:
    """The words of some dated documents by day. A cell is one word on one day."""

    def __init__(self, corpus: Corpus, documents: Array) -> None:
        self.corpus, self.documents = corpus, documents
        days = corpus.days.astype(np.int64)
        self._days = days - days[documents[0]]
        self._span = int(self._days[documents[-1]]) + 1
        words, self._users = content_words(corpus, documents)
        self.counts = np.bincount(words, minlength=len(corpus.vocabulary))  # documents with each word
        days_of_use = self._days[self._users]
        keys = words * self._span + days_of_use
        self._uses_before = np.flatnonzero(np.append(_is_first(keys), True))
        self._cells = keys[self._uses_before[:-1]]
        # Exposure is in words, so that a spell of long documents is not a burst of every word.
        self._text_before = offsets_of(np.bincount(days_of_use, minlength=self._span))
        self.least_score = float(np.log(max(len(self._cells), 1) / CHANCE))

    def documents_with(self, word: int) -> Array:
        first = self._uses_before[self._cells.searchsorted(word * self._span)]
        return self._users[first : first + self.counts[word]]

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

    def _rises(self, cells: slice) -> Iterator[Array]:
        """Runs that start in these cells and stand out from their word's overall rate.

        The columns are the first cell, the last cell and the expected count.
        """
        reach = slice(cells.start, min(cells.stop + DAYS_OF_USE[-1], len(self._cells)))
        word, day = np.divmod(self._cells[reach], self._span)
        rate = self.counts[word] / self._text_before[-1]
        due_before, due_after = rate * self._text_before[day], rate * self._text_before[day + 1]
        before, after = self._uses_before[reach], self._uses_before[1:][reach]
        # One comparison of these tests a run's rise, and one of `place` that it is short and of one word.
        excess_before, excess_after = before - LEAST_RISE * due_before, after - LEAST_RISE * due_after
        place = word * (self._span + LONGEST_DAYS) + day
        too_late = place + LONGEST_DAYS
        for length in DAYS_OF_USE:
            count = max(min(cells.stop - cells.start, len(day) - length + 1), 0)
            ends = slice(length - 1, length - 1 + count)
            is_up = excess_after[ends] >= excess_before[:count]
            is_up &= (place[ends] < too_late[:count]) & (after[ends] - before[:count] >= LEAST_DOCUMENTS)
            first = np.flatnonzero(is_up)
            last = first + length - 1
            expected = due_after[last] - due_before[first]
            clear = surprise(after[last] - before[first], expected) > self.least_score
            yield np.column_stack([first[clear] + cells.start, last[clear] + cells.start, expected[clear]])

    def bursts(self, wanted: Array, most: int) -> list[Burst]:
        """Each word's strongest burst within the days of the wanted documents, the largest first."""
        if not len(self._cells):
            return []
        is_outside = np.bincount(self._days[self.documents], ~wanted[self.documents], self._span) > 0
        is_outside[self._days[self.documents[wanted[self.documents]]]] = False
        outside_before = offsets_of(is_outside)
        blocks = (slice(start, start + BLOCK) for start in range(0, len(self._cells), BLOCK))
        rises = np.concatenate([found for block in blocks for found in self._rises(block)])
        days = self._cells[rises[:, :2].astype(int)] % self._span
        inside = outside_before[days[:, 1] + 1] == outside_before[days[:, 0]]
        rises, (start, stop) = rises[inside], (days[inside] + [0, 1]).T
        first, last = rises[:, :2].astype(int).T
        word = self._cells[first] // self._span
        uses = self._uses_before[last + 1] - self._uses_before[first]
        text = self._text_before[stop] - self._text_before[start]
        expected = np.maximum(rises[:, 2], text * self._habit(word, start, stop))
        scores = surprise(uses, expected) * (uses >= LEAST_RISE * expected)
        ranked = best(np.where(scores > self.least_score, scores, -np.inf), len(scores))
        strongest = ranked[np.sort(np.unique(word[ranked], return_index=True)[1])]
        bursts = []
        for run in strongest[best(_size(uses[strongest], expected[strongest]), most)].tolist():
            documents = self._users[self._uses_before[first[run]] :][: uses[run]]
            bursts.append(Burst(int(word[run]), documents[wanted[documents]], float(expected[run])))
        return bursts

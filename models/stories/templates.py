"""Documents that fill in a form: a recurring column, or a page for every county."""

from collections import Counter
from functools import cached_property

import numpy as np

from wordshell.corpora.compute.arrays import Array, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY

# These were set by reading the stories of news and forum headlines.
RUN = 4  # tokens, counting a sentence's edges: longer than most names
LEAST_COPIES, LEAST_SHARE = 5, 0.02  # of the documents, for a run to be part of a form
LEAST_FIXED = 0.5  # of a document's words
ONE_SOURCE = 0.75  # of the copies. What several people repeat is a saying, and no form
NEARLY_ALL = 0.8
OPENING = 200  # tokens, which are enough to judge a long document by
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Templates:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    @cached_property
    def _slots(self) -> Array:
        """Each word's id, but one id for all numbers, since a form changes its date and figures."""
        vocabulary = self.corpus.vocabulary
        slots = np.arange(len(vocabulary), dtype=np.uint64)
        for digit in "0123456789":
            slots[vocabulary.starting_with(digit)] = len(vocabulary)
        return slots

    def _fixed_shares(self, documents: Array) -> Array:
        """How much of each document lies in runs of words that many of the others have too."""
        starts = self.corpus.starts[documents] - 1  # from the boundary before it
        stops = np.minimum(self.corpus.starts[documents + 1], starts + OPENING)
        tokens = self._slots[self.corpus.tokens[ranges(starts, stops)]]
        owners = np.repeat(np.arange(len(documents)), stops - starts)
        firsts = np.flatnonzero(owners[: 1 - RUN] == owners[RUN - 1 :])
        hashes = np.zeros(len(firsts), np.uint64)
        for step in range(RUN):
            hashes = hashes * _MULTIPLIER + tokens[firsts + step]
        runs, copies = np.unique(hashes, return_inverse=True, return_counts=True)[1:]
        shared = firsts[copies[runs] >= max(LEAST_COPIES, LEAST_SHARE * len(documents))]
        is_fixed = np.zeros(len(tokens), bool)
        is_fixed[shared[:, None] + np.arange(RUN)] = True
        is_word = tokens != BOUNDARY
        return np.asarray(np.bincount(owners, is_fixed & is_word) / np.bincount(owners, is_word).clip(1))

    def _is_heading(self, word: int, documents: Array) -> bool:
        """Whether the word is a tag, set off at the start of nearly all of them."""
        starts = self.corpus.starts[documents]
        return bool(
            np.mean((self.corpus.tokens[starts] == word) & self.corpus.has_pause(starts)) >= NEARLY_ALL
        )

    def without_forms(self, word: int, documents: Array) -> Array:
        is_form = (self._fixed_shares(documents) >= LEAST_FIXED) | self._is_heading(word, documents)
        sources = Counter(map(self.corpus.author_of, documents[is_form].tolist()))
        if max(sources.values(), default=0) < ONE_SOURCE * sources.total():
            return documents
        return np.asarray(documents[~is_form])

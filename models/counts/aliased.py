"""A corpus's words as they are counted: all that an alias covers is one word."""

from functools import cached_property

import numpy as np

from wordshell.corpora.compute.arrays import Array, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.tokenizer import fold
from wordshell.models.counts.frequencies import word_counts


class AliasedWords:
    """The vocabulary's ids, then one for each alias, then `filler` for the later words of its phrases."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.names = corpus, list(corpus.naming.aliases)
        self.first_alias = len(corpus.vocabulary)
        self.filler = self.first_alias + len(self.names)
        self._uses = [corpus.uses(name) for name in self.names]

    def flags(self, of_words: Array, of_aliases: list[bool] | None = None) -> Array:
        """A mask over the vocabulary as one over these ids."""
        return np.append(of_words, [*(of_aliases or [False] * len(self.names)), False])

    @cached_property
    def is_ignored(self) -> Array:
        return self.flags(self.corpus.is_ignored, list(map(self.corpus.ignores, self.names)))

    @cached_property
    def is_stop_word(self) -> Array:
        """The user's own too."""
        return np.asarray(self.flags(self.corpus.is_stop_word) | self.is_ignored)

    @cached_property
    def covered(self) -> Array:
        """The positions of the tokens that aliases replace."""
        spans = (ranges(starts, starts + lengths) for starts, lengths in self._uses)
        return np.unique(np.concatenate([np.zeros(0, int), *spans]))

    @cached_property
    def tokens(self) -> Array:
        if not self.names:
            return self.corpus.tokens
        tokens = self.corpus.tokens.astype(np.int32)
        tokens[self.covered] = self.filler
        for id, (starts, _) in enumerate(self._uses, self.first_alias):
            tokens[starts] = id
        return tokens

    def near_aliases(self, reach: int) -> Array:
        """Positions, in order, that include all within `reach` words of an alias. An alias is one word."""
        is_near = np.zeros(len(self.corpus.tokens), bool)
        longest = max(int(lengths.max(initial=1)) for _, lengths in self._uses)
        for offset in range(-reach * longest, reach * longest + 1):
            is_near.put(self.covered + offset, True, mode="clip")
        return np.flatnonzero(is_near)

    def counts(self, mask: Array) -> Array:
        corpus = self.corpus
        counts = np.append(word_counts(corpus, mask), np.zeros(len(self.names) + 1, int))
        covered = self.covered[mask[corpus.documents_at(self.covered)]]
        np.subtract.at(counts, corpus.tokens[covered], 1)
        np.add.at(counts, self.tokens[covered], 1)
        counts[self.filler] = 0
        return counts

    def starting_with(self, prefix: str) -> Array:
        """A mask over ids."""
        vocabulary = self.corpus.vocabulary
        start, stop = vocabulary.prefix_ranks(prefix)
        words = (vocabulary.alphabet_rank >= start) & (vocabulary.alphabet_rank < stop)
        return self.flags(words, [fold(name).startswith(prefix) for name in self.names])

    def documents_of_uses(self, id: int) -> Array:
        """The document of each use."""
        is_alias = id >= self.first_alias
        uses = self._uses[id - self.first_alias][0] if is_alias else np.sort(self.corpus.positions.find([id]))
        return self.corpus.documents_at(uses[self.tokens[uses] == id])

    def spelling(self, id: int) -> str:
        if id >= self.first_alias:
            return self.names[id - self.first_alias]
        return self.corpus.vocabulary.spellings[id]

    def spelling_of(self, ids: list[int]) -> str:
        return (
            self.corpus.spelling_of(ids) if max(ids) < self.first_alias else " ".join(map(self.spelling, ids))
        )

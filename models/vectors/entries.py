"""What gets a vector, and the corpus as a stream of those entries."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.arrays import Array, split_evenly
from wordshell.corpora.corpus import Corpus

DROPPED = -1
SUBSAMPLING = 1e-4
# Subsampling leaves a small corpus too little, so it starts no lower than this many uses of a word.
LEAST_SUBSAMPLED_COUNT = 100


@dataclass
class Entries:
    words: list[str]  # commonest first
    spellings: list[str]
    counts: Array
    of_word: Array  # the entry of each word of the corpus, or DROPPED
    stream: Array  # an entry or DROPPED for each token of the corpus
    starts: Array  # of documents in `stream`

    def keep_chances(self) -> Array:
        """The share of each entry's uses that subsampling keeps (Mikolov et al. 2013)."""
        ratio = max(SUBSAMPLING * self.counts.sum(), LEAST_SUBSAMPLED_COUNT) / self.counts
        chances: Array = np.minimum(np.sqrt(ratio) + ratio, 1).astype(np.float32)
        return chances

    def shards(self, size: int) -> list[tuple[int, int]]:
        return split_evenly(self.starts, size)

    def subsampled(self, shard: tuple[int, int], chances: Array, gap: int, rng: np.random.Generator) -> Array:
        """The kept entries of some documents, with `gap` DROPPED after each so that no window spans two."""
        starts = self.starts[shard[0] : shard[1] + 1]
        entries = self.stream[starts[0] : starts[-1]]
        kept = np.flatnonzero(
            rng.random(len(entries), np.float32) < np.append(chances, np.float32(0))[entries]
        )
        ends = np.unique(np.searchsorted(kept, starts[1:] - starts[0]))
        return np.insert(entries[kept], np.repeat(ends, gap), DROPPED)


def plain_entries(corpus: Corpus, min_count: int) -> Entries:
    vocabulary = corpus.vocabulary
    size = int((vocabulary.counts >= min_count).sum())
    of_word = np.full(len(vocabulary), DROPPED, np.int32)
    of_word[1 : size + 1] = np.arange(size)
    return Entries(
        vocabulary.words.between(1, size + 1),
        vocabulary.spellings.between(1, size + 1),
        vocabulary.counts[1 : size + 1],
        of_word,
        of_word[corpus.tokens],
        corpus.starts,
    )

"""What gets a vector, and the corpus as a stream of those entries."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.models.vectors.phrases import find_phrases

DROPPED = -1
CANDIDATE_WORDS = 1_000_000
LEAST_PHRASE_USES = 10
FRAGMENT_SHARE = 0.8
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
    is_fragment: Array  # a word that hardly occurs outside phrases

    def keep_chances(self) -> Array:
        """The share of each entry's uses that subsampling keeps (Mikolov et al. 2013)."""
        ratio = max(SUBSAMPLING * self.counts.sum(), LEAST_SUBSAMPLED_COUNT) / self.counts
        chances: Array = np.minimum(np.sqrt(ratio) + ratio, 1).astype(np.float32)
        return chances

    def drop_stream(self) -> None:
        """Once a method has taken what it needs, since the stream is as large as the tokens."""
        self.stream = np.empty(0, np.int32)

    def shards(self, size: int) -> list[tuple[int, int]]:
        """Stretches of `stream`. One huge document is cut like any other text."""
        return list(pairwise([*range(0, len(self.stream), size), len(self.stream)]))

    def subsampled(self, shard: tuple[int, int], chances: Array, rng: np.random.Generator) -> Array:
        """The kept entries of some documents, with DROPPED after each so that no window spans two."""
        entries = self.stream[slice(*shard)]
        inside = self.starts[slice(*self.starts.searchsorted(shard))]
        kept = np.flatnonzero(
            rng.random(len(entries), np.float32) < np.append(chances, np.float32(0))[entries]
        )
        ends = np.unique(np.searchsorted(kept, np.append(inside - shard[0], len(entries))))
        return np.insert(entries[kept], ends, DROPPED)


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
        np.zeros(size, bool),
    )


def _without_possessives(words: list[str], is_stop_word: Array) -> Array:
    """The id that each word counts as: `kpmg's` as `kpmg`, but not `it's` as `it`.

    A possessive that is commoner than its word, and so has the lower id, is a name of its own: `macy's`.
    """
    ids = {word: id for id, word in enumerate(words)}
    base = np.arange(len(words))
    for word, id in ids.items():
        if word.endswith("'s") and not is_stop_word[owner := ids.get(word[:-2], id)] and not is_stop_word[id]:
            base[id] = min(owner, id)
    return base


def entries_with_phrases(corpus: Corpus, min_count: int) -> Entries:
    """Possessives join their word, and collocations are entries too.

    A phrase takes every second use and leaves the others to its words, so that both get a vector.
    """
    words, spellings = (
        s.between(0, CANDIDATE_WORDS) for s in (corpus.vocabulary.words, corpus.vocabulary.spellings)
    )
    base = _without_possessives(words, corpus.is_stop_word)
    phrases = find_phrases(corpus, max(LEAST_PHRASE_USES, 2 * min_count))
    word_counts = np.bincount(base, corpus.vocabulary.counts[: len(words)], len(words))
    counts = np.concatenate([word_counts, [len(phrase.positions) for phrase in phrases]]).astype(np.int64)
    kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)]
    entry_of = np.full(len(counts), DROPPED, np.int32)
    entry_of[kept] = np.arange(len(kept))
    of_word = np.full(len(corpus.vocabulary), DROPPED, np.int32)
    of_word[: len(words)] = entry_of[base]

    stream = of_word[corpus.tokens]
    inside_phrases = np.zeros(len(kept) + 1)
    for phrase, entry in zip(phrases, entry_of[len(words) :].tolist(), strict=True):
        taken = phrase.positions[::2]
        for offset, id in enumerate(phrase.ids):
            stream[taken + offset] = DROPPED if offset else entry
            inside_phrases[of_word[id]] += len(phrase.positions)
    words += [phrase.words for phrase in phrases]
    spellings += [phrase.spelling for phrase in phrases]
    chosen = kept.tolist()
    is_fragment = inside_phrases[:-1] > FRAGMENT_SHARE * counts[kept]
    return Entries(
        [words[at] for at in chosen],
        [spellings[at] for at in chosen],
        counts[kept],
        of_word,
        stream,
        corpus.starts,
        is_fragment,
    )

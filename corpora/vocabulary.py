"""Words by id, commonest first, each with its usual spelling."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings
from wordshell.corpora.wording import closest

# Id 0 is no word. It stands before the first sentence of a token array and after every sentence.
BOUNDARY = 0
UNKNOWN = -1
SPELLING_CANDIDATES = 50_000
PRESORTED_BYTES = 24  # Few words share more, and Python sorts those.


def _alphabetical(words: Strings) -> Array:
    """Ids in order of their words. UTF-8 sorts as its text does, so ties are broken four bytes at a time."""
    padded = np.append(words.blob, np.zeros(4, np.uint8))
    four_bytes = np.ndarray(len(words.blob), ">u4", padded, strides=(1,))
    order = np.arange(len(words), dtype=np.int32)
    tied, groups = np.arange(len(words)), np.zeros(len(words), np.int64)
    for depth in range(0, PRESORTED_BYTES, 4):
        ids = order[tied]
        starts, ends = words.offsets[ids] + depth, words.offsets[ids + 1] - 1
        spare_bits = 8 * np.clip(starts + 4 - ends, 0, 4)
        keys = (
            groups << 32 | four_bytes[np.minimum(starts, ends)].astype(np.int64) >> spare_bits << spare_bits
        )
        ranking = np.argsort(keys)
        order[tied] = ids[ranking]
        is_first = np.diff(keys[ranking], prepend=-1, append=-1) != 0
        is_tied = ~(is_first[:-1] & is_first[1:])
        tied, groups = tied[is_tied], np.cumsum(is_first[:-1])[is_tied]
    order[tied] = sorted(np.sort(order[tied]).tolist(), key=words.__getitem__)
    return order


def vocabulary_arrays(words: Iterable[str], spellings: Iterable[str], counts: Array) -> dict[str, Array]:
    words, spellings = (
        texts if isinstance(texts, Strings) else Strings.of(texts) for texts in (words, spellings)
    )
    alphabetical = _alphabetical(words)
    alphabet_rank = np.empty_like(alphabetical)
    alphabet_rank[alphabetical] = np.arange(len(words))
    return {
        **words.arrays("words"),
        **spellings.arrays("spellings"),
        "word_counts": counts.astype(np.int64),
        "alphabetical": alphabetical,
        "alphabet_rank": alphabet_rank,
    }


class Vocabulary:
    """Looks words up by bisection, so that millions of them open as fast as a few."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.words = Strings.stored(arrays, "words")
        self.spellings = Strings.stored(arrays, "spellings")
        self.counts = arrays["word_counts"]
        self.alphabetical = arrays["alphabetical"]
        self.alphabet_rank = arrays["alphabet_rank"]
        self.id = lru_cache(maxsize=1 << 16)(self._id)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return self.id(word) != UNKNOWN

    def _rank(self, word: str) -> int:
        return bisect_left(self.alphabetical.data, word, key=self.words.__getitem__)

    def _id(self, word: str) -> int:
        rank = self._rank(word)
        found = rank < len(self) and self.words[self.alphabetical[rank]] == word
        return int(self.alphabetical[rank]) if found else UNKNOWN

    def spelling(self, word: str) -> str:
        """Empty if the word, or its case, is unknown."""
        return "" if (id := self.id(word)) == UNKNOWN else self.spellings[id]

    def ids(self, words: Iterable[str]) -> Array:
        return np.array([self.id(word) for word in words], np.int64)

    def flags(self, words: Iterable[str]) -> Array:
        """A mask over ids that is set for these words."""
        mask = np.zeros(len(self), bool)
        ids = self.ids(words)
        mask[ids[ids != UNKNOWN]] = True
        return mask

    def prefix_ranks(self, prefix: str) -> tuple[int, int]:
        """The stretch of `alphabetical` that starts with `prefix`."""
        return self._rank(prefix), self._rank(prefix + "\U0010ffff")

    def starting_with(self, prefix: str) -> Array:
        start, stop = self.prefix_ranks(prefix)
        return self.alphabetical[start:stop]

    def containing(self, part: str) -> Array:
        places = [match.start() for match in re.finditer(re.escape(part.encode()), self.words.blob.data)]
        return np.unique(self.words.offsets.searchsorted(places, side="right") - 1)

    def spelled_like(self, word: str) -> list[str]:
        return closest(word, filter(None, self.words.between(0, SPELLING_CANDIDATES)))


class ListedVocabulary(Vocabulary):
    """Reads all its words at once, and then finds them faster."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        super().__init__(arrays)
        words = list(self.words)
        self._in_order = [words[id] for id in self.alphabetical.tolist()]

    def _rank(self, word: str) -> int:
        return bisect_left(self._in_order, word)

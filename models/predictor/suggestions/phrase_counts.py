"""How often each word followed each context of a long text, in sorted arrays that merge and load quickly."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.text.tokenizer import fold, spans, tidy
from wordshell.models.predictor.layers import History

LONGEST_CONTEXT = 3
# A key is 39 bits of a context's hash, then a word's place in the alphabet. With a book learned, one
# context in a million is taken for another.
_WORD_BITS = 24
_WORD_MASK = (1 << _WORD_BITS) - 1
_CONTEXT_MASK = (1 << 63) - 1 - _WORD_MASK
_MULTIPLIER = 0x1E3779B97F4A7C15


def _hash(word: str) -> int:
    return int.from_bytes(blake2b(word.encode(errors="replace"), digest_size=8).digest()) >> 1


def read_words(text: str, spellings: dict[str, str]) -> list[str]:
    """Folded words, with "" for the start and each sentence's end. Their spellings are noted."""
    found = [""]
    for start, end in spans(text):
        word = fold(written := text[start:end])
        if word and (found[-1] or not written.istitle()):
            spellings[word] = tidy(written)
        found.append(word)
    return found


class PhraseCounts:
    """Never changed. A count is negative where text was taken back that was counted elsewhere."""

    def __init__(self, words: Sequence[str] = (), keys: Array | None = None, uses: Array | None = None):
        self.words = words  # in alphabetical order
        self.keys = np.zeros(0, np.int64) if keys is None else keys
        self.uses = np.zeros(0, np.int32) if uses is None else uses
        self._ids = {word: id for id, word in enumerate(words)}
        self._followers = lru_cache(maxsize=64)(self._find_followers)

    def plus(self, texts: Iterable[tuple[Sequence[str], int]]) -> "PhraseCounts":
        """With more texts, each as `read_words` gives it and counted so many times."""
        tokens, weights = list[str](), list[int]()
        for text, times in texts:
            tokens += text
            weights += [times] * len(text)
        words = sorted({*self.words, *tokens, ""})
        id_of = {word: id for id, word in enumerate(words)}
        new_ids = np.array([id_of[word] for word in self.words], np.int64)
        keys, uses = [self.keys & _CONTEXT_MASK | new_ids[self.keys & _WORD_MASK]], [self.uses]

        ids, times_at = np.array([id_of[word] for word in tokens], np.int64), np.array(weights, np.int32)
        hashes = np.zeros(len(words), np.int64)
        used = np.unique(ids)
        hashes[used] = [_hash(words[id]) for id in used.tolist()]
        at = np.flatnonzero(ids)
        contexts = np.zeros(len(at), np.int64)
        for length in range(LONGEST_CONTEXT + 1):
            keys.append(contexts & _CONTEXT_MASK | ids[at])
            uses.append(times_at[at])
            in_sentence = ids[at - length] != 0
            at = at[in_sentence]
            contexts = (contexts[in_sentence] + hashes[ids[at - length - 1]]) * _MULTIPLIER

        all_keys = np.concatenate(keys)
        order = all_keys.argsort(kind="stable")
        all_keys = all_keys[order]
        firsts = np.flatnonzero(np.diff(all_keys, prepend=-1))
        sums = np.add.reduceat(np.concatenate(uses)[order], firsts, dtype=np.int32)
        return PhraseCounts(words, all_keys[firsts][sums != 0], sums[sums != 0])

    def _find_followers(self, context: History) -> tuple[Array, Array, int]:
        """The sorted ids of the words after a context, their uses, and the sum of those."""
        hashed = 0
        for word in reversed(context):
            hashed = (hashed + _hash(word)) * _MULTIPLIER
        first = hashed & _CONTEXT_MASK
        rows = slice(*self.keys.searchsorted((first, first + _WORD_MASK)))
        return self.keys[rows] & _WORD_MASK, self.uses[rows], int(self.uses[rows].sum())

    def _starting_with(self, context: History, prefix: str) -> tuple[Array, Array]:
        ids, uses, _ = self._followers(context)
        ends = bisect_left(self.words, prefix), bisect_left(self.words, prefix + "\U0010ffff")
        start, stop = ids.searchsorted(ends).tolist()
        return ids[start:stop], uses[start:stop]

    def total(self, context: History, prefix: str = "") -> int:
        total = self._followers(context)[2]
        return int(self._starting_with(context, prefix)[1].sum()) if prefix else total

    def uses_of(self, context: History, words: Sequence[str]) -> Array:
        ids, uses, _ = self._followers(context)
        if not len(ids):
            return np.zeros(len(words), np.int32)
        asked = np.array([self._ids.get(word, -1) for word in words], np.int64)
        at = ids[:-1].searchsorted(asked)
        return np.asarray(uses[at] * (ids[at] == asked))

    def commonest(self, context: History, prefix: str, count: int) -> list[str]:
        ids, uses = self._starting_with(context, prefix)
        return [self.words[id] for id in (ids[best(uses, count)] if len(ids) > count else ids).tolist()]

"""Common words that are one slip of the finger away from what was typed."""

from functools import lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from wordshell.corpora.text.tokenizer import unaccented
from wordshell.corpora.vocabulary import Vocabulary

COMMON_WORDS = 20_000
_ACCENTED = [letter for letter in map(chr, range(0xE0, 0x180)) if letter.islower()]


class Typos:
    """The first letter is taken as right, accent aside, or swapped with the second. So few are tried."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._words = lru_cache(maxsize=256)(self._common_words)
        self._beginnings = lru_cache(maxsize=1024)(self._words_by_beginning)

    def _common_words(self, letter: str) -> list[str]:
        letters = [letter, *(other for other in _ACCENTED if other != letter == unaccented(other))]
        ids = np.concatenate([self.vocabulary.starting_with(one) for one in letters])
        return [self.vocabulary.words[id] for id in np.sort(ids[ids < COMMON_WORDS]).tolist()]

    def _words_by_beginning(self, letter: str, length: int) -> tuple[list[str], dict[str, list[str]]]:
        found: dict[str, list[str]] = {}
        for word in self._words(letter):
            if len(word) >= length:
                found.setdefault(word[:length], []).append(word)
        return list(found), found

    def words_like(self, word: str) -> list[str]:
        near = process.extract(
            word, self._words(word[0]), scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=8
        )
        return [other for other, _, _ in near] + [word[1] + word[0] + word[2:]]

    def completions_like(self, prefix: str) -> list[str]:
        found = []
        for length in range(len(prefix) - (len(prefix) > 4), len(prefix) + 2):
            beginnings, words = self._beginnings(prefix[0], length)
            for beginning, _, _ in process.extract(
                prefix, beginnings, scorer=OSA.distance, score_cutoff=1, limit=4
            ):
                found += words[beginning][:3]
        swapped = self.vocabulary.starting_with(prefix[1] + prefix[0] + prefix[2:])
        return found + [self.vocabulary.words[id] for id in np.sort(swapped)[:3].tolist()]

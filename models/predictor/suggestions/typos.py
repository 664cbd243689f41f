"""Common words that are one slip of the finger away from what was typed."""

from functools import lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from wordshell.corpora.text.tokenizer import accented_forms
from wordshell.corpora.vocabulary import Vocabulary

COMMON_WORDS = 20_000


class Typos:
    """The first letter is taken as right, accent aside, or swapped with the second. So few are tried."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._words = lru_cache(maxsize=256)(self._common_words)
        self._beginnings = lru_cache(maxsize=1024)(self._common_beginnings)
        self._completions = lru_cache(maxsize=4096)(self._commonest_with)

    def _common_words(self, letter: str) -> list[str]:
        letters = [letter, *accented_forms(letter)]
        ids = np.concatenate([self.vocabulary.starting_with(one) for one in letters])
        return [self.vocabulary.words[id] for id in np.sort(ids[ids < COMMON_WORDS]).tolist()]

    def _common_beginnings(self, letter: str, length: int) -> list[str]:
        return list(dict.fromkeys([word[:length] for word in self._words(letter) if len(word) >= length]))

    def _commonest_with(self, beginning: str) -> list[str]:
        ids = self.vocabulary.starting_with(beginning)
        return [self.vocabulary.words[id] for id in np.sort(ids[ids < COMMON_WORDS])[:3].tolist()]

    def words_like(self, word: str) -> list[str]:
        near = process.extract(
            word, self._words(word[0]), scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=8
        )
        return [other for other, _, _ in near] + [word[1] + word[0] + word[2:]]

    def completions_like(self, prefix: str) -> list[str]:
        found = []
        for length in range(len(prefix) - (len(prefix) > 4), len(prefix) + 2):
            beginnings = self._beginnings(prefix[0], length)
            for beginning, _, _ in process.extract(
                prefix, beginnings, scorer=OSA.distance, score_cutoff=1, limit=4
            ):
                found += self._completions(beginning)
        swapped = self.vocabulary.starting_with(prefix[1] + prefix[0] + prefix[2:])
        return found + [self.vocabulary.words[id] for id in np.sort(swapped)[:3].tolist()]

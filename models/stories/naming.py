"""A story's words as they are shown: `Las Vegas`, where their strength alone would give `Vegas, Las`."""

from itertools import permutations

import numpy as np

from wordshell.corpora.compute.arrays import Array, ranges
from wordshell.corpora.corpus import Corpus

NEARLY_ALL = 0.8  # of each word's uses in the story


def names_of(corpus: Corpus, words: list[int], documents: Array) -> list[str]:
    """Capitalised words that are seldom apart are joined, in the place of the stronger."""
    places = ranges(corpus.starts[documents], corpus.starts[documents + 1])
    tokens = corpus.tokens[places]
    uses = {word: places[tokens == word] for word in words if corpus.name_of(word)[0].isupper()}
    phrases = {word: [word] for word in words}
    for first, second in permutations(uses, 2):
        together = (corpus.tokens[uses[first] + 1] == second) & ~corpus.has_pause(uses[first])
        is_pair = np.count_nonzero(together) >= NEARLY_ALL * max(len(uses[first]), len(uses[second]), 1)
        if is_pair and phrases[first] is not phrases[second]:
            joined = phrases[first] + phrases[second]
            phrases.update(dict.fromkeys(joined, joined))
    # An alias may stand for several words of a phrase.
    shown = (" ".join(dict.fromkeys(map(corpus.name_of, phrase))) for phrase in phrases.values())
    return list(dict.fromkeys(shown))

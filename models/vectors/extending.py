"""Word vectors carried over to a corpus that has grown."""

import numpy as np

from wordshell.corpora.compute.work import Work
from wordshell.corpora.growth import Growth
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.vectors.entries import DROPPED


def extend(earlier: Bundle, growth: Growth, work: Work) -> Bundle:
    """The vectors stay as they are, and new words have none."""
    entry_of_word = np.full(len(growth.after.vocabulary), DROPPED, np.int32)
    entry_of_word[growth.word_ids] = earlier.arrays["entry_of_word"]
    return Bundle({**earlier.arrays, "entry_of_word": entry_of_word}, earlier.meta)

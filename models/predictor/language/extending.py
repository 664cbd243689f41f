"""A language model's lexicon and weight, carried over to a corpus that has grown."""

from pathlib import Path

import numpy as np

from wordshell.corpora.compute.work import Work
from wordshell.corpora.growth import Growth
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.vocabulary import UNKNOWN, Vocabulary
from wordshell.models.predictor.language.lexicon import counted_ids
from wordshell.models.predictor.layers import NgramLayer


def extend(earlier: Bundle, growth: Growth, work: Work, ngrams: NgramLayer, folder: Path) -> Bundle:
    """New words stay out of the lexicon, as rare ones do: the n-grams offer them."""
    ids = counted_ids(ngrams.vocabulary)
    moved = np.array([ids.get(word, UNKNOWN) for word in Vocabulary(earlier.arrays).words], np.int32)
    return Bundle(
        {**earlier.arrays, "counted_ids": moved}, {**earlier.meta, "counted_words": len(ngrams.vocabulary)}
    )

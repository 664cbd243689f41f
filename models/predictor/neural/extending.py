"""The network carried over to a corpus that has grown."""

import numpy as np

from wordshell.corpora.compute.work import Work
from wordshell.corpora.growth import Growth
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.metadata import model_meta


def extend(earlier: Bundle, growth: Growth, work: Work) -> Bundle | None:
    """Its rows follow their words. None if text is held out, since that is drawn anew."""
    if model_meta(earlier)["settings"]["holdout"]:
        return None
    rare = len(earlier.arrays["embeddings"]) - 1
    # If every word had a row of its own, every word still has.
    size = len(growth.after.vocabulary) if rare == len(growth.word_ids) else rare
    rows, ids = np.full(size + 1, rare), growth.word_ids[:rare]
    rows[ids[ids < size]] = np.flatnonzero(ids < size)
    bias = earlier.arrays["word_bias"][rows]
    # A word that comes in from among the rare ones takes its share of their probability with it.
    counts, newcomers = growth.after.vocabulary.counts, np.flatnonzero(rows[:-1] == rare)
    bias[newcomers, 0] += np.log(counts[newcomers] / max(counts[newcomers].sum() + counts[size:].sum(), 1))
    arrays = {"embeddings": earlier.arrays["embeddings"][rows], "word_bias": bias}
    return Bundle(earlier.arrays | arrays, earlier.meta)

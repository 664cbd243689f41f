"""Dunning's (1993) log-likelihood ratio, for a word's counts in two bodies of text."""

import numpy as np

from wordshell.corpora.compute.arrays import Array


def log_likelihood_ratio(counts: Array, others: Array, share: float) -> Array:
    """G² of each count against its other, if `share` of the text is the first side's."""
    totals = counts + others
    ratio = sum(
        2 * seen * np.log(np.maximum(seen, 1e-9) / np.maximum(totals * part, 1e-9))
        for seen, part in ((counts, share), (others, 1 - share))
    )
    return np.asarray(np.maximum(ratio, 0))

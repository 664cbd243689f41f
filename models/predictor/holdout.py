"""Documents kept aside from training."""

import numpy as np

from wordshell.corpora.compute.arrays import Array, offsets_of
from wordshell.corpora.corpus import Corpus


def held_out(corpus: Corpus, share: float, seed: int) -> Array:
    """A mask over documents. At least one with words is left to train on."""
    mask = np.zeros(len(corpus), bool)
    worded = np.flatnonzero(corpus.lengths)
    if share:
        count = min(max(round(share * len(worded)), 1), len(worded) - 1)
        mask[np.random.default_rng(seed).permutation(worded)[:count]] = True
    return mask


def tokens_of(corpus: Corpus, used: Array) -> tuple[Array, Array]:
    """The token array of only these documents, and where each starts in it."""
    kept = corpus.token_mask(used)
    kept[0] = True
    return corpus.tokens[kept], offsets_of(np.diff(corpus.starts)[used]) + 1

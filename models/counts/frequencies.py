"""How often each word is used in some documents, and which words set two such counts apart."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.warnings import UnequalLengths


def word_counts(corpus: Corpus, mask: Array) -> Array:
    """Uses of every word id."""
    if mask.all():
        return corpus.vocabulary.counts
    if 2 * corpus.lengths[mask].sum() > corpus.words:
        return np.asarray(corpus.vocabulary.counts - word_counts(corpus, ~mask))
    counts = np.bincount(corpus.tokens[corpus.token_mask(mask)], minlength=len(corpus.vocabulary))
    counts[BOUNDARY] = 0
    return counts


def log_odds(counts: Array, others: Array) -> Array:
    """z-scores of log-odds with a Dirichlet prior (Monroe et al. 2008). Positive favours `counts`.

    The prior is both sides together. Any other pulls the smaller side harder, and can turn the sign.
    """
    prior = counts + others
    scores = np.zeros(len(counts))
    used = np.flatnonzero(counts + others)
    sides = [(side[used] + prior[used], side.sum() + prior.sum()) for side in (counts, others)]
    left, right = (np.log(smoothed / np.maximum(total - smoothed, 0.5)) for smoothed, total in sides)
    scores[used] = (left - right) / np.sqrt(1 / sides[0][0] + 1 / sides[1][0])
    return scores


def unequal_lengths(corpus: Corpus, mask: Array, other: Array) -> list[UnequalLengths]:
    """A warning, if one side's documents are twice as long as the other's."""
    first, second = (float(corpus.lengths[side].mean()) for side in (mask, other))
    return [UnequalLengths(first, second)] if max(first, second) >= 2 * min(first, second) else []

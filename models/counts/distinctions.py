"""The words that set some documents apart from others, beyond what chance would give."""

import math

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.corpus import Corpus

FALSE_DISCOVERIES = 0.05
SHORTLIST = 10  # times the number of words asked for
LEAST_DOCUMENTS = 3


def _signed_roots(counts: Array, others: Array, share: float) -> Array:
    """Roots of Dunning's log-likelihood ratio, which read as z. `share` of the text is the first side's."""
    totals = counts + others
    ratio = sum(
        2 * seen * np.log(np.maximum(seen, 1e-9) / np.maximum(totals * part, 1e-9))
        for seen, part in ((counts, share), (others, 1 - share))
    )
    return np.asarray(np.sign(counts - totals * share) * np.sqrt(np.maximum(ratio, 0)))


def _beyond_chance(scores: Array, tested: int) -> Array:
    """Benjamini and Hochberg's (1995) rule, given that these are the best of `tested` words."""
    chances = np.array([math.erfc(abs(score) / math.sqrt(2)) for score in scores.tolist()])
    ranked = np.sort(chances)
    passing = ranked[ranked <= FALSE_DISCOVERIES * np.arange(1, len(ranked) + 1) / max(tested, 1)]
    return np.asarray(chances <= passing.max(initial=-1.0))


def distinctions(corpus: Corpus, masks: list[Array], counts: list[Array], allowed: Array, top: int) -> Array:
    """A score for each word: positive for the first side, and zero without a clear difference.

    Uses give a shortlist. Documents then decide, so that one that repeats a word counts once.
    """
    share = float(counts[0].sum() / (counts[0].sum() + counts[1].sum()))
    tested = np.flatnonzero(allowed & (counts[0] + counts[1] >= LEAST_DOCUMENTS))
    by_uses = _signed_roots(counts[0][tested], counts[1][tested], share)
    shortlist = np.union1d(best(by_uses, SHORTLIST * top), best(-by_uses, SHORTLIST * top))
    ids, by_uses = tested[shortlist], by_uses[shortlist]
    documents = np.zeros((2, len(ids)))
    for at, id in enumerate(ids.tolist()):
        using = np.unique(corpus.documents_at(np.sort(corpus.positions.find([id]))))
        documents[:, at] = [np.count_nonzero(mask[using]) for mask in masks]
    by_documents = _signed_roots(documents[0], documents[1], share)
    # Short documents repeat a word less, which alone would put it on their side. So uses must agree.
    agreed = np.where(by_uses * by_documents > 0, np.minimum(abs(by_uses), abs(by_documents)), 0)
    is_clear = _beyond_chance(agreed, len(tested)) & (documents.sum(axis=0) >= LEAST_DOCUMENTS)
    scores = np.zeros(len(allowed))
    scores[ids] = np.sign(by_uses) * agreed * is_clear
    return scores

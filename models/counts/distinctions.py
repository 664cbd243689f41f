"""The words that set some documents apart from others, beyond what chance would give."""

import math

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.corpus import Corpus
from wordshell.models.counts.aliased import AliasedWords
from wordshell.models.counts.likelihood import log_likelihood_ratio

FALSE_DISCOVERIES = 0.05
SHORTLIST = 10  # times the number of words asked for
LEAST_DOCUMENTS = 3


def _signed_roots(counts: Array, others: Array, share: float) -> Array:
    """Roots of Dunning's log-likelihood ratio, which read as z. `share` of the text is the first side's."""
    signs = np.sign(counts - (counts + others) * share)
    return np.asarray(signs * np.sqrt(log_likelihood_ratio(counts, others, share)))


def _beyond_chance(scores: Array, tested: int) -> Array:
    """Benjamini and Hochberg's (1995) rule, given that these are the best of `tested` words."""
    chances = np.array([math.erfc(abs(score) / math.sqrt(2)) for score in scores.tolist()])
    ranked = np.sort(chances)
    passing = ranked[ranked <= FALSE_DISCOVERIES * np.arange(1, len(ranked) + 1) / max(tested, 1)]
    return np.asarray(chances <= passing.max(initial=-1.0))


class _Days:
    """The dated documents of each side, pooled by day."""

    def __init__(self, corpus: Corpus, masks: list[Array]) -> None:
        self.masks = [mask[: corpus.dated] for mask in masks]
        days, self.day_of = np.unique(corpus.days, return_inverse=True)
        sizes = (
            np.bincount(self.day_of, corpus.lengths[: corpus.dated] * mask, len(days)) for mask in self.masks
        )
        self.shares = [size / max(size.sum(), 1) for size in sizes]

    def design_effect(self, documents: Array) -> float:
        """How many of these documents are worth one independent one (Rao and Scott 1981).

        It is how far their numbers vary between the days of a side, against what chance would give.
        A side of a single day cannot show that, and counts as chance.
        """
        dated = documents[documents < len(self.day_of)]
        variance, total = 0.0, 0
        for mask, shares in zip(self.masks, self.shares, strict=True):
            seen = np.bincount(self.day_of[dated[mask[dated]]], minlength=len(shares))
            room = 1 - shares @ shares  # The days' own mean takes up the rest of their variance.
            variance += ((seen - seen.sum() * shares) ** 2).sum() / room if room > 0 else seen.sum()
            total += seen.sum()
        return max(variance / max(total, 1), 1.0)


def distinctions(
    words: AliasedWords, masks: list[Array], counts: list[Array], allowed: Array, top: int
) -> Array:
    """A score for each word: positive for the first side, and zero without a clear difference.

    Uses give a shortlist. Documents then decide, so that one that repeats a word counts once. The messages
    of a day share a subject, so a word that comes in bursts needs more of them.
    """
    share = float(counts[0].sum() / (counts[0].sum() + counts[1].sum()))
    tested = np.flatnonzero(allowed & (counts[0] + counts[1] >= LEAST_DOCUMENTS))
    by_uses = _signed_roots(counts[0][tested], counts[1][tested], share)
    shortlist = np.union1d(best(by_uses, SHORTLIST * top), best(-by_uses, SHORTLIST * top))
    ids, by_uses = tested[shortlist], by_uses[shortlist]
    documents = np.zeros((2, len(ids)))
    days, design_effects = _Days(words.corpus, masks), np.ones(len(ids))
    for at, id in enumerate(ids.tolist()):
        using = np.unique(words.documents_of_uses(id))
        design_effects[at] = days.design_effect(using)
        documents[:, at] = [np.count_nonzero(mask[using]) for mask in masks]
    by_documents = _signed_roots(documents[0], documents[1], share)
    # Short documents repeat a word less, which alone would put it on their side. So uses must agree.
    agreed = np.where(by_uses * by_documents > 0, np.minimum(abs(by_uses), abs(by_documents)), 0)
    # Bursts do not lower the rank of a word that passes, or routine words would outrank events.
    is_clear = _beyond_chance(agreed / np.sqrt(design_effects), len(tested))
    is_clear &= documents.sum(axis=0) >= LEAST_DOCUMENTS
    scores = np.zeros(len(allowed))
    scores[ids] = np.sign(by_uses) * agreed * is_clear
    return scores

"""Words that occur near a word more than chance would have it."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import best
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.counts.aliased import AliasedWords
from wordshell.models.counts.concordance import spans_in
from wordshell.models.counts.likelihood import log_likelihood_ratio

REACH = 5


@dataclass(frozen=True)
class Collocate:
    word: str
    count: int
    pmi: float  # in bits
    log_likelihood: float


def collocates_of(selection: Selection, phrase: str, content: bool, top: int) -> tuple[list[Collocate], int]:
    """Words within five places in the same sentence, and the phrase's own uses."""
    corpus = selection.corpus
    aliased, (positions, lengths) = AliasedWords(corpus), spans_in(selection, phrase)
    counts = aliased.counts(selection.mask)
    near = np.bincount(corpus.around(positions, lengths, REACH, aliased.tokens), minlength=len(counts))
    near[aliased.filler] = 0
    places = float(near.sum())
    ids = np.flatnonzero(near * ~(aliased.is_stop_word & content))
    words = float(counts.sum())
    if corpus.naming.alias_of(phrase) or (lengths == 1).all():
        ids = ids[~np.isin(ids, aliased.tokens[positions], kind="table")]
    pmi = np.log2(near[ids] * words / (places * counts[ids]))
    elsewhere, other_places = np.maximum(counts[ids] - near[ids], 0), max(words - places, 1)
    share = places / (places + other_places)
    # The two rows of each word's table: the places that it has, and those that other words have.
    scores = log_likelihood_ratio(near[ids], elsewhere, share)
    scores += log_likelihood_ratio(places - near[ids], np.maximum(other_places - elsewhere, 0), share)
    scores *= np.sign(pmi)
    found = [
        Collocate(aliased.spelling(ids[at]), int(near[ids[at]]), float(pmi[at]), float(scores[at]))
        for at in best(scores, top).tolist()
    ]
    return found, len(positions)

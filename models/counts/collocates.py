"""Words that occur near a word more than chance would have it."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.counts.aliased import AliasedWords
from wordshell.models.counts.concordance import spans_in

REACH = 5


@dataclass(frozen=True)
class Collocate:
    word: str
    count: int
    pmi: float  # in bits
    log_likelihood: float


def _log_likelihood(near: Array, elsewhere: Array, places: float, other_places: float) -> Array:
    """Dunning's (1993) G² of each word's two-by-two table."""
    observed = np.array([[near, places - near], [elsewhere, np.maximum(other_places - elsewhere, 0)]], float)
    expected = observed.sum(axis=1)[:, None] * observed.sum(axis=0) / observed.sum(axis=(0, 1))
    return np.asarray(
        2 * (observed * np.log(np.maximum(observed, 1e-9) / np.maximum(expected, 1e-9))).sum(axis=(0, 1))
    )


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
    scores = np.sign(pmi) * _log_likelihood(
        near[ids], np.maximum(counts[ids] - near[ids], 0), places, max(words - places, 1)
    )
    found = [
        Collocate(aliased.spelling(ids[at]), int(near[ids[at]]), float(pmi[at]), float(scores[at]))
        for at in best(scores, top).tolist()
    ]
    return found, len(positions)

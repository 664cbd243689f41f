"""Collocations that deserve a vector of their own: `new york`, `ernst & young`."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array, best, offsets_of, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY

LEAST_NPMI = 0.5
LINKS = frozenset({"&", "of", "de", "del", "da", "do", "di", "du", "von", "van", "der"})
MOST_PHRASES = 10_000  # of each length


@dataclass
class Phrase:
    ids: list[int]
    words: str
    spelling: str
    positions: Array


def _candidates(corpus: Corpus, n: int, least: int) -> tuple[Array, Array]:
    """Index entries and counts of the n-grams whose outer words have a high normalised PMI (Bouma 2009)."""
    entries, counts = corpus.positions.repeated(n, least)
    grams = corpus.positions.words_at(entries, n)
    outer = grams[:, [0, -1]]
    usable = (
        (grams != BOUNDARY).all(axis=1)
        & ~corpus.is_stop_word[outer].any(axis=1)
        & (outer[:, 0] != outer[:, 1])
    )
    entries, counts, outer = entries[usable], counts[usable], outer[usable]
    joint = np.log(counts / corpus.words)
    npmi = (joint - np.log(corpus.vocabulary.counts[outer] / corpus.words).sum(axis=1)) / -joint
    chosen = best(np.where(npmi >= LEAST_NPMI, counts, -np.inf), MOST_PHRASES)
    return entries[chosen], counts[chosen]


def find_phrases(corpus: Corpus, least: int) -> list[Phrase]:
    """Phrases of three words, then of two. No word of the text belongs to more than one."""
    vocabulary = corpus.vocabulary
    taken = np.zeros(len(corpus.tokens), bool)
    phrases = []
    for n in (3, 2):
        entries, counts = _candidates(corpus, n, least)
        uses = corpus.positions.sorted[ranges(entries, entries + counts)]
        places = uses[:, None] + np.arange(n)
        bounds = offsets_of(counts)
        # A list such as "Deloitte, PwC" is no phrase.
        unbroken = corpus.has_pause(places[:, :-1]).sum(axis=1) == 0
        capitals = corpus.is_capitalised(places)
        for number, ids in enumerate(corpus.positions.words_at(entries, n).tolist()):
            own = slice(bounds[number], bounds[number + 1])
            free = unbroken[own] & ~taken[places[own]].any(axis=1)
            words = [vocabulary.words[id] for id in ids]
            if free.sum() < max(least, len(free) / 3) or not all(w[0].isalpha() or w == "&" for w in words):
                continue
            capitalised = (capitals[own].mean(axis=0) > 0.75).tolist()
            is_name = all(capitalised) and not corpus.is_stop_word[ids[1]]
            if n == 3 and not (is_name or words[1] in LINKS):
                continue
            taken[places[own][free]] = True
            phrases.append(Phrase(ids, " ".join(words), corpus.spelling_of(ids), uses[own][free]))
    return phrases

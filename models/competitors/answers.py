"""What `competitors` returns."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.text.tokenizer import words
from wordshell.corpora.wording import not_in
from wordshell.models.competitors.lists import Listing, Name, is_form_of, listings_with
from wordshell.models.counts.lookups import not_found
from wordshell.models.results import Result

CANDIDATES = 40
SAMPLED_USES = 1000
CONTEXT_REACH = 2  # Near words show what kind of thing a name is, and far ones what it was in the news for.
LEAST_USES = 3


@dataclass(frozen=True)
class Competitor:
    word: str
    score: float
    together: int  # distinct lists that name both
    example: str


@dataclass(frozen=True)
class Evidence:
    uses: int
    lists: int


class Competitors(Result[Competitor, Evidence]):
    pass


def _context(corpus: Corpus, name: Name) -> Array:
    """A unit vector of the positive PMI of each word with the name."""
    uses = corpus.find_exactly(name)
    near = corpus.around(uses[:: len(uses) // SAMPLED_USES + 1], len(name), CONTEXT_REACH)
    ids, counts = np.unique(near, return_counts=True)
    lift = counts / max(len(near), 1) / (corpus.vocabulary.counts[ids] / corpus.words)
    vector = np.zeros(len(corpus.vocabulary), np.float32)
    vector[ids] = np.log(np.maximum(lift, 1)) * np.log1p(counts)
    return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-9))


def _by_other_name(corpus: Corpus, name: Name, listings: list[Listing]) -> dict[Name, list[Listing]]:
    """The lists of each other name. A name's longer and shorter forms count for its most listed one."""
    by_form = defaultdict[Name, list[Listing]](list)
    for listing in listings:
        for other in sorted(listing.names):
            if not is_form_of(other, name):
                by_form[other].append(listing)
    merged: dict[Name, list[Listing]] = {}
    for form in sorted(by_form, key=lambda form: (-len(by_form[form]), len(form))):
        if all(word in corpus.vocabulary for word in form) and len(corpus.find_exactly(form)) >= LEAST_USES:
            usual = next((known for known in merged if is_form_of(form, known)), form)
            merged.setdefault(usual, []).extend(by_form[form])
    return merged


def competitors(corpus: Corpus, phrase: str, top: int) -> Competitors:
    uses, name = len(corpus.find(phrase)[0]), tuple(words(phrase))
    if not uses:
        raise UserError(not_in(**vars(not_found(Selection(corpus), phrase))))
    listings = listings_with(corpus, name)
    others = _by_other_name(corpus, name, listings)
    context, rows = _context(corpus, name), []
    for other in sorted(others, key=lambda other: -len(others[other]))[:CANDIDATES]:
        together = len({listing.names for listing in others[other]})
        score = math.sqrt(context @ _context(corpus, other)) * math.log1p(together)
        example = min((listing.sentence for listing in others[other]), key=len)
        spelling = corpus.spelling_of(corpus.vocabulary.ids(other).tolist())
        rows.append(Competitor(spelling, score, together, example))
    rows.sort(key=lambda row: -row.score)
    return Competitors(rows[:top], Evidence(uses, len(listings)))

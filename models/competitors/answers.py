"""What `competitors` returns."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.text.tokenizer import words
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.corpora.wording import not_in
from wordshell.models.competitors.descriptions import descriptions_of, names_described, sentence_describing
from wordshell.models.competitors.lists import LEAST_USES, Listing, Name, is_same_name, listings_with
from wordshell.models.counts.lookups import not_found
from wordshell.models.results import Result

CANDIDATES = 40
SAMPLED_USES = 1000
CONTEXT_REACH = 2  # Near words show what kind of thing a name is, and far ones what it was in the news for.
USES_TO_JUDGE = 20  # With fewer, a low cosine is no reason to doubt a list.
LONG_LIST = 6  # names; a longer list counts for less
LEAST_CAPITALISED = 0.6  # of a name's uses
MOST_CAPITALISED = 1 / 3  # of an ordinary noun's uses within sentences, which include headlines
# Chosen on half of the industries of the benchmark.
DESCRIBED_WEIGHT = 0.5  # of one list
LEAST_LIKENESS = 1 / 3  # for a name with one list or none, as a share of the likest name's cosine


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


@dataclass
class _Support:
    """What speaks for one other name."""

    listings: list[Listing] = field(default_factory=list)
    described: int = 0  # uses after a word that also introduces the name asked about
    description: str = ""  # a sentence with one of those

    @property
    def together(self) -> int:
        return len({listing.names for listing in self.listings})

    @property
    def strength(self) -> float:
        """A roll call of many names says less of any two of them."""
        lists = sum(min(LONG_LIST / len(names), 1) for names in {listing.names for listing in self.listings})
        return math.log1p(lists + DESCRIBED_WEIGHT * math.log1p(self.described))

    @property
    def is_only_in_titles(self) -> bool:
        return not self.described and all(listing.is_title_case for listing in self.listings)

    @property
    def example(self) -> str:
        return min((listing.sentence for listing in self.listings), key=len, default=self.description)


def _is_model_number(name: Name) -> bool:
    return sum(map(str.isdigit, name[0])) > 1


def _is_plain_plural(corpus: Corpus, name: Name) -> bool:
    """Such as `Rivals`, which has its capital from starting a sentence."""
    word = name[0]
    singulars = (word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y")
    if len(name) > 1 or not word.endswith("s"):
        return False
    if not any(singular != word and singular in corpus.vocabulary for singular in singulars):
        return False
    uses = corpus.find_exactly(name)
    within = uses[corpus.tokens[uses - 1] != BOUNDARY]
    return len(within) > 0 and bool(corpus.is_capitalised(within).mean() <= MOST_CAPITALISED)


def _could_rival(corpus: Corpus, other: Name, name: Name) -> bool:
    """Not the name itself, nor a product where a maker was asked about, nor a noun, nor too rare to judge."""
    if is_same_name(corpus, other, name) or _is_model_number(other) != _is_model_number(name):
        return False
    if not all(word in corpus.vocabulary for word in other) or _is_plain_plural(corpus, other):
        return False
    return len(corpus.find_exactly(other)) >= LEAST_USES


def _support(corpus: Corpus, name: Name, listings: list[Listing]) -> dict[Name, _Support]:
    """By other name. A name's longer and shorter forms count for its best supported one."""
    by_form = defaultdict[Name, _Support](_Support)
    for listing in listings:
        for other in sorted(listing.names):
            by_form[other].listings.append(listing)
    for description in descriptions_of(corpus, name):
        for other, uses in names_described(corpus, description).most_common(CANDIDATES):
            if sentence := sentence_describing(corpus, description, other):
                by_form[other].described += uses
                by_form[other].description = sentence
    merged: dict[Name, _Support] = {}
    for form in sorted(by_form, key=lambda form: (-by_form[form].strength, len(form))):
        if _could_rival(corpus, form, name):
            usual = next((known for known in merged if is_same_name(corpus, form, known)), form)
            support = merged.setdefault(usual, _Support(description=by_form[form].description))
            support.listings += by_form[form].listings
            support.described += by_form[form].described
    return merged


def _is_credible(corpus: Corpus, other: Name, support: _Support, is_alike: bool) -> bool:
    uses = corpus.find_exactly(other)
    if support.is_only_in_titles:  # Any two nouns look like a list of names there.
        is_name = corpus.is_capitalised(uses + len(other) - 1).mean() >= LEAST_CAPITALISED
        return bool(is_name) and (is_alike or support.together > 1)
    return is_alike or support.together > 1 or (support.together == 1 and len(uses) < USES_TO_JUDGE)


def competitors(corpus: Corpus, phrase: str, top: int) -> Competitors:
    uses, name = len(corpus.find(phrase)[0]), tuple(words(phrase))
    if not uses:
        raise UserError(not_in(**vars(not_found(Selection(corpus), phrase))))
    listings = listings_with(corpus, name)
    others = _support(corpus, name, listings)
    context, rows = _context(corpus, name), []
    strongest = sorted(others, key=lambda other: -others[other].strength)[:CANDIDATES]
    cosines = {other: float(context @ _context(corpus, other)) for other in strongest}
    for other, cosine in cosines.items():
        support = others[other]
        if _is_credible(corpus, other, support, cosine >= LEAST_LIKENESS * max(cosines.values())):
            spelling = corpus.spelling_of(corpus.vocabulary.ids(other).tolist())
            score = math.sqrt(cosine) * support.strength
            name_shown = spelling.capitalize() if spelling.islower() else spelling
            rows.append(Competitor(name_shown, score, support.together, support.example))
    rows.sort(key=lambda row: -row.score)
    return Competitors(rows[:top], Evidence(uses, len(listings)))

"""The documents of a corpus that some terms pick."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import NothingSelected, UsageError, UserError
from wordshell.corpora.selecting.columns import column_named, column_names
from wordshell.corpora.selecting.matching import BUILT_IN_KEYS, term_mask
from wordshell.corpora.selecting.terms import (
    Term,
    Terms,
    looks_like_selection,
    parse_terms,
    split_outside_quotes,
    terms_text,
)
from wordshell.corpora.text.tokenizer import fold, words
from wordshell.corpora.wording import suggesting

REST = "the rest"
_ABOUT_ORIGIN = ("date", "last", "lang", "author", "chat", "file")  # rather than about the subject


@dataclass
class Selection:
    """With no terms, all the documents."""

    corpus: Corpus
    terms: Terms = ()
    is_pinned: bool = False  # on other text, so names are whole and may be absent here

    def __bool__(self) -> bool:
        return bool(self.terms)

    @property
    def text(self) -> str:
        return terms_text(self.terms)

    @cached_property
    def mask(self) -> Array:
        mask = self.corpus.everything()
        for term in self.terms:
            mask &= term_mask(self.corpus, term, self.is_pinned)
        return mask

    def narrowed(self, terms: Terms) -> "Selection":
        return replace(self, terms=self.terms + terms)

    @property
    def has_text(self) -> bool:
        return bool(self.corpus.lengths[self.mask].any())

    @property
    def asked_phrases(self) -> list[str]:
        """What its `word=` terms look for."""
        asked = [term for term in self.terms if term.key == "word" and not term.negated]
        return [phrase for term in asked for phrase in term.values]

    def _near_spellings(self) -> list[str]:
        """Of the first word that it asks for and the corpus lacks."""
        vocabulary = self.corpus.vocabulary
        phrases = [phrase for phrase in self.asked_phrases if not len(self.corpus.find(phrase)[0])]
        unknown = [word for phrase in phrases for word in words(phrase) if word not in vocabulary]
        return vocabulary.spelled_like(unknown[0]) if unknown else []

    def require_text(self) -> "Selection":
        corpus = self.corpus
        if self and not self.has_text:
            hint = f"Its dates run from {corpus.days[0]} to {corpus.days[-1]}." if corpus.dated else ""
            hint = suggesting(self._near_spellings()).strip() or hint
            raise NothingSelected(f"No text in {corpus.name} matches {self.text}.", hint)
        return self

    def picking_words(self) -> set[str]:
        """The words by which it picks documents, as in word=apple or brand=Apple."""
        found = set[str]()
        for term in self.terms:
            if term.key == "word":
                ids = np.concatenate([self.corpus.words_of(phrase) for phrase in term.values])
                found.update(self.corpus.vocabulary.words[id] for id in ids.tolist())
            elif term.key not in _ABOUT_ORIGIN and term.key.removeprefix("col.") in self.corpus.columns:
                found.update(words(" ".join(term.values)))
        return found

    def largest_groups(self, by: str, count: int) -> dict[str, "Selection"]:
        """Its parts by the values of a column, whatever their case."""
        corpus = self.corpus
        if (column := column_named(corpus, by)) is None:
            raise UserError(
                f"{corpus.name} has no column '{by}'. Group by {', '.join(column_names(corpus))}."
            )
        sizes = Counter[str]()
        usual_spelling: dict[str, str] = {}
        for value, size in column.commonest(self.mask).items():
            sizes[usual_spelling.setdefault(fold(value), value)] += size
        key = f"col.{by}" if by in BUILT_IN_KEYS else by
        return {name: self.narrowed((Term.of(key, [name]),)) for name, _ in sizes.most_common(count)}


@dataclass
class Side:
    """One of two sets of documents that are compared."""

    name: str
    mask: Array
    picking_words: set[str]


def terms_among(corpus: Corpus, text: str) -> Terms:
    """The unquoted items of free text that this corpus could be selected by."""
    keys = {*column_names(corpus), *BUILT_IN_KEYS}
    found: list[Term] = []
    for item in filter(looks_like_selection, split_outside_quotes(text, r"\s")):
        with suppress(UserError):
            for term in parse_terms(item):
                # A number is a year only if the corpus has text from then.
                if term.key.removeprefix("col.") in keys and (
                    term.key != "date" or term_mask(corpus, term).any()
                ):
                    found.append(term)
    return tuple(found)


def refuse_sides_without_vs(within: Selection, text: str) -> None:
    """Terms that pick text apart and none together were probably meant as the sides of a comparison."""
    terms = parse_terms(text)
    if len(terms) < 2 or within.narrowed(terms).has_text:
        return
    for one, other in combinations(terms, 2):
        if one.key == other.key or len(terms) == 2:
            sides = [tuple(term for term in terms if term != left_out) for left_out in (other, one)]
            if all(within.narrowed(side).has_text for side in sides):
                raise UserError(
                    f"No text matches both {one.text} and {other.text}. "
                    f"To compare them, put vs between them: {' vs '.join(map(terms_text, sides))}."
                )


def two_sides(within: Selection, *texts: str) -> tuple[Side, Side]:
    """From two selections, or one text `SEL vs SEL`. With one selection, the second side is the rest."""
    names = [name for text in texts for name in split_outside_quotes(text, r"\s(?i:vs)\s")]
    if not 1 <= len(names) <= 2:
        raise UsageError("Write one selection, or two with vs between them: 2013 vs 2020.")
    if len(names) == 1:
        refuse_sides_without_vs(within, names[0])
    chosen = [within.narrowed(parse_terms(name)).require_text() for name in names]
    sides = [Side(name, one.mask, one.picking_words()) for name, one in zip(names, chosen, strict=True)]
    if len(sides) == 1:
        sides.append(Side(REST, within.mask & ~sides[0].mask, set()))
        if not within.corpus.lengths[sides[1].mask].any():
            raise UserError(f"{names[0]} is all of the text, so there is no rest to compare it with.")
    return sides[0], sides[1]

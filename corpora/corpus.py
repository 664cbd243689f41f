"""The Corpus: kept documents and the arrays derived from them."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import regex

from wordshell.corpora.compute.arrays import Array, Strings, ranges
from wordshell.corpora.documents import Column, Documents, text_meta
from wordshell.corpora.errors import UserError
from wordshell.corpora.index.positions import Positions
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.tokenizer import dotless, words
from wordshell.corpora.vocabulary import BOUNDARY, UNKNOWN, Vocabulary

_HAN = regex.compile(r"\p{Han}+")


class Corpus:
    def __init__(self, name: str, text: Bundle, index: Bundle) -> None:
        self.name, self.text, self.index = name, text, index
        self.meta = text_meta(text)
        self.documents = Documents.stored(text)
        self.times = self.documents.times  # ascending, undated documents last
        self.tokens = index.arrays["tokens"]  # word ids, with a boundary around every sentence
        self.starts = index.arrays["starts"]  # document d is tokens[starts[d]:starts[d + 1]]
        self.lengths = index.arrays["lengths"]  # words in each document
        self.is_stop_word = index.arrays["is_stop_word"]
        self.vocabulary = Vocabulary(index.arrays)
        self.positions = Positions(index.arrays)
        self.languages = Column(index.arrays["language"], Strings.stored(index.arrays, "language_names"))
        self.columns = {**self.documents.columns, "lang": self.languages}

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def words(self) -> int:
        return int(self.lengths.sum())

    @cached_property
    def dated(self) -> int:
        """How many documents have a date. They come first."""
        return int(self.times.searchsorted(np.datetime64("NaT", "s")))

    @cached_property
    def days(self) -> Array:
        return self.times[: self.dated].astype("datetime64[D]")

    @property
    def authors(self) -> list[str]:
        return self.columns["author"].values if "author" in self.columns else []

    def everything(self) -> Array:
        return np.ones(len(self), bool)

    def require_dates(self, instead: str = "") -> None:
        if not self.dated:
            advice = "If a column holds them, load it again with --date COLUMN."
            raise UserError(f"{self.name} has no dates. {advice} {instead}".strip())

    def date_of(self, document: int) -> str | None:
        return str(self.times[document].astype("datetime64[D]")) if document < self.dated else None

    def author_of(self, document: int) -> str | None:
        return self.columns["author"][document] if "author" in self.columns else None

    def find(self, phrase: str) -> tuple[Array, int]:
        """Where a phrase starts, in order, and its length in words.

        A trailing * matches any ending. A word is found in its other forms too, but `it` is not in `it's`.
        Chinese characters are found inside longer words too, since where such a word ends is an opinion.
        """
        parts = words(phrase)
        if "|" in phrase:
            raise UserError(f"Ask for one of '{phrase}' at a time. Only `trend` and word= take |.")
        if not parts:
            raise UserError(
                f"'{phrase}' holds no word to look for. Punctuation is not indexed, and only "
                "`show` searches links."
            )
        ids = self.vocabulary.ids(parts).tolist()
        if UNKNOWN in ids and "I" in phrase and UNKNOWN not in self.vocabulary.ids(words(dotless(phrase))):
            return self.find(dotless(phrase))
        if len(parts) == 1 and _HAN.fullmatch(parts[0]):
            return self._uses_of(self.vocabulary.containing(parts[0])), 1
        if not phrase.rstrip().endswith("*"):
            if len(parts) == 1:
                return self._uses_of(self._forms_of(parts[0])), 1
            found, possessive = self.positions.find(ids), self.vocabulary.id(parts[-1] + "'s")
            if possessive != UNKNOWN and not self.is_stop_word[possessive]:
                found = np.append(found, self.positions.find([*ids[:-1], possessive]))
            return np.sort(found), len(ids)
        endings = self.vocabulary.starting_with(parts[-1])
        if len(ids) == 1:
            return self._uses_of(endings), 1
        found = self.positions.find(ids[:-1])
        return np.sort(found[np.isin(self.tokens[found + len(ids) - 1], endings, kind="table")]), len(ids)

    def find_exactly(self, phrase: Iterable[str]) -> Array:
        """Where these folded words stand in a row, without their other forms and in no particular order."""
        return self.positions.find(self.vocabulary.ids(phrase).tolist())

    def _forms_of(self, word: str) -> Array:
        """Ids of the word, its possessive and, unless it is a stop word, its tags and hyphenated forms."""
        vocabulary = self.vocabulary
        id = vocabulary.id(word)
        if id != UNKNOWN and self.is_stop_word[id]:
            return np.array([id])
        marked = vocabulary.ids(f"{mark}{word}{ending}" for mark in ("", "#", "@") for ending in ("", "'s"))
        forms = np.concatenate(
            [marked, vocabulary.starting_with(f"{word}-"), vocabulary.containing(f"-{word}\0")]
        )
        return np.unique(forms[forms != UNKNOWN])

    def _uses_of(self, ids: Array) -> Array:
        starts = self.positions.word_starts
        return np.sort(self.positions.sorted[ranges(starts[ids], starts[ids + 1])])

    def words_of(self, phrase: str) -> Array:
        """Ids of the words that `find` finds."""
        positions, length = self.find(phrase)
        return np.unique(self.tokens[positions[:, None] + np.arange(length)])

    def documents_at(self, positions: Array) -> Array:
        return self.starts.searchsorted(positions, side="right") - 1

    def around(self, positions: Array, length: int, reach: int) -> Array:
        """Ids of the words within `reach` of each use of a phrase of `length` words, in its sentence."""
        found = []
        for places, step in ((positions - 1, -1), (positions + length, 1)):
            for _ in range(reach):
                ids = self.tokens.take(places)
                inside = ids != BOUNDARY
                found.append(ids[inside])
                places = places[inside] + step
        return np.concatenate(found)

    def token_mask(self, mask: Array) -> Array:
        """A mask over documents as a mask over tokens."""
        return np.repeat(np.concatenate([[False], mask]), np.diff(self.starts, prepend=0))

    def is_capitalised(self, positions: Array) -> Array:
        return _bits(self.index.arrays["capitals"], positions)

    def spelling_of(self, ids: list[int]) -> str:
        """A phrase's usual spelling: `new` is `New` in `New York`."""
        spellings = [self.vocabulary.spellings[id] for id in ids]
        uses = self.positions.find(ids)
        shares = self.is_capitalised(uses[:: len(uses) // 50 + 1, None] + np.arange(len(ids))).mean(axis=0)
        is_name = len(ids) > 1 and shares[-1] > 0.75
        pairs = zip(spellings, shares, strict=True)
        return " ".join(s[0].upper() + s[1:] if is_name and share > 0.75 else s for s, share in pairs)

    def has_pause(self, positions: Array) -> Array:
        """Whether a comma or the like follows the word at each position."""
        return _bits(self.index.arrays["pauses"], positions)


def _bits(packed: Array, positions: Array) -> Array:
    return np.asarray(packed[positions >> 3] >> (7 - (positions & 7)) & 1, bool)

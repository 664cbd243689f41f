"""The Corpus: kept documents and the arrays derived from them."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

import numpy as np
import regex

from wordshell.corpora.compute.arrays import Array, Strings, ranges
from wordshell.corpora.compute.releasing import release
from wordshell.corpora.documents import Column, Documents, text_meta
from wordshell.corpora.errors import UserError
from wordshell.corpora.index.positions import Positions
from wordshell.corpora.naming import ME, Naming
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.tokenizer import dotless, fold_phrase, words
from wordshell.corpora.vocabulary import BOUNDARY, UNKNOWN, Vocabulary

_HAN = regex.compile(r"\p{Han}+")
# Columns that only a model can supply, such as topic and mood, by name.
Computed = Mapping[str, Callable[["Corpus"], Column]]


class Corpus:
    def __init__(
        self,
        name: str,
        text: Bundle,
        index: Bundle,
        naming: Naming | None = None,
        computed: Computed | None = None,
    ) -> None:
        self.naming, self.computed = naming or Naming(), computed or {}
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

    @cached_property
    def columns(self) -> dict[str, Column]:
        columns = {**self.documents.columns, "lang": self.languages}
        if "author" in columns:  # `documents` keeps the names as they were written.
            columns["author"] = self.naming.merged(columns["author"])
        return columns

    def __len__(self) -> int:
        return len(self.lengths)

    def release(self) -> None:
        """Make room for the next stage of a build, which reads again only what it needs."""
        release(self.documents.texts.blob, self.tokens, self.positions.sorted, self.positions.shared)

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

    @cached_property
    def has_clock_times(self) -> bool:
        """A date without a time is stored as midnight."""
        return bool((self.times[: self.dated] != self.days).any())

    @property
    def authors(self) -> list[str]:
        return self.columns["author"].values if "author" in self.columns else []

    @property
    def written_authors(self) -> list[str]:
        """As the text names them, before any are merged."""
        return self.documents.columns["author"].values if "author" in self.columns else []

    @cached_property
    def me(self) -> str | None:
        """The one of `authors` who is the user, if that is known."""
        wanted = fold_phrase(self.naming.person(self.naming.me or ME))
        return next((name for name in self.authors if fold_phrase(name) == wanted), None)

    def ignores(self, phrase: str) -> bool:
        """Whether the user ignores it, under any of its names."""
        return any(fold_phrase(one) in self.naming.ignored for one in self.naming.synonyms(phrase))

    @cached_property
    def is_ignored(self) -> Array:
        """A mask of the user's own stop words, in all their forms and under all their names."""
        mask = np.zeros(len(self.vocabulary), bool)
        for word in self.naming.ignored:
            for parts in map(words, self.naming.synonyms(word)):
                if len(parts) == 1:
                    mask[self._forms_of(parts[0])] = True
        return mask

    @cached_property
    def is_stop_or_ignored(self) -> Array:
        """For choosing words to show. What is private, and what a look-up finds, go by `is_stop_word`."""
        return np.asarray(self.is_stop_word | self.is_ignored)

    @cached_property
    def _alias_by_id(self) -> dict[int, str]:
        return {
            id: name
            for name in self.naming.aliases
            for parts in map(words, self.naming.synonyms(name))
            if len(parts) == 1
            for id in self._forms_of(parts[0]).tolist()
        }

    def name_of(self, id: int) -> str:
        """A word's alias, or else its usual spelling."""
        return self._alias_by_id.get(id) or self.vocabulary.spellings[id]

    def everything(self) -> Array:
        return np.ones(len(self), bool)

    def require_dates(self, instead: str = "") -> None:
        if not self.dated:
            advice = "If a column holds them, load it again with --date COLUMN."
            raise UserError(f"{self.name} has no dates. {advice} {instead}".strip())

    def require_clock_times(self) -> None:
        self.require_dates()
        if not self.has_clock_times:
            raise UserError(f"{self.name} has dates, but no times of day.")

    def time_of(self, document: int) -> str | None:
        is_known = document < self.dated and self.has_clock_times
        return str(self.times[document]).partition("T")[2] if is_known else None

    def date_of(self, document: int) -> str | None:
        return str(self.times[document].astype("datetime64[D]")) if document < self.dated else None

    def author_of(self, document: int) -> str | None:
        return self.columns["author"][document] if "author" in self.columns else None

    def uses(self, phrases: str) -> tuple[Array, Array]:
        """Where any of `a|b` starts under any of its names, in order, and each use's length in words.

        A use that lies inside a longer one does not count again.
        """
        names = [name for phrase in phrases.split("|") for name in self.naming.synonyms(phrase)]
        found = [self.find_as_typed(name) for name in names]
        starts = np.concatenate([own for own, _ in found]).astype(np.int64)
        lengths = np.concatenate([np.full(len(own), length) for own, length in found])
        if len(found) == 1:
            return starts, lengths
        order = np.lexsort((-lengths, starts))
        starts, lengths = starts[order], lengths[order]
        reaches_further = np.diff(np.maximum.accumulate(starts + lengths), prepend=0) > 0
        return starts[reaches_further], lengths[reaches_further]

    def find(self, phrase: str) -> tuple[Array, int]:
        """Where a phrase starts under any of its names, in order, and the shortest use's length in words."""
        if "|" in phrase:
            raise UserError(f"Ask for one of '{phrase}' at a time. Only `show`, `trend` and word= take |.")
        if self.naming.alias_of(phrase) is None:
            return self.find_as_typed(phrase)
        starts, lengths = self.uses(phrase)
        return starts, int(lengths.min()) if len(starts) else 1

    def find_as_typed(self, phrase: str) -> tuple[Array, int]:
        """As `find`, without aliases.

        A trailing * matches any ending. A word is found in its other forms too, but `it` is not in `it's`.
        Chinese characters are found inside longer words too, since where such a word ends is an opinion.
        """
        parts = words(phrase)
        if not parts:
            raise UserError(
                f"'{phrase}' holds no word to look for. Punctuation is not indexed, and only "
                "`show` searches links."
            )
        ids = self.vocabulary.ids(parts).tolist()
        if UNKNOWN in ids and "I" in phrase and UNKNOWN not in self.vocabulary.ids(words(dotless(phrase))):
            return self.find_as_typed(dotless(phrase))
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
        starts, lengths = self.uses(phrase)
        return np.unique(self.tokens[ranges(starts, starts + lengths)])

    def documents_at(self, positions: Array) -> Array:
        return self.starts.searchsorted(positions, side="right") - 1

    def around(self, positions: Array, length: Array | int, reach: int, tokens: Array | None = None) -> Array:
        """Ids of the words within `reach` of each use of a phrase of `length` words, in its sentence."""
        found, tokens = [], self.tokens if tokens is None else tokens
        for places, step in ((positions - 1, -1), (np.add(positions, length, dtype=int), 1)):
            for _ in range(reach):
                ids = tokens.take(places)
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

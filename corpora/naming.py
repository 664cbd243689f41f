"""What the user has said about names and words. It changes how a corpus is read, never what is stored."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from wordshell.corpora.compute.arrays import Strings
from wordshell.corpora.documents import MISSING, Column
from wordshell.corpora.store.notes import Groups, Notes
from wordshell.corpora.text.tokenizer import fold_phrase, words

ME = "me"


def phrase_key(phrase: str) -> str:
    """The same for all ways of typing a phrase that find the same uses."""
    return " ".join(words(phrase)) + "*" * phrase.rstrip().endswith("*")


def spelled_alike(column: Column, names: list[str]) -> Column:
    """With `names` for its values. Those that a selection cannot tell apart get their commonest spelling."""
    keys = list(map(fold_phrase, names))
    if len(set(keys)) == len(keys) and names == column.values:
        return column
    sizes = np.bincount(column.codes + 1, minlength=len(names) + 1)[1:]
    spellings: dict[str, str] = {}
    for code in np.argsort(-sizes, kind="stable").tolist():
        spellings.setdefault(keys[code], names[code])
    numbers: dict[str, int] = {}
    renumbered = [numbers.setdefault(spellings[key], len(numbers)) for key in keys]
    return Column(np.array([*renumbered, MISSING], np.int32)[column.codes], Strings.of(numbers))


@dataclass(frozen=True)
class Naming:
    aliases: Groups = field(default_factory=dict)
    people: Groups = field(default_factory=dict)
    me: str = ""
    ignored: list[str] = field(default_factory=list)

    @classmethod
    def noted(cls, notes: Notes) -> Self:
        return cls(notes.aliases, notes.people, notes.me, notes.ignored)

    @cached_property
    def _alias_of(self) -> dict[str, str]:
        return {phrase_key(one): name for name, others in self.aliases.items() for one in (name, *others)}

    def alias_of(self, phrase: str) -> str | None:
        """The name that a word or phrase has been put under."""
        return self._alias_of.get(phrase_key(phrase)) if self.aliases else None

    def synonyms(self, phrase: str) -> list[str]:
        """All that counts as this phrase, itself included."""
        name = self.alias_of(phrase)
        return [phrase] if name is None else [name, *self.aliases[name]]

    @cached_property
    def _person_of(self) -> dict[str, str]:
        return {fold_phrase(one): name for name, others in self.people.items() for one in (name, *others)}

    def person(self, author: str) -> str:
        """The name that an author goes by."""
        return self._person_of.get(fold_phrase(author), author)

    def merged(self, authors: Column) -> Column:
        names = list(map(self.person, authors.values)) if self.people else authors.values
        return spelled_alike(authors, names)

"""The words that are never suggested: profanity, and whatever the user adds or takes away."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from wordshell.corpora.store.notes import Notes
from wordshell.corpora.text.profanity import is_profane
from wordshell.corpora.text.tokenizer import after_elision, bare, word_parts


@dataclass
class BlockList:
    blocked: Collection[str] = ()
    unblocked: Collection[str] = ()

    @classmethod
    def noted(cls, notes: Notes) -> Self:
        return cls(
            frozenset(map(after_elision, notes.blocked)), frozenset(map(after_elision, notes.unblocked))
        )

    def by_the_user(self, word: str) -> bool:
        return bool(self.blocked) and any(
            part in self.blocked for part in (word, bare(word), *word_parts(word))
        )

    def __contains__(self, word: str) -> bool:
        return self.by_the_user(word) or (is_profane(word) and word not in self.unblocked)

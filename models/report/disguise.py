"""What a report shows of names and words: everything but contact details, or nothing that names anyone."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import Term
from wordshell.corpora.text.names import name_parts, name_words, words_of_name
from wordshell.corpora.text.tokenizer import fold, spans
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.block_list import BlockList
from wordshell.models.mood.lexicons import labmt
from wordshell.models.privacy import PrivateWords, is_digit_group, masked

HIDDEN = "•••"
STAND_INS = {"author": "Person", "chat": "Chat"}
QUOTE_CHARACTERS = 280
# Of a word's uses inside sentences. Set by judgement, and low, since chats often leave names in lower case.
CAPITALISED_SHARE = 0.2
USES_READ = 2000


class Undisguised:
    """Names and quotes as they are."""

    shows_columns = True

    def __init__(self, selection: Selection) -> None:
        self.selection, self.corpus = selection, selection.corpus

    def value(self, column: str, value: str) -> str:
        return value

    def words(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if not is_digit_group(word)]

    def text(self, text: str) -> str:
        return text

    def title(self, text: str) -> str:
        return text

    def selection_text(self) -> str:
        return self.selection.text

    def quote(self, text: str) -> str | None:
        # Masked first, since half of an address is no longer recognised.
        text = " ".join(masked(text).split())
        return text if len(text) <= QUOTE_CHARACTERS else text[:QUOTE_CHARACTERS].rsplit(" ", 1)[0] + " …"


class Anonymous(Undisguised):
    """People and chats by number, no quotes, and no word that is written like a name.

    People who are only talked about are in no column, so places, brands and uncommon words go too.
    """

    shows_columns = False

    def __init__(self, selection: Selection, block_list: BlockList) -> None:
        super().__init__(selection)
        corpus = self.corpus
        self._private = PrivateWords(corpus, block_list)
        self._names = name_words(corpus)
        self._stand_ins: dict[str, dict[str, str]] = {}
        for key in STAND_INS.keys() & corpus.columns.keys():
            column = corpus.columns[key]
            ranked = enumerate(column.commonest(selection.mask), 1)
            self._stand_ins[key] = {name: f"{STAND_INS[key]} {rank}" for rank, name in ranked}
            for name in {*column.values, *corpus.documents.columns.get(key, column).values}:
                self._names.update(words_of_name(name))
        self._names.discard("")
        # labMT lists a language's commonest words, which handles and most names are not.
        self._common_words = [own for own in map(labmt, corpus.languages.values) if own]

    def _is_known_name(self, word: str) -> bool:
        id = self.corpus.vocabulary.id(fold(word))
        if word.islower() and fold(word) in self.corpus.vocabulary and self.corpus.is_stop_word[id]:
            return False
        return not self._names.isdisjoint(name_parts(fold(word)))

    def _is_capitalised(self, uses: Array) -> bool:
        uses = uses[:: len(uses) // USES_READ + 1]
        inside = uses[self.corpus.tokens[uses - 1] != BOUNDARY]
        judged = inside if len(inside) else uses
        return bool(len(judged) and np.mean(self.corpus.is_capitalised(judged)) >= CAPITALISED_SHARE)

    def _may_be_name(self, word: str) -> bool:
        folded = fold(word)
        if self._is_known_name(word) or folded in self._private or f"@{folded}" in self.corpus.vocabulary:
            return True
        if self._common_words and not word.isdigit() and not any(folded in own for own in self._common_words):
            return True
        uses = self.corpus.find_exactly([folded])
        return self._is_capitalised(uses) if len(uses) else not word.islower() and not word.isdigit()

    def _without(self, text: str, is_hidden: Callable[[str], bool]) -> str:
        text = masked(text)
        for start, stop in reversed(list(spans(text))):
            if is_hidden(text[start:stop]):
                text = text[:start] + HIDDEN + text[stop:]
        return re.sub(f"{HIDDEN}( {HIDDEN})+", HIDDEN, text)

    def value(self, column: str, value: str) -> str:
        return self._stand_ins[column][value] if column in self._stand_ins else self.text(value)

    def words(self, words: Iterable[str]) -> list[str]:
        return [word for word in super().words(words) if self.text(word) == word]

    def text(self, text: str) -> str:
        return self._without(text, self._may_be_name)

    def title(self, text: str) -> str:
        """A title is written for the page, so a capital alone does not hide one of its words."""
        return self._without(text, self._is_known_name)

    def _term_text(self, term: Term) -> str:
        if term.key in ("date", "last", "lang", "mood", "hour", "weekday"):
            return term.text
        if term.key in self._stand_ins and not term.negated:
            return Term.of(term.key, self._stand_ins[term.key].values()).text
        # Part of a name selects too, so a value need not be a word that is known as one.
        is_safe = term.key in ("word", "topic")
        values = [self.text(value) if is_safe and "*" not in value else HIDDEN for value in term.values]
        return Term.of(term.key, values, term.negated).text

    def selection_text(self) -> str:
        return ",".join(map(self._term_text, self.selection.terms))

    def quote(self, text: str) -> None:
        return None

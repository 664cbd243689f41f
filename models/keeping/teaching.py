"""Teaching the predictor words, and keeping others from it."""

from dataclasses import dataclass

from wordshell.corpora.errors import NeedsForce, UsageError, UserError
from wordshell.corpora.store.folder import StoredCorpus
from wordshell.corpora.store.history import CommandHistory
from wordshell.corpora.text.mentions import places_of, without_word
from wordshell.corpora.text.tokenizer import after_elision, words
from wordshell.corpora.wording import counted
from wordshell.models.opened import OpenCorpus
from wordshell.models.predictor.suggestions.learned import personal_layer
from wordshell.models.results import Result


@dataclass(frozen=True)
class LearnedWords:
    words: int


class Learned(Result[None, LearnedWords]):
    pass


@dataclass(frozen=True)
class ForgottenUses:
    uses: int


class Forgotten(Result[None, ForgottenUses]):
    pass


@dataclass(frozen=True)
class BlockedWord:
    word: str
    blocked: bool


class Blocking(Result[None, BlockedWord]):
    pass


def _stored(opened: OpenCorpus) -> StoredCorpus:
    if not opened.stored.exists():
        opened.corpus()  # A sample has to be loaded before it can have notes.
    return opened.stored


def one_word(typed: str) -> str:
    if len(found := words(after_elision(typed))) != 1:
        raise UsageError(f"'{typed}' is not one word.")
    return found[0]


def learn(opened: OpenCorpus, text: str) -> Learned:
    if not (found := words(text)):
        raise UsageError("learn needs TEXT with words in it.")
    with _stored(opened).editing_notes() as notes:
        notes.learned.append(text.strip())
    personal_layer(opened, notes.learned)  # Counted now, so that the pad need not.
    return Learned([], LearnedWords(len(found)))


def forget(
    opened: OpenCorpus, history: CommandHistory, word: str | None, everything: bool, force: bool
) -> Forgotten:
    if everything == bool(word):
        raise UsageError("forget takes either a WORD or --all.")
    folded = one_word(word) if word else ""
    learned = opened.stored.notes().learned
    uses = sum(len(words(text) if everything else places_of(folded, text)) for text in learned)
    if not (uses or (everything and learned)):
        raise UserError(
            f"'{word}' was not learned. `block {word}` stops it being suggested."
            if word
            else "Nothing was learned."
        )
    if not force:
        raise NeedsForce(f"Forget {counted(uses, 'learned use')}{f' of {word}' if word else ''}?")
    with opened.stored.editing_notes() as notes:
        for texts in (notes.learned, notes.unshown):
            texts[:] = [] if everything else filter(None, [without_word(text, folded) for text in texts])
    personal_layer(opened, notes.learned)
    history.forget_word(opened.name, folded or None)
    return Forgotten([], ForgottenUses(uses))


def set_blocked(opened: OpenCorpus, typed: str, blocked: bool) -> Blocking:
    word = one_word(typed)
    with _stored(opened).editing_notes() as notes:
        joins, leaves = (notes.blocked, notes.unblocked) if blocked else (notes.unblocked, notes.blocked)
        joins[:] = sorted({*joins, word})
        leaves[:] = [other for other in leaves if after_elision(other) != word]
    return Blocking([], BlockedWord(word, blocked))

"""Commands that teach the predictor words, and keep others from it."""

from typing import Annotated

from wordshell.corpora.errors import UserError
from wordshell.corpora.tokens import bare, words
from wordshell.corpora.wording import counted
from wordshell.models.predictor.personal import without_word
from wordshell.repl.declaring import Param, command
from wordshell.repl.grammar import UsageError
from wordshell.repl.parameters import Force, Text, Word, flag
from wordshell.repl.predictors import remember_text
from wordshell.repl.session import Session
from wordshell.repl.views.result import Result


def _stored_name(session: Session, name: str) -> str:
    if not session.workspace.store[name].exists():
        session.workspace.corpus(name)
    return name


def _one_word(typed: str) -> str:
    if len(found := words(typed)) != 1:
        raise UsageError(f"'{typed}' is not one word.")
    return found[0]


@command(saves=False)
def learn(session: Session, text: Text) -> Result:
    """Teach the predictor a text, at once and for good.

    It belongs to the current corpus.

        learn meet me at the velodrome
    """
    if not (found := words(text)):
        raise UsageError("learn needs TEXT with words in it.")
    remember_text(session.workspace, _stored_name(session, session.name_to_change()), text.strip())
    note = f"Learned {counted(len(found), 'word')}. `forget WORD` undoes that for a word."
    return Result(summary={"words": len(found)}, notes=[note])


@command(saves=False, replayable=False)
def forget(
    session: Session,
    word: Annotated[str | None, Param("WORD", completes="word")] = None,
    *,
    all: Annotated[bool, flag("Forget everything that was learned")] = False,
    force: Force = False,
) -> Result:
    """Remove a word from all that was learned.

    The corpus's own text is not touched; `block` hides a word of that.

        forget velodrome --force
    """
    if all == bool(word):
        raise UsageError("forget takes either a WORD or --all.")
    stored = session.workspace.store[session.name_to_change()]
    folded = _one_word(word) if word else ""
    uses = sum(
        all or folded in (found, bare(found)) for text in stored.notes().learned for found in words(text)
    )
    if not uses:
        raise UserError(
            f"'{word}' was not learned. `block {word}` stops it being suggested."
            if word
            else "Nothing was learned."
        )
    session.permit(f"Forget {counted(uses, 'learned use')}{f' of {word}' if word else ''}?", force)
    with stored.editing_notes() as notes:
        for texts in (notes.learned, notes.unshown):
            texts[:] = [] if all else filter(None, [without_word(text, folded) for text in texts])
    session.history.forget_word(stored.name, folded or None)
    return Result(summary={"uses": uses}, notes=["Forgotten. `learn` teaches it again."])


def _set_blocked(session: Session, typed: str, blocked: bool) -> Result:
    word = _one_word(typed)
    stored = session.workspace.store[_stored_name(session, session.name_to_change())]
    with stored.editing_notes() as notes:
        joins, leaves = (notes.blocked, notes.unblocked) if blocked else (notes.unblocked, notes.blocked)
        joins[:] = sorted({*joins, word})
        leaves[:] = sorted({*leaves} - {word})
    state, undo = ("will never", "unblock") if blocked else ("may", "block")
    note = f"'{word}' {state} be suggested. `{undo} {word}` undoes that."
    return Result(summary={"word": word, "blocked": blocked}, notes=[note])


@command(saves=False)
def block(session: Session, word: Word) -> Result:
    """Never suggest a word in this corpus.

    Exports leave it out too. Swear words and slurs are blocked from the start.

        block pizza
    """
    return _set_blocked(session, word, True)


@command(saves=False)
def unblock(session: Session, word: Word) -> Result:
    """Let a blocked word be suggested.

    This works for the built-in list too, and keeps a word of an author's name in exports.

        unblock pizza
    """
    return _set_blocked(session, word, False)

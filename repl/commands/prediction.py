"""Commands that predict words."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from wordshell.corpora.errors import UserError
from wordshell.corpora.samples import TYPING_PARTNERS
from wordshell.corpora.tokens import fold
from wordshell.models.predictor.explaining import explain as evidence_for
from wordshell.models.predictor.generating import generate as continuation
from wordshell.models.predictor.suggesting import Predictor, Suggestion
from wordshell.repl.declaring import Param, command
from wordshell.repl.parameters import Text, Top, With, decimal, flag, whole
from wordshell.repl.predictors import predictor_of, remember_text
from wordshell.repl.request import Request
from wordshell.repl.session import Session
from wordshell.repl.signals import on_ending, unwind
from wordshell.repl.views.result import Result, Row
from wordshell.repl.views.shapes import Prose, Table, bars

if TYPE_CHECKING:
    from wordshell.repl.pad import Pad


def _suggestions(title: str, predictor: Predictor, found: list[Suggestion]) -> Result:
    rows = [dict(vars(suggestion)) for suggestion in found]
    weights = {s.name: s.weight for s in predictor.sources}
    notes = [] if rows else ["No known word starts like that."]
    if len(weights) > 1:
        notes.append(
            f"Mixed by fitted weights: {', '.join(f'{name} {w:.0%}' for name, w in weights.items())}."
        )
    return Result(title, rows, {"weights": weights}, [bars(rows, "word", "probability", ".1%")], notes)


def _evidence_table(rows: list[Row]) -> Table:
    cells = [
        (
            row["word"],
            f"{row['probability']:.1%}",
            row["ngram"],
            f"{row['count']:,}" if row["count"] else "",
            *(f"{p:.1%}" for p in row["layers"].values()),
        )
        for row in rows
    ]
    return Table(("", "", "longest n-gram", "uses", *(rows[0]["layers"] if rows else ())), cells)


@command("rows `word, probability`; with --explain also `order, ngram, count, layers`")
def predict(
    session: Session,
    text: Text,
    *,
    top: Top = 10,
    explain: Annotated[bool, flag("Show each word's n-gram, its uses and every layer's probability")] = False,
    with_: With = None,
) -> Result:
    """The likeliest next words.

    With no text, the likeliest first words of a sentence.

        predict see you
        predict --explain thank you for
    """
    predictor = predictor_of(session.workspace, with_)
    title = f"After “{text.strip()[-50:]}”" if text.strip() else "First words"
    result = _suggestions(title, predictor, predictor.suggest(text + " ", top))
    if explain:
        history = predictor.history_of(text)
        result.rows = [row | evidence_for(predictor, history, fold(row["word"])) for row in result.rows]
        result.views = [_evidence_table(result.rows)]
    return result


@command("rows `word, probability`")
def complete(session: Session, text: Text, *, top: Top = 10, with_: With = None) -> Result:
    """Completions of the last, unfinished word.

    The words before it are its context, and a typo is forgiven.

        complete see you tom
    """
    predictor = predictor_of(session.workspace, with_)
    return _suggestions(f"Completing “{text.strip()[-50:]}”", predictor, predictor.complete(text, top))


def _keep_typed(session: Session, name: str, pad: "Pad", unshown: bool) -> list[str]:
    if not (pad.learning and (learnable := pad.draft.learnable().strip())):
        return []
    try:
        remember_text(session.workspace, name, learnable, unshown)
    except (UserError, OSError) as error:
        return [f"Not learned. {session.workspace.explain(error)}"]
    return ["Learned. `forget WORD` undoes that for a word, and `forget --all` for everything."]


@command(saves=False, replayable=False)
def type_(
    session: Session,
    *,
    with_: With = None,
    no_learn: Annotated[bool, flag("Learn and store nothing")] = False,
) -> Result:
    """The typing pad: a full screen with live suggestions.

    Tab accepts the grey word, and F1 to F3 or Alt-1 to Alt-3 a numbered one. It learns what you type, but
    never while Ctrl-T or --no-learn has switched that off; leave with it off, and nothing is kept. Esc
    leaves, and prints your text. If the terminal is closed, what was learned is printed at the next start.
    """
    from wordshell.repl.pad import Pad

    if not session.interactive or os.environ.get("TERM") == "dumb":
        raise UserError(
            "The typing pad needs a person at a full terminal. A script can `predict` and `complete`."
        )
    workspace = session.workspace
    other = with_ or TYPING_PARTNERS.get(workspace.name)
    if other and not with_ and not (workspace.store[other].part("predictor") or workspace.jobs.active(other)):
        workspace.start(Request(other, models=["predictor"]))
    pad = Pad(predictor_of(workspace, other), learning=not no_learn)
    name = workspace.name
    endings: list[int] = []

    def end(number: int) -> None:
        endings.append(number)
        pad.close()

    with on_ending(end):
        left_by_the_user = False
        try:
            with suppress(EOFError, OSError):  # The terminal has gone.
                pad.run()
                left_by_the_user = not endings
        finally:
            notes = _keep_typed(session, name, pad, unshown=not left_by_the_user)
    if not left_by_the_user:
        unwind(endings[0] if endings else 1)
    if not (text := pad.buffer.text.strip()):
        return Result()
    summary = {"text": text, "keystrokes_saved": pad.draft.saved, "hit_rate": pad.draft.hit_rate}
    return Result(
        f"You saved {pad.draft.saved:.0%} of your keystrokes",
        summary=summary,
        views=[Prose(text)],
        notes=notes,
    )


@command("summary `text`")
def generate(
    session: Session,
    text: Text,
    *,
    seed: Annotated[
        int, Param("N", "The same seed gives the same text (default 0)", parse=whole(0, 2**32 - 1))
    ] = 0,
    temperature: Annotated[
        float, Param("T", "0 takes the likeliest word; more is wilder", parse=decimal(0, 10))
    ] = 1.0,
    words: Annotated[int, Param("N", "At most this many words", parse=whole(1, 10_000))] = 30,
    with_: With = None,
) -> Result:
    """Continue a text with sampled words.

    It ends at a sentence's end.

        generate I think --seed 3
    """
    written = continuation(predictor_of(session.workspace, with_), text, words, temperature, seed)
    return Result("Generated", summary={"text": written}, views=[Prose(written)])

"""Commands that predict words."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.options import flag
from wordshell.models import Dataset, Result, With
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import command
from wordshell.repl.language.parameters import Text
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Prose, Table, View, bars, table


def _model_note(found: Result[Any, Any]) -> list[str]:
    return [] if found.summary.model == "built-in" else [f"With the language model {found.summary.model}."]


def _suggestions(found: Result[Any, Any], title: str, view: View | None = None) -> Reply:
    notes = [] if found.rows else ["No known word starts like that."]
    if len(weights := found.summary.weights) > 1:
        notes.append(
            "Mixed by fitted weights: "
            f"{', '.join(f'{name} {weight:.0%}' for name, weight in weights.items())}."
        )
    if found.summary.continuation:
        notes.append(f"Likely to go on: {found.summary.continuation}")
    notes += _model_note(found)
    return Reply.of(found, title, view or bars(found.rows, "word", "probability", ".1%"), notes=notes)


def _evidence(rows: Sequence[Any]) -> Table:
    layers = [
        (name, partial(lambda name, row: row.layers[name], name), ".1%")
        for row in rows[:1]
        for name in row.layers
    ]
    counts = ("longest n-gram", "ngram"), ("uses", lambda row: row.count or None, ",")
    return table(rows, ("", "word"), ("", "probability", ".1%"), *counts, *layers)


@command(Dataset.predict)
def predict(call: Call, text: Text, **options: Any) -> Reply:
    """The likeliest next words.

    With no text, the likeliest first words of a sentence. --explain adds `order, ngram, count, layers` to
    each row.

        predict see you
        predict --explain thank you for
    """
    found = call.dataset_with(options.get("with_")).predict(text, **options)
    title = f"After “{text.strip()[-50:]}”" if text.strip() else "First words"
    return _suggestions(found, title, _evidence(found.rows) if options.get("explain") else None)


@command(Dataset.complete)
def complete(call: Call, text: Text, **options: Any) -> Reply:
    """Completions of the last, unfinished word.

    The words before it are its context, and a typo is forgiven.

        complete see you tom
    """
    found = call.dataset_with(options.get("with_")).complete(text, **options)
    return _suggestions(found, f"Completing “{text.strip()[-50:]}”")


@command(saves=False, replayable=False)
def type_(
    call: Call, *, with_: With = None, no_learn: Annotated[bool, flag("Learn and store nothing")] = False
) -> Reply:
    """The typing pad: a full screen with live suggestions.

    Tab accepts the grey word, Shift-Tab all the grey words, and F1 to F3 or Alt-1 to Alt-3 a numbered one.
    It offers to download a language model: Ctrl-G agrees, and Ctrl-N ends the offers until you press Ctrl-G.
    It learns what you type, but never while Ctrl-T or --no-learn has switched that off; leave with it off,
    and nothing is kept. Esc leaves, and prints your text. An unknown last word with nothing after it is
    taken as half typed, and is not learned. If the terminal is closed, what was learned is
    printed at the next start.
    """
    from wordshell.repl.interactive.pad_session import run_pad

    if not call.interactive or os.environ.get("TERM") == "dumb":
        raise UserError(
            "The typing pad needs a person at a full terminal. A script can `predict` and `complete`."
        )
    return run_pad(call, with_, learning=not no_learn)


@command(Dataset.generate, draws=False)
def generate(call: Call, text: Text, **options: Any) -> Reply:
    """Continue a text with sampled words.

    It ends at a sentence's end.

        generate I think --seed 3
    """
    found = call.dataset_with(options.get("with_")).generate(text, **options)
    return Reply.of(found, "Generated", Prose(found.summary.text), notes=_model_note(found))

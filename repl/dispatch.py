"""The one path that every line takes, typed or scripted."""

import importlib
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.inputs import user_path
from wordshell.corpora.wording import closest, did_you_mean
from wordshell.repl.binding import bind
from wordshell.repl.commands import FAMILIES
from wordshell.repl.declaring import COMMANDS, Command, Takes
from wordshell.repl.grammar import Item, is_expression, split
from wordshell.repl.predictors import predictor_of
from wordshell.repl.session import Session
from wordshell.repl.views.files import check_destination, save_result
from wordshell.repl.views.result import Result

for _family in FAMILIES:
    importlib.import_module(f"wordshell.repl.commands.{_family}")


def command_of(line: str, items: list[Item], interactive: bool) -> tuple[Command, list[Item]] | None:
    """The command and its items, or None for free text. At the prompt a leading space forces free text."""
    if not items or (interactive and line[0].isspace()):
        return None
    if command := COMMANDS.get(items[0].raw.lower()):
        return command, items[1:]
    terms = list(takewhile(lambda item: not item.is_option, items))
    return (COMMANDS["similar"], items) if len(terms) > 1 and is_expression(terms) else None


def _free_text(session: Session, line: str, first: str) -> Result:
    if not session.interactive:
        raise UserError(
            f"'{first}' is not a command.{did_you_mean(first.lower(), COMMANDS) or ' See `help`.'}"
        )
    near = closest(first.lower(), COMMANDS, 1) if len(first) > 3 and not line[0].isspace() else []
    if near or first.lower() == "exit":
        session.terminal.note(f"Did you mean `{(near or ['quit'])[0]}`?")
    unfinished = predictor_of(session.workspace).ends_inside_a_word(line)
    result = _call(session, COMMANDS["complete" if unfinished else "predict"], {"text": line})
    assert result is not None
    return result


def _call(session: Session, command: Command, values: dict[str, Any]) -> Result | None:
    destination = user_path(values.pop("save")) if "save" in values and command.saves else None
    force = values.get("force", False) if "force" in command.own_names else values.pop("force", False)
    if session.forced and "--force" in command.options:
        force = True
        if "force" in command.own_names:
            values["force"] = True
    session.saving = destination is not None
    session.forces = session.saving or command.name == "export"
    if destination:
        check_destination(destination, force)
    selection = None
    if command.reads_documents:
        name = next((p.name for p in command.arguments if p.takes == Takes.DOCUMENTS), "within")
        selection = session.selection().narrowed(values.pop("within", "")).narrowed(values.get(name, ""))
        values[name] = selection.require_text()
    result = command.function(session, **values)
    if result is None:
        return None
    if command.uses_corpus:
        result.corpus = result.corpus or session.workspace.name
        if selection is not None:
            result.selection = result.selection or selection.text
        elif session.where and command.saves and not result.selection:
            result.unheeded = session.where
    if destination:
        save_result(result, destination)
        result.notes.append(f"Saved {destination}.")
    return result


def _replayable(line: str, items: list[Item]) -> str:
    """With --force, put before any `--`."""
    raws = [item.raw.lower() for item in items]
    at = items[raws.index("--")].start if "--" in raws else len(line)
    return line if "--force" in raws else f"{line[:at].rstrip()} --force {line[at:]}".rstrip()


def run_line(session: Session, line: str, variables: Mapping[str, str] | None = None) -> None:
    """Run a line and show its result. Whatever goes wrong comes out as a UserError."""
    try:
        session.workspace.check_current()
        items = split(line, variables)
        if found := command_of(line, items, session.interactive):
            command, rest = found
            result = _call(session, command, bind(command, rest, line))
            session.ever_forced |= session.forces
            if command.replayable:
                session.record(_replayable(line, items) if session.forces else line)
                for further in session.replay_after:
                    session.record(further)
                session.replay_after.clear()
        else:
            result = _free_text(session, line, items[0].raw)
        if result is not None:
            session.terminal.show(line, result, session.workspace.name)
    except (UserError, BrokenPipeError):
        raise
    except Exception as error:
        raise UserError(session.workspace.explain(error)) from error
    finally:
        session.workspace.note_current()
        for path in session.workspace.store.repair():
            session.terminal.note(f"{path} was damaged, missing or out of date, and has been repaired.")

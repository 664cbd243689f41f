"""The one path that every line takes, typed or scripted."""

import importlib
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any, TypeVar

from wordshell.corpora.errors import NeedsForce, NothingSelected, UserError
from wordshell.corpora.ingest.paths import user_path
from wordshell.corpora.wording import did_you_mean
from wordshell.models.opened import NotTrained
from wordshell.repl.call import Call
from wordshell.repl.commands import FAMILIES
from wordshell.repl.language.binding import bind
from wordshell.repl.language.declaring import COMMANDS, Command
from wordshell.repl.language.grammar import Item, is_expression, split
from wordshell.repl.language.nearest import asked_in, by_cues, nearest_command
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.saving import check_destination, documents_behind, save_reply
from wordshell.repl.session import Session

for _family in FAMILIES:
    importlib.import_module(f"wordshell.repl.commands.{_family}")

Outcome = TypeVar("Outcome")
CHOOSING_A_CORPUS = ("use", "load")  # so they do not need the current one


def command_of(line: str, items: list[Item], interactive: bool) -> tuple[Command, list[Item]] | None:
    """The command and its items, or None for free text. At the prompt a leading space forces free text."""
    if not items or (interactive and line[0].isspace()):
        return None
    if command := COMMANDS.get(items[0].raw.lower()):
        return command, items[1:]
    terms = list(takewhile(lambda item: not item.is_option, items))
    return (COMMANDS["similar"], items) if len(terms) > 1 and is_expression(terms) else None


def _with_models(session: Session, attempt: Callable[[], Outcome]) -> Outcome:
    """`attempt()`, again each time that something which it lacked has been built."""
    provided = set[tuple[str, str]]()
    while True:
        try:
            return attempt()
        except NotTrained as missing:
            if (missing.corpus, missing.model) in provided:
                raise UserError(f"Another shell changed {missing.corpus} meanwhile. Ask again.") from None
            provided.add((missing.corpus, missing.model))
            session.workspace.provide(missing)


def _with_consent(call: Call, command: Command, values: dict[str, Any]) -> Reply | None:
    """Run the command. If it would replace or delete something, ask a person and run it again."""
    try:
        return _with_models(call.session, lambda: command.function(call, **values))
    except NeedsForce as refusal:
        if not call.interactive:
            raise
        call.terminal.require_yes(refusal.question)
    call.needs_force = True
    return _with_models(call.session, lambda: command.function(call, **values | {"force": True}))


def _run(call: Call, command: Command, values: dict[str, Any]) -> Reply | None:
    force = values.pop("force", False) or call.forced
    if force and "force" in command.own_options:
        values["force"] = True
    destination = user_path(values.pop("save")) if "save" in values and command.saves else None
    title = values.pop("title", None) if command.saves and "title" not in command.own_options else None
    if destination:
        check_destination(destination, force)
        call.saving = call.needs_force = True
    try:
        reply = _with_consent(call, command, values)
    except NothingSelected as nothing:
        if not (where := call.session.where):
            raise
        raise UserError(
            f"{nothing.message} The standing selection is {where}; `where off` clears it."
        ) from None
    if reply and command.uses_corpus:
        reply.corpus = reply.corpus or call.workspace.name
    if reply and title:
        reply.title = title
    if reply and destination:
        reply.documents = reply.documents or documents_behind(reply, call.library)
        save_reply(reply, destination)
        reply.notes.append(f"Saved {destination}.")
    return reply


def _offer(session: Session, line: str) -> str:
    """A sentence about a line that Tab then offers."""
    command = COMMANDS[line.split()[0]]
    session.suggested = [(line, command.summary)]
    return f"Did you mean `{line}`? {command.summary}"


def _refuse_a_request(session: Session, command: Command, line: str) -> None:
    """Keep a request that happens to start with a command's name from being stored as that command's text."""
    keeps_text = command.family == "Teaching" and any(param.kind == "text" for param in command.arguments)
    if keeps_text and (meant := asked_in(line.partition(" ")[2])):
        raise UserError(
            f"{_offer(session, meant)}\n`help {meant.split()[0]}` explains it. "
            f"To {command.name} these very words, put them in quotes."
        )


def _run_command(call: Call, command: Command, items: list[Item], line: str) -> Reply | None:
    """At the prompt, a line that fails but reads as a question also gets the nearest command."""
    if not call.interactive:
        return _run(call, command, bind(command, items, line))
    _refuse_a_request(call.session, command, line)
    try:
        return _run(call, command, bind(command, items, line))
    except UserError as error:
        if len(items) > 1 and (meant := by_cues(line)) and meant != line.strip():
            raise UserError(f"{error}\n{_offer(call.session, meant)}") from None
        raise


def _free_text(call: Call, line: str, first: str) -> Reply | None:
    if not call.interactive:
        hint = did_you_mean(first.lower(), COMMANDS)
        if not hint and (meant := nearest_command(line)):
            hint = f" Did you mean `{meant}`?"
        raise UserError(f"'{first}' is not a command.{hint or ' See `help`.'}")

    def is_word(word: str) -> bool:
        corpus = call.library.opened[call.workspace.name].ready_corpus()
        return corpus is not None and word in corpus.vocabulary

    if not line[0].isspace() and (meant := nearest_command(line, is_word)):
        advice = "Tab offers it. To predict from these words instead, start with a space."
        return Reply(notes=[_offer(call.session, meant), advice])
    unfinished = _with_models(call.session, lambda: call.dataset.predictor().ends_inside_a_word(line))
    return _run(call, COMMANDS["complete" if unfinished else "predict"], {"text": line})


def _with_force(line: str, items: list[Item]) -> str:
    """The line with --force, put before any `--`."""
    raws = [item.raw.lower() for item in items]
    at = items[raws.index("--")].start if "--" in raws else len(line)
    return line if "--force" in raws else f"{line[:at].rstrip()} --force {line[at:]}".rstrip()


def run_line(
    session: Session, line: str, variables: Mapping[str, str] | None = None, forced: bool = False
) -> Call:
    """Run a line and show its reply. Whatever goes wrong comes out as a UserError."""
    call = Call(session, forced)
    try:
        items = split(line, variables)
        found = command_of(line, items, session.interactive)
        if not found or (found[0].uses_corpus and found[0].name not in CHOOSING_A_CORPUS):
            session.workspace.check_current()
        if found:
            command, rest = found
            reply = _run_command(call, command, rest, line)
            if command.replayable:
                session.record(_with_force(line, items) if call.needs_force else line, *call.replay_after)
        else:
            reply = _free_text(call, line, items[0].raw)
        if reply is not None:
            if session.interactive:
                session.note_ids(reply)
            session.terminal.show(line, reply, session.workspace.name, paged=bool(found and found[0].paged))
    except (UserError, BrokenPipeError):
        raise
    except Exception as error:
        raise UserError(session.workspace.explain(error)) from error
    finally:
        session.workspace.note_current()
        for path in session.library.store.repair():
            session.terminal.note(f"{path} was damaged, missing or out of date, and has been repaired.")
    return call

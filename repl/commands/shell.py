"""Commands about the shell itself."""

from itertools import groupby
from typing import Annotated

from wordshell.corpora.errors import UserError
from wordshell.corpora.files import replacing
from wordshell.corpora.inputs import user_path
from wordshell.corpora.wording import counted, did_you_mean
from wordshell.repl.commands import FAMILIES
from wordshell.repl.declaring import COMMANDS, Command, Param, Takes, command
from wordshell.repl.parameters import Force
from wordshell.repl.scripts import parse_variables, read_script, run_lines
from wordshell.repl.session import Quit, Session
from wordshell.repl.views.files import check_free
from wordshell.repl.views.result import Result
from wordshell.repl.views.shapes import Facts, Prose, Table, View

SELECTIONS = [
    ("2013  2013-06  2013-06-01", "A year, month or day"),
    ("2013..2015  2013..  ..2015", "A span, both ends included"),
    ("last=7d", "The corpus's last days (d), weeks (w), months (m) or years (y)"),
    ("author=Ana  lang=es  file=NAME", "A column's value; also any kept column, as in party=Whig"),
    ("word=coffee", 'Documents that use a word, a "quoted phrase" or a prefix*'),
    ("a|b  !=  ,", "Either; not; and. For example: 2013,author!=Ana|Luis"),
]


def in_families(commands: dict[str, Command]) -> list[Command]:
    return sorted(commands.values(), key=lambda found: FAMILIES.index(found.family.lower()))


def option_facts(found: Command) -> list[tuple[str, str]]:
    return [
        (
            f"{flag} {param.shown}".strip(),
            param.help + (f" (default {param.default})" if param.default else ""),
        )
        for flag, param in found.options.items()
    ]


def _command_help(found: Command) -> Result:
    views: list[View] = [Prose(f"{found.summary} {found.details}".strip())]
    views += [Prose(f"  {example}", "green") for example in found.examples]
    rows = [{"option": option, "help": text} for option, text in option_facts(found)]
    return Result(found.usage, rows, {"summary": found.summary}, [*views, Facts(option_facts(found))])


@command(uses_corpus=False, replayable=False)
def help_(
    session: Session, name: Annotated[str | None, Param("COMMAND", completes="command")] = None
) -> Result:
    """List the commands, or explain one.

    `help selections` explains how to pick documents.

        help similar
    """
    if name is None:
        families = groupby(in_families(COMMANDS), lambda found: found.family)
        facts = [(family, "  ".join(found.name for found in members)) for family, members in families]
        facts += [
            ("Arithmetic", "king - man + woman"),
            ("Anything else", "is text: the next word appears in grey, and Tab accepts it"),
        ]
        rows = [
            {"command": found.name, "usage": found.usage, "summary": found.summary}
            for found in COMMANDS.values()
        ]
        return Result(
            "Commands", rows, views=[Facts(facts), Prose("More: help COMMAND, help selections", "dim")]
        )
    if name.lower() in ("selections", "selection", "sel"):
        return Result(
            "Selections",
            [{"term": term, "picks": text} for term, text in SELECTIONS],
            views=[Facts(SELECTIONS)],
        )
    if name.lower() not in COMMANDS:
        raise UserError(
            f"There is no command '{name}'.{did_you_mean(name.lower(), COMMANDS) or ' See `help`.'}"
        )
    return _command_help(COMMANDS[name.lower()])


@command(saves=False, uses_corpus=False)
def source(
    session: Session,
    file: Annotated[str, Param("FILE", completes="path", required=True)],
    variables: Annotated[list[str], Param("name=value...", takes=Takes.VALUES)],
    *,
    force: Force = False,
) -> Result:
    """Run a command file.

    In the file, ${name} stands for the value given here. --force applies to every line.

        source report.wsh year=2013
    """
    workspace, was_forced, had_forced = session.workspace, session.forced, session.ever_forced
    before, restore = workspace.name, workspace.restoring()
    session.forced, session.ever_forced = was_forced or force, False
    try:
        run_lines(session, read_script(file), file, parse_variables(variables))
    finally:
        session.forces = session.ever_forced
        session.forced, session.ever_forced = was_forced, had_forced
        moved = workspace.name != before
        if session.interactive:
            restore()
    if session.interactive and moved:
        session.replay_after.append(f"use {workspace.name}")
    return Result()


@command(saves=False, uses_corpus=False, replayable=False)
def history(
    session: Session,
    *,
    save: Annotated[str | None, Param("FILE", "Write them as a command file", completes="path")] = None,
    force: Force = False,
) -> Result:
    """The commands that have worked so far.

    Saved, they make a script that repeats the work. A line that wrote a file or asked you gets --force.

        history --save today.wsh
    """
    worked = [entry.line for entry in session.history.worked]
    rows = [{"number": number, "line": line} for number, line in enumerate(worked, 1)]
    if not save:
        return Result(
            "History", rows, views=[Table(("", ""), [(str(r["number"]), str(r["line"])) for r in rows])]
        )
    check_free(path := user_path(save), force)
    names_its_corpus = "".join(worked[:1]).lower().startswith(("use ", "load "))
    opening = ["#!/usr/bin/env wordshell", *([] if names_its_corpus else [f"use {session.first_corpus}"])]
    with replacing(path) as draft:
        draft.write_text("\n".join([*opening, *worked, ""]), encoding="utf-8", errors="replace")
    return Result(rows=rows, notes=[f"Saved {counted(len(rows), 'command')} to {path}."])


@command(saves=False, uses_corpus=False, replayable=False)
def quit_(session: Session) -> None:
    """Leave the shell, or end a script. Ctrl-D does the same."""
    if session.interactive and session.workspace.jobs.active():
        session.permit(
            "A job is still running; models it has finished are kept. Stop it and quit?", force=False
        )
    raise Quit

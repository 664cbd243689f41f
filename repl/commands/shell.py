"""Commands about the shell itself."""

from operator import itemgetter
from typing import Annotated

from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.paths import check_free, user_path
from wordshell.corpora.options import Option
from wordshell.corpora.store.atomic_files import replacing
from wordshell.corpora.wording import counted, did_you_mean, suggesting
from wordshell.models import Force
from wordshell.repl.call import Call
from wordshell.repl.commands import FAMILIES
from wordshell.repl.language.declaring import COMMANDS, Command, Param, Takes, command
from wordshell.repl.language.guide import GUIDE
from wordshell.repl.language.nearest import nearest_command
from wordshell.repl.language.parameters import File
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Facts, Prose, View, table
from wordshell.repl.scripts import parse_variables, read_script, run_lines
from wordshell.repl.session import Quit

SELECTIONS = [
    ("2013  2013-06  2013-06-01", "A year, month or day"),
    ("2013..2015  2013..  ..2015", "A span, both ends included"),
    ("last=7d", "The corpus's last days (d), weeks (w), months (m) or years (y)"),
    ("author=Ana  lang=es  file=NAME", "A column's value; also any kept column, as in party=Whig"),
    ("word=coffee", 'Documents that use a word, a "quoted phrase" or a prefix*'),
    ("topic=3  mood=negative", "A topic's documents; negative, neutral or positive ones"),
    ("hour=22..23  weekday=sat|sun", "A time of day; days of the week"),
    ("rating=1..2  likes=100..", "A range of a column's numbers"),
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


def _command_help(found: Command) -> Reply:
    views: list[View] = [Prose(f"{found.summary} {found.details}".strip())]
    views += [Prose(f"  {example}", "green") for example in found.examples]
    rows = [{"option": option, "help": text} for option, text in option_facts(found)]
    return Reply(
        found.usage, [*views, Facts(option_facts(found))], rows=rows, summary={"summary": found.summary}
    )


def _overview() -> Reply:
    views: list[View] = []
    for question, uses in GUIDE.items():
        cells = [f"{use.command:12}{use.about:26}" for use in uses if use.about and use.command in COMMANDS]
        views.append(Prose(question, "bold cyan"))
        views += [Prose(f" {'  '.join(cells[at : at + 2])}".rstrip()) for at in range(0, len(cells), 2)]
    views.append(Prose("Words can be added and subtracted: king - man + woman", "dim"))
    rows = [
        {"command": found.name, "usage": found.usage, "summary": found.summary} for found in COMMANDS.values()
    ]
    return Reply("Commands. `help COMMAND` and `help selections` say more.", views, rows=rows)


@command(uses_corpus=False, replayable=False, paged=True, draws=False)
def help_(call: Call, name: Annotated[str | None, Param("COMMAND", kind="command")] = None) -> Reply:
    """List the commands, or explain one.

    `help selections` explains how to pick documents.

        help similar
    """
    if name is None:
        return _overview()
    if name.lower() in ("selections", "selection", "sel"):
        return Reply(
            "Selections",
            [Facts(SELECTIONS)],
            rows=[{"term": term, "picks": text} for term, text in SELECTIONS],
        )
    if name.lower() not in COMMANDS:
        near = nearest_command(name) if name.strip() else None
        hint = suggesting(near.split()[:1]) if near else did_you_mean(name.lower(), COMMANDS)
        raise UserError(f"There is no command '{name}'.{hint or ' See `help`.'}")
    return _command_help(COMMANDS[name.lower()])


@command(saves=False, uses_corpus=False)
def source(
    call: Call,
    file: File,
    variables: Annotated[list[str], Param("name=value...", takes=Takes.VALUES)],
    *,
    force: Force = False,
) -> Reply:
    """Run a command file.

    In the file, ${name} stands for the value given here. --force applies to every line.

        source report.wsh year=2013
    """
    before = call.workspace.name
    try:
        ran = run_lines(call.session, read_script(file), file, parse_variables(variables), forced=force)
    finally:
        if call.interactive and call.workspace.name != before:
            call.workspace.return_to(before)
            call.replay_after.append(f"use {call.workspace.name}")
    call.needs_force = ran.needs_force
    return Reply()


@command(saves=False, uses_corpus=False, replayable=False)
def history(
    call: Call,
    *,
    save: Annotated[str | None, Option("FILE", "Write them as a command file", kind="path")] = None,
    force: Force = False,
) -> Reply:
    """The commands that have worked so far.

    Saved, they make a script that repeats the work. A line that wrote a file or asked you gets --force.

        history --save today.wsh
    """
    worked = [entry.line for entry in call.session.worked]
    rows = [{"number": number, "line": line} for number, line in enumerate(worked, 1)]
    if not save:
        return Reply(
            "History", [table(rows, ("", itemgetter("number")), ("", itemgetter("line")))], rows=rows
        )
    check_free(path := user_path(save), force)
    names_its_corpus = "".join(worked[:1]).lower().startswith(("use ", "load "))
    opening = [
        "#!/usr/bin/env wordshell",
        *([] if names_its_corpus else [f"use {call.session.first_corpus}"]),
    ]
    with replacing(path) as draft:
        draft.write_text("\n".join([*opening, *worked, ""]), encoding="utf-8", errors="replace")
    return Reply(rows=rows, notes=[f"Saved {counted(len(rows), 'command')} to {path}."])


@command(saves=False, uses_corpus=False, replayable=False)
def quit_(call: Call) -> None:
    """Leave the shell, or end a script. Ctrl-D does the same."""
    if call.interactive and call.workspace.jobs.active():
        call.terminal.require_yes(
            "A job is still running; models it has finished are kept. Stop it and quit?"
        )
    raise Quit

"""The command line: its options, and which way of running they ask for."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from wordshell.corpora.errors import UsageError, UserError
from wordshell.repl import scripts
from wordshell.repl.scripts import ScriptError, report_failure
from wordshell.repl.session import Session
from wordshell.repl.signals import on_ending, unwind


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wordshell",
        description="Explore a body of text: similar words, topics, mood and next-word prediction.",
        epilog="With no file and no -c it opens the shell, or runs standard input if that is not a terminal.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("script", nargs="*", metavar="FILE [name=value]", help="a command file, and values for its ${name}")
    add(
        "-c",
        dest="commands",
        action="append",
        default=[],
        metavar="COMMAND",
        help="run a command; may repeat",
    )
    add("--type", action="store_true", help="go straight into the typing pad")
    add("--json", action="store_true", help="print one line of JSON for each command")
    add("--corpus", metavar="NAME", help="the corpus to start with")
    add("--home", metavar="DIR", help="where corpora are stored (else WORDSHELL_HOME, else your data folder)")
    add("--keep-going", action="store_true", help="go on after a failure, and exit with status 1 at the end")
    add("--version", action="store_true", help="print the version")
    return parser


def _run(session: Session, arguments: argparse.Namespace) -> int:

    file = None if arguments.commands or not arguments.script else arguments.script[0]
    if file and "=" in file and not Path(file).exists():
        file = None
    variables = scripts.parse_variables(arguments.script[bool(file) :])
    if arguments.corpus:
        session.workspace.use(arguments.corpus)
    keep_going = arguments.keep_going
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not arguments.json
    if arguments.type and (arguments.commands or file or not at_terminal):
        raise UsageError("--type needs a terminal, and goes with no script, -c or --json.")
    if arguments.commands:
        worked = scripts.run_lines(session, arguments.commands, "-c", variables, keep_going).all_worked
    elif file:
        worked = scripts.run_lines(session, scripts.read_script(file), file, variables, keep_going).all_worked
    elif not at_terminal:
        worked = scripts.run_lines(
            session, sys.stdin, "<stdin>", variables, keep_going or arguments.json
        ).all_worked
    else:
        from wordshell.repl.interactive.prompt import run_prompt

        run_prompt(session, "type" if arguments.type else None)
        worked = True
    return 0 if worked else 1


def launch(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_intermixed_args(argv)
    if arguments.version:
        from importlib.metadata import version

        print(f"wordshell {version('wordshell')}")
        return 0
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe would use the ANSI code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")

    session = Session(arguments.home, as_json=arguments.json)
    try:
        try:
            with on_ending(unwind):
                return _run(session, arguments)
        except ScriptError as failure:
            report_failure(session, failure)
            return failure.status
        except UserError as error:
            session.terminal.error(str(error))
            return 1 + isinstance(error, UsageError)
    except BrokenPipeError:
        # The reader has gone. Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        session.terminal.error(session.workspace.explain(error))
        return 1
    finally:
        session.workspace.jobs.cancel_all()

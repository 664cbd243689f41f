"""Running lines that nobody is typing: command files, -c and standard input."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from wordshell.corpora.errors import UsageError, UserError
from wordshell.corpora.ingest.paths import user_path
from wordshell.repl.language.grammar import is_blank
from wordshell.repl.session import Quit, Session

MAX_SCRIPT_BYTES = 16 << 20


class ScriptError(UserError):
    """A failure whose message already says where it happened."""

    def __init__(self, place: str, line: str, cause: UserError) -> None:
        super().__init__(f"{place}: {cause}")
        self.line, self.cause = line, cause
        self.status: int = (
            cause.status if isinstance(cause, ScriptError) else 1 + isinstance(cause, UsageError)
        )


class Ran(NamedTuple):
    all_worked: bool
    needs_force: bool  # to be run again


def parse_variables(assignments: Sequence[str]) -> dict[str, str]:
    for assignment in assignments:
        if "=" not in assignment or not assignment.partition("=")[0].isidentifier():
            raise UsageError(f"'{assignment}' is not a variable. Write name=value after the file's name.")
    return {name: value for name, _, value in (assignment.partition("=") for assignment in assignments)}


def _encoding_of(content: bytes) -> str | None:
    """None if it is not text. The detector takes a while to load, and printable UTF-8 needs none."""
    with suppress(UnicodeDecodeError):
        if content.translate(None, b"\t\r\n").decode().isprintable():
            return "utf-8"
    import chardet

    return chardet.detect(content, max_bytes=MAX_SCRIPT_BYTES)["encoding"]


def read_script(path: str) -> list[str]:
    try:
        with user_path(path).open("rb") as file:
            content = file.read(MAX_SCRIPT_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read the command file {path}: {error.strerror}.") from None
    encoding = _encoding_of(content)
    if not encoding or len(content) > MAX_SCRIPT_BYTES:
        raise UserError(f"{path} is not a command file. To explore it, start wordshell and `train {path}`.")
    return content.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def run_lines(
    session: Session,
    lines: Iterable[str],
    origin: str,
    variables: Mapping[str, str],
    keep_going: bool = False,
    forced: bool = False,
) -> Ran:
    """Unless `keep_going`, the first failure is raised as a ScriptError."""
    from wordshell.repl.language.dispatch import run_line

    worked, needs_force = True, False
    with session.scripted():
        for number, line in enumerate(lines, 1):
            line = line.rstrip("\r\n").lstrip("\ufeff")
            if is_blank(line, number):
                continue
            try:
                needs_force |= run_line(session, line, variables, forced).needs_force
            except Quit:
                session.terminal.acknowledge(line, session.workspace.name)
                break
            except UserError as error:
                failure = ScriptError(f"{origin}:{number}", line, error)
                if not keep_going:
                    raise failure from error
                report_failure(session, failure)
                worked = False
    return Ran(worked, needs_force)


def report_failure(session: Session, failure: ScriptError) -> None:
    session.terminal.failure(failure.line, str(failure.cause), session.workspace.name)
    session.terminal.error(str(failure))

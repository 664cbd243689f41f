"""What lasts from one line to the next: the workspace, the standing selection and the history."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.terms import terms_text
from wordshell.corpora.store.history import Entry
from wordshell.models.dataset import Dataset
from wordshell.models.library import Library
from wordshell.models.results import plain
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.terminal import Terminal
from wordshell.repl.workspace import Workspace

MAX_SCRIPT_DEPTH = 16
MOST_IDS = 200


class Quit(BaseException):
    """Ends the shell, or the script that is running."""


class Session:
    def __init__(self, home: str | Path | None, as_json: bool = False) -> None:
        self.library = Library(home)
        self.terminal = Terminal(as_json)
        self.workspace = Workspace(self.library, self.terminal)
        self.first_corpus = self.workspace.name
        self.worked: list[Entry] = []  # the lines of this run that have worked
        self.library.history.on_forgetting.append(self._forget_lines)
        self.suggested: list[tuple[str, str]] = []  # lines to try, each with a few words
        self._ids: tuple[str, list[str]] = "", []  # a corpus, and its documents that were last shown
        self._standing: Dataset | None = None
        self._depth = 0

    @property
    def interactive(self) -> bool:
        return self.terminal.interactive

    @property
    def standing(self) -> Dataset | None:
        """The selection that `where` set. It belongs to the corpus that it was set on."""
        return self._standing if self._standing and self._standing.name == self.workspace.name else None

    @property
    def where(self) -> str:
        return terms_text(self.standing.terms) if self.standing else ""

    def set_selection(self, selected: Dataset | None) -> None:
        self._standing = selected

    @property
    def ids_on_screen(self) -> list[str]:
        corpus, ids = self._ids
        return ids if corpus == self.workspace.name else []

    def note_ids(self, reply: Reply) -> None:
        """Keep the documents that a reply names, for completion."""
        rows = plain([*islice(reply.rows, MOST_IDS), *getattr(reply.summary, "stories", ())])
        values = (row.get(key) for row in rows if isinstance(row, dict) for key in ("id", "example"))
        # An example may be a sentence instead.
        if ids := [str(value) for value in values if value and len(str(value).split()) == 1]:
            self._ids = self.workspace.name, list(dict.fromkeys(ids))

    def record(self, *lines: str) -> None:
        """Keep what the user ran, but not the lines of a file that they sourced."""
        if self._depth <= (0 if self.terminal.has_prompt else 1):
            self.worked += [Entry(self.workspace.name, line) for line in lines]

    def _forget_lines(self, unwanted: Callable[[Entry], bool]) -> None:
        self.worked = [entry for entry in self.worked if not unwanted(entry)]

    @contextmanager
    def scripted(self) -> Iterator[None]:
        if self._depth >= MAX_SCRIPT_DEPTH:
            raise UserError(
                f"Command files are nested more than {MAX_SCRIPT_DEPTH} deep. Does one source itself?"
            )
        was_interactive, self.terminal.interactive = self.terminal.interactive, False
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            self.terminal.interactive = was_interactive

"""What a command works with: the workspace, the terminal, the standing selection and what has been run."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordshell.corpora.errors import UserError
from wordshell.corpora.selections import Selection
from wordshell.repl.history import Entry, History
from wordshell.repl.terminal import Terminal
from wordshell.repl.workspace import Workspace

MAX_SCRIPT_DEPTH = 16


class Quit(BaseException):
    """Ends the shell, or the script that is running."""


class Session:
    def __init__(self, home: Path, as_json: bool = False) -> None:
        self.terminal = Terminal(as_json)
        self.workspace = Workspace(home, self.terminal)
        self.history = History(home)
        self.first_corpus = self.workspace.name
        self.saving = False  # the running command's result goes to a file, so it cannot wait for later
        self.forces = False  # to be run again by a script, the running command would need --force
        self.ever_forced = False  # some line of the running command file would
        self.forced = False  # the running command file was given --force
        self.replay_after: list[str] = []  # lines with which a script does what the prompt did unasked
        self._standing: Selection | None = None
        self._depth = 0

    @property
    def interactive(self) -> bool:
        return self.terminal.interactive

    @property
    def where(self) -> str:
        """The standing selection, which belongs to the corpus it was set on."""
        standing = self._standing
        return standing.text if standing and standing.corpus.name == self.workspace.name else ""

    def stand(self, selection: Selection | None) -> None:
        self._standing = selection

    def selection(self) -> Selection:
        return Selection(self.workspace.corpus(), self.where, standing=self.where)

    def record(self, line: str) -> None:
        if self._depth <= (0 if self.terminal.has_prompt else 1):
            self.history.worked.append(Entry(self.workspace.name, line))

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

    def permit(self, question: str, force: bool) -> None:
        """Go on only if the user agrees. A script agrees with --force."""
        if force:
            return
        if not self.interactive:
            raise UserError(f"{question} Add --force to say yes.")
        if not self.terminal.confirm(question):
            raise UserError("Left as it was.")
        self.forces = True

    def name_to_change(self) -> str:
        """The current corpus, for a command that changes what is kept in it."""
        if not (self.terminal.has_prompt or self.workspace.named):
            raise UserError("A script must name the corpus it changes, with `use`, `load` or --corpus.")
        return self.workspace.name

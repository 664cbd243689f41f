"""One run of one command: what it is given, and what it leaves for the history."""

from dataclasses import dataclass, field

from wordshell.corpora.errors import UserError
from wordshell.models.dataset import Dataset
from wordshell.models.library import Library
from wordshell.repl.output.terminal import Terminal
from wordshell.repl.session import Session
from wordshell.repl.workspace import Workspace


@dataclass
class Call:
    session: Session
    forced: bool = False  # The command file that it is a line of was given --force.
    saving: bool = False  # Its reply goes to a file, so it cannot be left for later.
    needs_force: bool = False  # To be run again by a script, it would need --force.
    replay_after: list[str] = field(
        default_factory=list
    )  # lines that do in a script what the prompt did unasked

    @property
    def library(self) -> Library:
        return self.session.library

    @property
    def workspace(self) -> Workspace:
        return self.session.workspace

    @property
    def terminal(self) -> Terminal:
        return self.session.terminal

    @property
    def interactive(self) -> bool:
        return self.session.interactive

    @property
    def dataset(self) -> Dataset:
        """The current corpus under the standing selection, once its text has been loaded."""
        whole = self.workspace.dataset()
        return self.session.standing or whole

    def dataset_with(self, *others: str | None) -> Dataset:
        """As `dataset`, once the text of these other corpora has been loaded too."""
        for name in filter(None, others):
            if not self.library.opened.means_everyday(name):
                self.workspace.dataset(name.strip())
        return self.dataset

    def dataset_to_change(self) -> Dataset:
        """The current corpus, for a command that changes what is kept in it."""
        if not (self.terminal.has_prompt or self.workspace.named):
            raise UserError("A script must name the corpus it changes, with `use`, `load` or --corpus.")
        return self.workspace.dataset()

"""What a command returns. The screen, JSON, CSV and figures are all drawn from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from wordshell.corpora.wording import counted
from wordshell.models.results import Result
from wordshell.repl.output.sentences import sentence
from wordshell.repl.output.shapes import View


@dataclass
class Reply:
    title: str = ""
    views: Sequence[View] = ()
    notes: list[str] = field(default_factory=list)
    rows: Sequence[Any] = ()  # dataclasses or dictionaries, like the summary
    summary: Any = None
    corpus: str | None = None
    selection: str = ""
    ignored_selection: str = ""
    documents: int | None = None  # in the selection
    colour_meanings: Sequence[tuple[str, int]] = ()  # for a figure's legend, where the screen has no room

    @classmethod
    def of(cls, result: Result[Any, Any], title: str = "", *views: View, notes: Sequence[str] = ()) -> Self:
        """A result of the library with its views, and its warnings put into words."""
        notes = [*notes, *dict.fromkeys(map(sentence, result.warnings))]
        return cls(
            title,
            views,
            notes,
            result.rows,
            result.summary,
            result.corpus,
            result.selection,
            result.ignored_selection,
        )

    @property
    def source(self) -> str:
        """Where the result comes from."""
        scope = (
            f"whole corpus, not just {self.ignored_selection}" if self.ignored_selection else self.selection
        )
        size = counted(self.documents, "document") if self.documents else ""
        if f" in {scope} (" in self.title:
            scope = ""
        says_size = self.title.startswith((size, size.replace("document", "message")))
        if says_size or self.title.endswith(("document)", "documents)")):
            size = ""
        return ", ".join(filter(None, (self.corpus, scope, size)))

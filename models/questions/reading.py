"""Questions whose answers are the documents themselves, or counts of them."""

from typing import Annotated

from wordshell.corpora.errors import UsageError
from wordshell.corpora.options import SEED, Option, lower_case, whole
from wordshell.models import late
from wordshell.models.options import In, Top
from wordshell.models.questions.base import Questions, question

TopOrAll = Annotated[int | None, Option("N", "How many to list", whole(1, 1_000_000_000))]
Context = Annotated[int, Option("N", "Messages to show on each side of a hit", whole(0, 10_000))]
Order = Annotated[
    str,
    Option(
        "KEY",
        "date, mood, words, random or a column; the lowest first, and -KEY the highest",
        lower_case,
        choices=("mood", "-mood", "random", "-date", "-words"),
    ),
]
GroupOrder = Annotated[
    str | None,
    Option(
        "KEY",
        "A key of the rows, such as mood or reply_seconds; the lowest first, and -KEY the highest",
        lower_case,
        choices=("mood", "-mood", "-negative", "-words", "-starts", "reply_seconds"),
    ),
]


class ReadingQuestions(Questions):
    @question
    def read(
        self,
        selection: str = "",
        *,
        around: Annotated[str | None, Option("ID", "Show this document among its neighbours")] = None,
        context: Context = 4,
        sort: Order = "date",
        top: TopOrAll = None,
        seed: Annotated[int, SEED] = 0,
        in_: In = "",
    ) -> "late.reading.Reading":
        """Whole documents with their topics, moods and columns. Without `top`, every selected one."""
        if around is None:
            return late.reading.read(self.opened, self._selected(in_, selection), sort, top, seed)
        if selection or in_ or sort != "date":
            raise UsageError("--around shows all that was said, in order. It takes no selection or --sort.")
        return late.reading.read_around(self.opened, around, context)

    @question
    def find(self, text: str, *, top: Top = 10, context: Context = 1, in_: In = "") -> "late.reading.Found":
        """The documents most about a text, by their words and, once they are built, by the vectors."""
        return late.reading.find(self.opened, self._selected(in_), text, top, context)

    @question
    def tally(
        self,
        by: Annotated[str, Option("BY", choices=("author", "chat", "topic", "hour", "weekday", "month"))],
        selection: str = "",
        *,
        sort: GroupOrder = None,
        least: Annotated[int, Option("N", "Only groups of at least N documents", whole(0, 10**9))] = 0,
        top: TopOrAll = None,
        in_: In = "",
    ) -> "late.tally.Tally":
        """The size and mood of each group, by one thing or by two: `author`, `weekday,hour`, `word=a|b`."""
        return late.tally.tally(self.opened, self._selected(in_, selection), by, top, sort, least)

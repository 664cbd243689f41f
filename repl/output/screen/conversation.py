"""Messages in the terminal: a line for who and when, and the whole text beneath or beside it."""

from collections.abc import Iterator
from zlib import crc32

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.text import Text

from wordshell.repl.output.palette import colour
from wordshell.repl.output.screen.bars import fitted
from wordshell.repl.output.shapes import Conversation, Said

LONGEST_NAME, NARROWEST_TEXT, WIDEST_PAGE = 14, 30, 120
MARK = "bold cyan underline"


def _excerpt(lines: list[Text], most: int | None) -> list[Text]:
    """Of a long message, the lines around the first marked word, and how many are left out."""
    if most is None or len(lines) <= most:
        return lines
    marked = (at for at, line in enumerate(lines) if any(span.style == MARK for span in line.spans))
    shown = most - 1
    start = min(max(next(marked, 0) - 1, 0), len(lines) - shown)
    return [
        *lines[start : start + shown],
        Text(f"… lines {start + 1}-{start + shown} of {len(lines):,}", "dim"),
    ]


class ConversationView:
    """Columns of time, name, text and id, under a heading for each day and chat."""

    def __init__(self, view: Conversation) -> None:
        self.passages, self.most_lines = view.passages, view.most_lines
        lines = [said for passage in view.passages for said in passage]
        self.has_hits = any(said.is_hit for said in lines)
        # Where nearly every message has a date of its own, headings would double the length.
        places = {said.place for said in lines}
        self.has_headings = any(said.time for said in lines) or 2 * len(places) <= len(lines)
        self.when_width = max((cell_len(self._when(said)) for said in lines), default=0)
        self.name_width = min(max((cell_len(said.author) for said in lines), default=0), LONGEST_NAME)

    def _when(self, said: Said) -> str:
        return said.time if self.has_headings else said.place

    def _margin(self, said: Said) -> Text:
        margin = Text.assemble(("▶ " if said.is_hit else "  ", "bold cyan")) if self.has_hits else Text()
        if self.when_width:
            margin += fitted(self._when(said), self.when_width, "dim") + " "
        if self.name_width:
            margin += fitted(said.author, self.name_width, colour(crc32(said.author.encode()))) + " "
        return margin

    def _message(self, said: Said, console: Console, width: int) -> Iterator[Text]:
        body = Text(said.text.rstrip().replace("\r", " "))
        if said.is_hit:
            body.stylize("bold")
        for start, stop in said.marks:
            body.stylize(MARK, start, stop)
        if said.note:
            body.append(f" ({said.note})", "dim")
        margin = self._margin(said)
        room = width - margin.cell_len - len(said.id) - 1
        if room < NARROWEST_TEXT:
            yield margin + Text(said.id, "dim")
            yield from _excerpt(list(body.wrap(console, width)), self.most_lines)
            return
        first, *rest = _excerpt(list(body.wrap(console, room, tab_size=4)), self.most_lines)
        first.truncate(room, pad=True)
        yield Text.assemble(margin, first, " ", (said.id, "dim"))
        for line in rest:
            line.rstrip()
            yield Text.assemble(" " * margin.cell_len, line)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        for passage in self.passages:
            place = None
            for said in passage:
                if self.has_headings and said.place != place and (said.place or len(self.passages) > 1):
                    yield Text(f"── {said.place}", "dim")
                place = said.place
                yield from self._message(said, console, min(options.max_width, WIDEST_PAGE))

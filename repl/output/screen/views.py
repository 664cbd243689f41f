"""A reply as rich renderables. Users' text only ever enters as `Text`, which is never parsed."""

from collections.abc import Iterator

from rich import table
from rich.cells import cell_len
from rich.console import RenderableType
from rich.segment import Segment, Segments
from rich.text import Text

from wordshell.repl.output.reply import Reply
from wordshell.repl.output.screen.bars import draw_bars, fitted
from wordshell.repl.output.screen.cloud import draw_cloud
from wordshell.repl.output.screen.conversation import ConversationView
from wordshell.repl.output.screen.heat_map import draw_heat_map
from wordshell.repl.output.screen.lines import draw_lines
from wordshell.repl.output.screen.scatter import draw_scatter
from wordshell.repl.output.screen.stack import draw_stack
from wordshell.repl.output.screen.tree import draw_tree
from wordshell.repl.output.shapes import (
    Bars,
    Cloud,
    Concordance,
    Conversation,
    Facts,
    HeatMap,
    Lines,
    Matrix,
    NothingFound,
    Prose,
    Scatter,
    Stack,
    Table,
    Tree,
    Verbatim,
    View,
)

LONGEST_WORD = 15  # A longer run is an address, or a script without spaces, and may be cut anywhere.


def _table(view: Table) -> RenderableType:
    drawn = table.Table(box=None, pad_edge=False, header_style="dim", show_header=any(view.headers))
    for at, header in enumerate(view.headers):
        numeric = all(not any(map(str.isalpha, row[at])) for row in view.cells)
        short = max((len(row[at]) for row in view.cells), default=0) <= 12
        drawn.add_column(Text(header), justify="right" if numeric else "left", overflow="fold", no_wrap=short)
    for row in view.cells:
        drawn.add_row(*map(Text, row))
    return drawn


def _matrix(view: Matrix, width: int) -> RenderableType:
    numbers = [str(number) for number in range(1, len(view.labels) + 1)]
    fits = sum(max(cell_len(label), 5) + 2 for label in (*view.labels, max(view.labels, key=len))) <= width
    names = (
        view.labels
        if fits
        else [f"{number} {label}" for number, label in zip(numbers, view.labels, strict=True)]
    )
    cells = [[name, *(f"{value:.2f}" for value in row)] for name, row in zip(names, view.values, strict=True)]
    return _table(Table(["", *(view.labels if fits else numbers)], cells))


def _facts(view: Facts) -> RenderableType:
    grid = table.Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", overflow="fold")
    grid.add_column(overflow="fold")
    for name, value in view.pairs:
        grid.add_row(Text(name), Text(value))
    return grid


def _tail(text: str, width: int) -> str:
    """The end of the text, flush right. A cut is marked, and falls between words where there are any."""
    if cell_len(text) > width:
        kept = text[-width:] if width else ""
        while kept and cell_len(kept) >= width:
            kept = kept[1:]
        broken, _, rest = kept.partition(" ")
        if rest.strip() and len(broken) <= LONGEST_WORD and not text[-len(kept) - 1].isspace():
            kept = rest
        text = "…" + kept if width else ""
    return " " * (width - cell_len(text)) + text


def _concordance(view: Concordance, width: int) -> Iterator[Text]:
    source_width = min(max((cell_len(line.source) for line in view.lines), default=0), width // 4)
    room = width - source_width - bool(source_width)
    match_width = max((cell_len(line.match) for line in view.lines), default=0)
    left = min(
        max((room - match_width) // 2, 0), max((cell_len(line.before) for line in view.lines), default=0)
    )
    for line in view.lines:
        source = fitted(line.source, source_width, "dim") + " " if source_width else Text()
        before, after = (text.replace("\n", " ").replace("\t", " ") for text in (line.before, line.after))
        text = Text.assemble(source, _tail(before, left), (line.match, "bold cyan"), after)
        text.truncate(width, overflow="ellipsis")
        yield text


def _draw_view(view: View, width: int, height: int) -> Iterator[RenderableType]:
    match view:
        case Bars():
            yield from draw_bars(view, width)
        case Table():
            yield _table(view)
        case Matrix():
            yield _matrix(view, width)
        case Lines():
            yield from draw_lines(view, width, height)
        case Stack():
            yield from draw_stack(view, width, height)
        case Cloud():
            yield from draw_cloud(view, width, height)
        case Tree():
            yield from draw_tree(view, width, height)
        case Scatter():
            yield from draw_scatter(view, width, height)
        case Facts():
            yield _facts(view)
        case Prose():
            yield Text(view.text, view.style)
        case Verbatim():
            yield Segments([Segment(view.text + "\n")])
        case NothingFound():
            yield Text(view.text)
        case Conversation():
            yield ConversationView(view)
        case HeatMap():
            yield from draw_heat_map(view, width, height)
        case Concordance():
            yield from _concordance(view, width)


def draw(reply: Reply, width: int, height: int) -> Iterator[RenderableType]:
    if reply.title:
        yield Text.assemble((reply.title, "bold"), (f" · {reply.source}" if reply.source else "", "dim"))
    for view in reply.views:
        yield from _draw_view(view, width, height)

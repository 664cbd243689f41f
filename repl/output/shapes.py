"""The tables, charts and prose that a result is shown as, apart from how each is drawn."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple


class Bar(NamedTuple):
    label: str
    value: float
    shown: str  # the value in words
    colour: int = 0


class Bars(NamedTuple):
    """Bar charts by title, side by side."""

    panels: dict[str, list[Bar]]
    measure: str
    legend: Sequence[tuple[str, int]] = ()  # what each colour means


class Table(NamedTuple):
    headers: Sequence[str]
    cells: Sequence[Sequence[str]]


class Facts(NamedTuple):
    pairs: Sequence[tuple[str, str]]


class Prose(NamedTuple):
    text: str
    style: str = ""


class Verbatim(NamedTuple):
    """Text that is there to be copied. The terminal wraps it, so it gains no line breaks."""

    text: str


class NothingFound(NamedTuple):
    """A sentence in place of a chart, so that a script that saves the chart still gets its file."""

    text: str


class Quotation(NamedTuple):
    source: str
    before: str
    match: str
    after: str


class Concordance(NamedTuple):
    lines: Sequence[Quotation]


class Point(NamedTuple):
    label: str
    x: float
    y: float
    colour: int = 0


class Scatter(NamedTuple):
    points: Sequence[Point]
    x_axis: str = ""
    y_axis: str = ""


class Matrix(NamedTuple):
    labels: Sequence[str]
    values: Sequence[Sequence[float]]


class Series(NamedTuple):
    name: str
    x: Any  # an array of numbers or of datetime64
    line: Any  # NaN leaves a gap
    dots: Any = None
    colour: int = 0
    band: tuple[Any, Any] | None = None  # the lowest and highest that the line may be


class Lines(NamedTuple):
    """Line charts by the name of what they measure."""

    panels: dict[str, list[Series]]
    mark: float | None = None  # an x to point out
    tall: bool = True
    level: float | None = None  # a y to rule a line at
    notes: Sequence[str] = ()  # the text beneath it, which the screen must have room for


class Layer(NamedTuple):
    name: str
    values: Any
    colour: int
    texture: int


class Stack(NamedTuple):
    """Layers over time, drawn as they are and as shares."""

    starts: Any
    layers: Sequence[Layer]
    measure: str
    hatched: bool = False  # layers share colours, so a figure needs the textures too


class Tree(NamedTuple):
    labels: Sequence[str]
    colours: Sequence[int]
    merges: Any  # scipy's linkage matrix: a node is a leaf, or len(labels) plus the number of its merge
    order: Sequence[int]  # of the leaves, so that no branches cross


class Cloud(NamedTuple):
    counts: dict[str, int]  # the commonest first


class Said(NamedTuple):
    id: str
    place: str  # the day and the chat
    time: str
    author: str
    text: str
    marks: Sequence[tuple[int, int]] = ()  # stretches of the text to point out
    is_hit: bool = False
    note: str = ""


class Conversation(NamedTuple):
    passages: Sequence[Sequence[Said]]
    most_lines: int | None = None  # of one message on the screen


class HeatMap(NamedTuple):
    rows: Sequence[str]
    columns: Sequence[str]
    values: dict[tuple[int, int], int]  # by row and column, without the zeros
    measure: str
    is_ordered: bool = False  # The columns are times, so some of their names are enough.


View = (
    Cloud
    | Conversation
    | HeatMap
    | Lines
    | Stack
    | Tree
    | Bars
    | Table
    | Facts
    | Prose
    | Verbatim
    | Concordance
    | Scatter
    | Matrix
    | NothingFound
)


def bars(
    rows: Iterable[Any], label: str, value: str, style: str, panel: Callable[[Any], str] = lambda row: ""
) -> Bars:
    """A bar for each row, from two of its fields. `panel` gives the title of the row's panel."""
    panels: dict[str, list[Bar]] = {}
    for row in rows:
        own = panels.setdefault(panel(row), [])
        length = getattr(row, value)
        own.append(
            Bar(str(getattr(row, label)), length, format(length, style), list(panels).index(panel(row)))
        )
    return Bars(panels, value.replace("_", " "))


def _cell(value: Any, style: str) -> str:
    if value is None:
        return ""
    return ", ".join(value) if isinstance(value, list) else format(value, style)


def table(
    rows: Iterable[Any],
    *columns: tuple[str, str | Callable[[Any], Any]] | tuple[str, str | Callable[[Any], Any], str],
) -> Table:
    """A column is a heading, a field's name or a function of the row, and perhaps a format."""
    cells = []
    for row in rows:
        values = [
            getattr(row, source) if isinstance(source, str) else source(row) for _, source, *_ in columns
        ]
        cells.append(
            [_cell(value, "".join(column[2:])) for value, column in zip(values, columns, strict=True)]
        )
    return Table([column[0] for column in columns], cells)

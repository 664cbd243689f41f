"""What a command returns. The screen, JSON, CSV and figures are all drawn from it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Row = dict[str, Any]

_CONTROLS = {code: 0x2400 + code for code in range(32) if code != 10} | {9: 32, 127: 0x2421}
_UNPRINTABLE = _CONTROLS | dict.fromkeys(
    [*range(0x80, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], 0xFFFD
)


def printable(text: str) -> str:
    """Control characters as visible symbols."""
    return text.translate(_UNPRINTABLE)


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


class Lines(NamedTuple):
    """Line charts by the name of what they measure."""

    panels: dict[str, list[Series]]
    mark: float | None = None  # an x to point out
    tall: bool = True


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
    merges: Sequence[tuple[int, int, float]]  # a node is a leaf, or len(labels) plus the number of its merge
    order: Sequence[int]  # of the leaves, so that no branches cross


class Cloud(NamedTuple):
    counts: dict[str, int]  # the commonest first


View = Cloud | Lines | Stack | Tree | Bars | Table | Facts | Prose | Concordance | Scatter | Matrix


@dataclass
class Result:
    title: str = ""
    rows: list[Row] = field(default_factory=list)
    summary: dict[str, Any] = field(default_factory=dict)
    views: Sequence[View] = ()
    notes: list[str] = field(default_factory=list)
    corpus: str | None = None
    selection: str = ""
    unheeded: str = ""  # a standing selection that the command cannot honour

    @property
    def source(self) -> str:
        """Where the result comes from."""
        scope = f"whole corpus, not just {self.unheeded}" if self.unheeded else self.selection
        return ", ".join(filter(None, (self.corpus, scope)))


def bars(
    rows: Iterable[Mapping[str, Any]], label: str, value: str, style: str, panel: str | None = None
) -> Bars:
    """A bar for each row, in one panel for each value of the key `panel`."""
    panels: dict[str, list[Bar]] = {}
    for row in rows:
        title = str(row[panel]) if panel else ""
        colour = list(panels).index(title) if title in panels else len(panels)
        panels.setdefault(title, []).append(
            Bar(str(row[label]), row[value], format(row[value], style), colour)
        )
    return Bars(panels, value.replace("_", " "))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sparkline(values: Any, width: int = 60) -> str:
    parts = min(width, len(values))
    stretches = (values[at * len(values) // parts : (at + 1) * len(values) // parts] for at in range(parts))
    means = [stretch.mean() for stretch in stretches]
    return "".join(" ▁▂▃▄▅▆▇█"[math.ceil(mean / (max(means) or 1) * 8)] for mean in means)

"""The axes of a chart in the terminal."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil, floor, log10

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from wordshell.corpora.compute.arrays import Array
from wordshell.repl.output.screen.canvas import Canvas

AXIS_WIDTH = 7


def value_labels(low: float, high: float, rows: int, row_of: Callable[[float], int]) -> dict[int, str]:
    """Round values by the row that each falls in. A chart too low for three has its ends and its middle."""
    if high - low > 1e-9:
        power = 10.0 ** floor(log10((high - low) / rows))
        for step in (power * factor for factor in (1, 2, 2.5, 5, 10, 20, 25, 50)):
            values = [step * at for at in range(ceil(low / step), floor(high / step) + 1)]
            if 3 <= len(values) <= (rows + 1) // 2:
                labels = {row_of(value): short_number(value) for value in values}
                if len(set(labels.values())) == len(values):
                    return labels
    middle = {row_of((low + high) / 2): short_number((low + high) / 2)}
    return middle | {rows - 1: short_number(low), 0: short_number(high)}


def with_values(canvas: Canvas, values: Mapping[int, str]) -> Iterator[Text]:
    """A canvas with labels at the left of given rows."""
    for y, line in enumerate(canvas.lines()):
        label = values.get(y, "")
        yield Text.assemble((f"{label:>{AXIS_WIDTH - 1}}{'┤' if label else '│'}", "dim"), line)


def framed(canvas: Canvas, values: Mapping[int, str], ticks: Sequence[tuple[int, str]]) -> Iterator[Text]:
    """As `with_values`, with labels beneath it at given columns."""
    yield from with_values(canvas, values)
    rule = ["─"] * canvas.width
    labels = Canvas(canvas.width, 1)
    for x, label in ticks:
        start = min(max(x - cell_len(label) // 2, 0), canvas.width - cell_len(label))
        if labels.is_free(start, 0, cell_len(label)):
            labels.write(start, 0, label, "dim")
            rule[x] = "┬"
    yield Text(" " * (AXIS_WIDTH - 1) + "└" + "".join(rule), "dim")
    yield Text.assemble(" " * AXIS_WIDTH, *labels.lines())


def short_number(value: float) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= 10 * size:
            return f"{value / size:.3g}{suffix}"
    return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}" if abs(value) >= 1 else f"{value:.2g}"[:6]


def as_numbers(x: Array) -> Array:
    """Times are in days, with their fractions."""
    return x.astype("datetime64[s]").astype(float) / 86400 if x.dtype.kind == "M" else x.astype(float)


def ticks_of(x: Array, width: int) -> list[tuple[int, str]]:
    """Labels at round dates or numbers, no closer than they can be read."""
    low, high = as_numbers(x).min(), as_numbers(x).max()
    marks = np.unique(x)
    labels = [f"{value:g}" for value in np.unique(as_numbers(x))] if x.dtype.kind != "M" else []
    if x.dtype.kind == "M":
        days = x.astype("datetime64[D]")
        unit = (
            "datetime64[Y]" if high - low > 700 else "datetime64[M]" if high - low > 70 else "datetime64[D]"
        )
        marks = np.arange(days.min().astype(unit), days.max().astype(unit) + 1)
        room = width // (len(str(marks[0])) + 3) or 1
        step = next((step for step in (1, 2, 3, 5, 10, 20, 25, 50, 100) if len(marks) / step <= room), 500)
        marks = marks[(marks.astype(int) + 1970 * (unit == "datetime64[Y]")) % step == 0]
        labels = list(map(str, marks))
    places = np.rint((as_numbers(marks) - low) / max(high - low, 1e-9) * (width - 1)).astype(int).tolist()
    return [(place, label) for place, label in zip(places, labels, strict=True) if place >= 0]

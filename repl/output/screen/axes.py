"""The axes of a chart in the terminal."""

from collections.abc import Iterator, Sequence

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from wordshell.corpora.compute.arrays import Array
from wordshell.repl.output.screen.canvas import Canvas

AXIS_WIDTH = 7


def framed(canvas: Canvas, low: str, high: str, ticks: Sequence[tuple[int, str]]) -> Iterator[Text]:
    """A canvas with its lowest and highest value at the left, and labels beneath it at given columns."""
    for y, line in enumerate(canvas.lines()):
        label = high if y == 0 else low if y == canvas.height - 1 else ""
        yield Text.assemble((f"{label:>{AXIS_WIDTH - 1}}{'┤' if label else '│'}", "dim"), line)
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
            return f"{value / size:.0f}{suffix}"
    return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}" if abs(value) >= 1 else f"{value:.2g}"[:6]


def as_numbers(x: Array) -> Array:
    return (x.astype("datetime64[D]") if x.dtype.kind == "M" else x).astype(float)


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

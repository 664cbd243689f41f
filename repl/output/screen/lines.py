"""Line charts in the terminal, in Braille dots."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from wordshell.corpora.compute.arrays import Array, ranges
from wordshell.repl.output.geometry import panel_grid, value_range
from wordshell.repl.output.palette import colour
from wordshell.repl.output.screen.axes import (
    AXIS_WIDTH,
    as_numbers,
    framed,
    ticks_of,
    value_labels,
    with_values,
)
from wordshell.repl.output.screen.bars import fitted, side_by_side
from wordshell.repl.output.screen.canvas import Canvas
from wordshell.repl.output.shapes import Lines, Series

BRAILLE = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
MOST_TOGETHER = 3  # A cell has one colour, so more lines than this cannot be told apart where they cross.


def _shade(canvas: Canvas, across: Array, tops: Array, bottoms: Array, style: str) -> None:
    """Fills the cells between two lines, which are given in Braille dots."""
    columns = np.arange(int(across.min()) // 2, int(across.max()) // 2 + 1)
    edges = np.column_stack([np.interp(2 * columns, across, edge) for edge in (tops, bottoms)])
    for column, (top, bottom) in zip(columns.tolist(), edges.tolist(), strict=True):
        if not np.isnan(top):
            for row in range(round(top) // 4, round(bottom) // 4 + 1):
                canvas.write(column, row, "░", style)


class Extent(NamedTuple):
    """What a chart's axes cover."""

    every_x: Array
    low: float
    high: float
    level: float | None  # a y to rule a line at

    @classmethod
    def of(cls, series: Sequence[Series], level: float | None) -> Self:
        low, high = value_range(series, dots_left_out=0.16, level=level)
        level = 0 if level is None and low < 0 < high else level
        return cls(np.concatenate([one.x for one in series]), low, high, level)


def _plot(series: Sequence[Series], extent: Extent, width: int, height: int) -> tuple[Canvas, dict[int, str]]:
    """The lines, and the values of some of the rows."""
    canvas = Canvas(width - AXIS_WIDTH, height)
    every_x, low, high, level = extent
    left, right = as_numbers(every_x).min(), as_numbers(every_x).max()

    def row_of(y: float) -> int:
        return round(float(dots_of(every_x[:1], np.array(y))[1])) // 4

    def dots_of(x: Array, y: Array) -> tuple[Array, Array]:
        """Positions in Braille dots, which are two across and four down in a cell."""
        across = (as_numbers(x) - left) / max(right - left, 1e-9) * (2 * canvas.width - 1)
        return across, (high - y) / max(high - low, 1e-12) * (4 * canvas.height - 1)

    for one in series:
        if one.band is not None:
            across, bottoms = dots_of(one.x, one.band[0])
            _shade(canvas, across, dots_of(one.x, one.band[1])[1], bottoms, f"dim {colour(one.colour)}")
    if level is not None:
        row = row_of(level)
        for column in range(canvas.width):
            canvas.write(column, row, "┈", "dim")
    for one in (one for one in series if one.dots is not None):
        some = slice(None, None, len(one.x) * len(series) // (2 * canvas.width) + 1)
        for x, y in zip(*dots_of(one.x[some], one.dots[some]), strict=True):
            canvas.write(int(x // 2), int(y // 4), "·", f"dim {colour(one.colour)}")
    cells: dict[tuple[int, int], int] = {}
    for one in series:
        xs, ys = dots_of(one.x, one.line)
        steps = np.nan_to_num(np.maximum(np.diff(xs), np.abs(np.diff(ys)))).astype(int) + 1
        along = np.append(
            np.repeat(np.arange(len(steps)), steps) + ranges(steps * 0, steps) / np.repeat(steps, steps),
            len(steps),
        )
        points = np.column_stack([np.interp(along, np.arange(len(xs)), side) for side in (xs, ys)])
        for x, y in np.unique(np.rint(points[~np.isnan(points[:, 1])]).astype(int), axis=0).tolist():
            cell = x // 2, y // 4
            cells[cell] = cells.get(cell, 0) | BRAILLE[y % 4][x % 2]
            canvas.write(*cell, chr(0x2800 + cells[cell]), f"bold {colour(one.colour)}")
    return canvas, value_labels(low, high, canvas.height, row_of)


def _together(series: Sequence[Series], width: int, height: int, level: float | None) -> Iterator[Text]:
    extent = Extent.of(series, level)
    canvas, values = _plot(series, extent, width, height)
    return framed(canvas, values, ticks_of(extent.every_x, canvas.width))


def _apart(series: Sequence[Series], width: int, height: int, level: float | None) -> Iterator[Text]:
    """A strip for each line, all on one scale, with its name at the left."""
    series = [one._replace(dots=None) for one in series]
    extent = Extent.of(series, level)
    margin = min(max(cell_len(one.name) for one in series), width // 5)
    for one in series:
        canvas, values = _plot([one], extent, width - margin, max(height // len(series), 2))
        ticks = ticks_of(extent.every_x, canvas.width)
        lines = framed(canvas, values, ticks) if one is series[-1] else with_values(canvas, values)
        for row, line in enumerate(lines):
            yield Text.assemble(fitted("" if row else one.name, margin, colour(one.colour)), line)


def draw_lines(view: Lines, width: int, height: int) -> Iterator[Text]:
    down, across = panel_grid(len(view.panels), 2 if width >= 70 else 1)
    note_lines = sum(len(textwrap.wrap(note, width)) for note in view.notes)
    rows = (
        max(min(height - max(9, 6 + note_lines), 22) // down - 2 * (len(view.panels) > 2), 4)
        if view.tall
        else 3
    )
    size, blocks = min(width, 160) // across, []
    for measure, series in view.panels.items():
        series = [one._replace(x=np.asarray(one.x), line=np.asarray(one.line, float)) for one in series]
        heading = Text(measure, "dim")
        if len(series) > MOST_TOGETHER:
            blocks.append([heading, *_apart(series, size, rows, view.level)])
            continue
        names = [Text(f"━ {one.name}", colour(one.colour)) for one in series if one.name]
        legend = [Text("  ").join([heading, *names])]
        if names and legend[0].cell_len > size:
            legend = [heading, Text("  ").join(names)]
        blocks.append([*legend, *_together(series, size, rows + 1 - len(legend), view.level)])
    for start in range(0, len(blocks), across):
        yield from side_by_side(blocks[start : start + across], size, gutter=0)

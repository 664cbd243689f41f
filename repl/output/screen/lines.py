"""Line charts in the terminal, in Braille dots."""

from collections.abc import Iterator, Sequence

import numpy as np
from rich.text import Text

from wordshell.corpora.compute.arrays import Array, ranges
from wordshell.repl.output.geometry import panel_grid, value_range
from wordshell.repl.output.palette import colour
from wordshell.repl.output.screen.axes import AXIS_WIDTH, as_numbers, framed, short_number, ticks_of
from wordshell.repl.output.screen.bars import side_by_side
from wordshell.repl.output.screen.canvas import Canvas
from wordshell.repl.output.shapes import Lines, Series

BRAILLE = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


def _shade(canvas: Canvas, across: Array, tops: Array, bottoms: Array, style: str) -> None:
    """Fills the cells between two lines, which are given in Braille dots."""
    columns = np.arange(int(across.min()) // 2, int(across.max()) // 2 + 1)
    edges = np.column_stack([np.interp(2 * columns, across, edge) for edge in (tops, bottoms)])
    for column, (top, bottom) in zip(columns.tolist(), edges.tolist(), strict=True):
        if not np.isnan(top):
            for row in range(round(top) // 4, round(bottom) // 4 + 1):
                canvas.write(column, row, "░", style)


def _line_plot(series: Sequence[Series], width: int, height: int, level: float | None) -> Iterator[Text]:
    series = [one._replace(x=np.asarray(one.x), line=np.asarray(one.line, float)) for one in series]
    canvas = Canvas(width - AXIS_WIDTH, height)
    every_x = np.concatenate([one.x for one in series])
    left = as_numbers(every_x).min()
    right = as_numbers(every_x).max()
    low, high = value_range(series, dots_left_out=0.16, level=level)

    def dots_of(x: Array, y: Array) -> tuple[Array, Array]:
        """Positions in Braille dots, which are two across and four down in a cell."""
        across = (as_numbers(x) - left) / max(right - left, 1e-9) * (2 * canvas.width - 1)
        return across, (high - y) / max(high - low, 1e-12) * (4 * canvas.height - 1)

    for one in series:
        if one.band is not None:
            across, bottoms = dots_of(one.x, one.band[0])
            _shade(canvas, across, dots_of(one.x, one.band[1])[1], bottoms, f"dim {colour(one.colour)}")
    if level is not None:
        row = round(float(dots_of(every_x, np.array(level))[1])) // 4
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
    return framed(canvas, short_number(low), short_number(high), ticks_of(every_x, canvas.width))


def draw_lines(view: Lines, width: int, height: int) -> Iterator[Text]:
    down, across = panel_grid(len(view.panels), 2 if width >= 70 else 1)
    rows = (
        max(min(height - max(9, 6 + view.notes), 22) // down - 2 * (len(view.panels) > 2), 4)
        if view.tall
        else 3
    )
    size, blocks = min(width, 160) // across, []
    for measure, series in view.panels.items():
        names = [Text(f"━ {one.name}", colour(one.colour)) for one in series if one.name]
        blocks.append(
            [Text("  ").join([Text(measure, "dim"), *names]), *_line_plot(series, size, rows, view.level)]
        )
    for start in range(0, len(blocks), across):
        yield from side_by_side(blocks[start : start + across], size, gutter=0)

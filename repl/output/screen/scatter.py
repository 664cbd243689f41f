"""Labelled points in the terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from wordshell.repl.output.palette import colour
from wordshell.repl.output.screen.axes import AXIS_WIDTH, framed, value_labels
from wordshell.repl.output.screen.canvas import Canvas
from wordshell.repl.output.shapes import Scatter


def scaled(values: Sequence[float], cells: int) -> list[int]:
    low, span = min(values), max(values) - min(values)
    return [round((value - low) / span * (cells - 1)) if span > 1e-9 else cells // 2 for value in values]


def draw_scatter(view: Scatter, width: int, height: int) -> Iterator[Text]:
    canvas = Canvas(min(width, 130) - AXIS_WIDTH, max(min(height - 8, 28), len(view.points) // 3, 6))
    xs = [point.x for point in view.points]
    ys = [point.y for point in view.points]
    unplaced = []
    for point, x, y in zip(view.points, scaled(xs, canvas.width), scaled(ys, canvas.height), strict=True):
        size = cell_len(point.label) + 2
        if room := canvas.room_near(x, canvas.height - 1 - y, size, (0, 1 - size)):
            x, y, shift = room
            canvas.write(
                x + shift, y, f"{point.label} ●" if shift else f"● {point.label}", colour(point.colour)
            )
        else:
            unplaced.append(point.label)
    if view.y_axis:
        yield Text(f"{'↑':>{AXIS_WIDTH}} {view.y_axis}", "dim")
    ticks = [(0, f"{min(xs):.2f}"), (canvas.width - 1, f"{max(xs):.2f}")]
    low, high = min(ys), max(ys)
    values = value_labels(low, high, canvas.height, lambda y: scaled([-high, -low, -y], canvas.height)[2])
    yield from framed(canvas, values, ticks + [(canvas.width // 2, f"{view.x_axis} →")] * bool(view.x_axis))
    if unplaced:
        yield Text(f"No room for: {', '.join(unplaced)}", "dim")

"""Stacked areas in the terminal."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from rich.text import Text

from wordshell.repl.output.geometry import as_shares, layer_values
from wordshell.repl.output.palette import colour
from wordshell.repl.output.screen.axes import AXIS_WIDTH, framed, ticks_of, value_labels
from wordshell.repl.output.screen.bars import fitted, side_by_side, whole_words
from wordshell.repl.output.screen.canvas import Canvas
from wordshell.repl.output.shapes import Layer, Stack

TEXTURES = "█▒▓░▚#=x▞%+o/@*:"


def _glyph(layer: Layer) -> str:
    return TEXTURES[layer.texture % len(TEXTURES)]


def _stack_plot(view: Stack, width: int, height: int, in_percent: bool) -> Iterator[Text]:
    canvas = Canvas(width - AXIS_WIDTH, height)
    values = layer_values(view)
    # A column shows one period, or the mean of several.
    firsts = np.arange(canvas.width) * values.shape[1] // canvas.width
    sizes = np.maximum(np.diff(firsts, append=values.shape[1]), 1)
    columns = np.add.reduceat(values, firsts, axis=1) / sizes
    tops = np.cumsum(as_shares(columns) if in_percent else columns, axis=0)
    tallest = tops[-1].max()
    tops *= height / max(tallest, 1e-12)
    for x in range(canvas.width):
        for y, number in enumerate(tops[:, x].searchsorted(np.arange(height) + 0.5).tolist()):
            if number < len(view.layers):
                canvas.write(
                    x, height - 1 - y, _glyph(view.layers[number]), colour(view.layers[number].colour)
                )
    yield Text(f"{'':{AXIS_WIDTH}}{'shares' if in_percent else view.measure}", "dim")
    span = canvas.width - canvas.width // values.shape[1] + 1
    top = 100 if in_percent else max(tallest, 1e-12)
    values_by_row = value_labels(0, top, height, lambda value: round((1 - value / top) * (height - 1)))
    labels = {row: label + "%" * in_percent for row, label in values_by_row.items()}
    yield from framed(canvas, labels, ticks_of(view.starts, min(span, canvas.width)))


def draw_stack(view: Stack, width: int, height: int) -> Iterator[Text]:
    across = 2 if width >= 70 else 1
    size = min(width, 200) // across
    listed = ceil(len(view.layers) / across)
    plots = [
        list(_stack_plot(view, size, min(max(height - 7 - listed, 8), 24), shares))
        for shares in (False, True)
    ]
    yield from side_by_side(plots, size, gutter=0) if across == 2 else (*plots[0], *plots[1])
    legend = [
        Text.assemble(
            (_glyph(one) * 2 + " ", colour(one.colour)), fitted(whole_words(one.name, size - 4), size - 4)
        )
        for one in view.layers
    ]
    yield from side_by_side([legend[:listed], legend[listed:]][:across], size, gutter=0)

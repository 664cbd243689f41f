"""Drawing a full screen by rows.

prompt_toolkit's renderer builds and compares every cell at every key, which takes 4 ms for an empty screen
and 10 ms for a full one. This one compares rows, and writes those that have changed.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from prompt_toolkit import Application
from prompt_toolkit.data_structures import Point, Size
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import Output
from prompt_toolkit.renderer import Renderer
from prompt_toolkit.styles import BaseStyle
from prompt_toolkit.utils import get_cwidth

Row = list[tuple[str, str]]  # styles and their printable texts


class Frame(NamedTuple):
    rows: list[Row]
    cursor: Point


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(get_cwidth, text))


def fitting(text: str, width: int) -> int:
    """How many of the first characters fit in `width` columns."""
    if text.isascii():
        return min(len(text), max(width, 0))
    for count, character in enumerate(text):
        width -= get_cwidth(character)
        if width < 0:
            return count
    return len(text)


class RowRenderer(Renderer):
    def __init__(self, style: BaseStyle, output: Output, draw: Callable[[Size], Frame]) -> None:
        super().__init__(style, output, full_screen=True)
        self._draw = draw
        self._look = cache(style.get_attrs_for_style_str)

    def reset(self, *arguments: Any, **keywords: Any) -> None:
        super().reset(*arguments, **keywords)
        self._drawn_size: Size | None = None
        self._drawn: dict[int, Row] = {}

    def _go_to(self, x: int, y: int) -> None:
        self.output.cursor_goto(0, 0)  # Other places are counted from 0 on Windows and from 1 elsewhere.
        self.output.cursor_down(y)
        self.output.cursor_forward(x)

    def render(self, app: Application[Any], layout: Layout, is_done: bool = False) -> None:
        output, size = self.output, self.output.get_size()
        if is_done or size != self._drawn_size:
            super().render(app, layout, is_done)  # It sets the terminal up, and restores it.
            if is_done:
                return
            self._drawn_size, self._drawn = size, {}
        rows, cursor = self._draw(size)
        output.hide_cursor()
        for y, row in enumerate(rows[: size.rows]):
            if row != self._drawn.get(y):
                self._go_to(0, y)
                output.erase_end_of_line()
                room = size.columns
                for style, text in row:
                    output.set_attributes(self._look(style), app.color_depth)
                    output.write(text[: fitting(text, room)])
                    room -= width_of(text)
                output.reset_attributes()
                self._drawn[y] = row
        self._go_to(*cursor)
        output.show_cursor()
        output.flush()

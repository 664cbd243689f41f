"""A grid of coloured character cells, and room-finding for labels that must not overprint."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text


@cache
def _outwards(width: int, height: int) -> list[tuple[int, int]]:
    # A cell is about twice as tall as it is wide.
    steps = ((dx, dy) for dx in range(-width, width + 1) for dy in range(-height, height + 1))
    return sorted(steps, key=lambda step: step[0] ** 2 + (2.2 * step[1]) ** 2)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = max(width, 1), max(height, 1)
        self._cells = [[(" ", "")] * self.width for _ in range(self.height)]
        self._taken = [0] * self.height  # a bit per cell

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        size = cell_len(text)
        if size and 0 <= y < self.height and 0 <= x <= self.width - size:
            self._cells[y][x : x + size] = [(text, style)] + [("", style)] * (size - 1)
            self._taken[y] |= ((1 << size + 2) - 1) << x >> 1  # with a margin

    def is_free(self, x: int, y: int, size: int) -> bool:
        return (
            0 <= y < self.height and 0 <= x <= self.width - size and not self._taken[y] >> x & (1 << size) - 1
        )

    def room_near(
        self, x: int, y: int, size: int, shifts: tuple[int, ...] = (0,)
    ) -> tuple[int, int, int] | None:
        """The nearest (x, y, shift) such that `size` cells are free from x + shift on."""
        for dx, dy in _outwards(self.width // 2, self.height):
            for shift in shifts:
                if self.is_free(x + dx + shift, y + dy, size):
                    return x + dx, y + dy, shift
        return None

    def lines(self) -> Iterator[Text]:
        for row in self._cells:
            runs = groupby(row, lambda cell: cell[1])
            yield Text.assemble(*(("".join(text for text, _ in cells), style) for style, cells in runs))

"""Heat maps in the terminal. Shades carry the values, so they read without colour too."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from wordshell.repl.output.screen.bars import fitted
from wordshell.repl.output.shapes import HeatMap

SHADES = "·░▒▓█"  # for none, then for each quarter of the highest value
LONGEST_LABEL, WIDEST_CELL = 22, 12
OTHER_LINES = 8  # the title, headings, key, notes and prompt
WHOLE_ROWS = 24  # are shown even on a low screen: a day's hours
MOST_KEYED = 12  # columns whose names fit in a key of a few lines


def _cell_width(view: HeatMap, room: int, numbered: int) -> int:
    """All columns if their names can still be told, or else the first few with room for names."""
    fitting = min(room // len(view.columns), WIDEST_CELL)
    if view.is_ordered or len(view.columns) <= MOST_KEYED:
        return max(fitting, 1 if view.is_ordered else 3)
    return max(fitting, numbered, min(max(map(cell_len, view.columns)) + 1, WIDEST_CELL))


def _headings(names: Sequence[str], cell: int, is_ordered: bool) -> tuple[list[Text], str]:
    """The headings, and a key to them if they had to be numbers."""
    longest = max(map(cell_len, names))
    if is_ordered:
        step = ceil((longest + 1) / cell)
        return [fitted(name, cell * step) for name in names[::step]], ""
    if longest < cell or cell == WIDEST_CELL:
        return [fitted(name, cell - 1) + " " for name in names], ""
    numbered = list(enumerate(names, 1))
    key = "; ".join(f"{number} {name}" for number, name in numbered)
    return [fitted(str(number), cell) for number, _ in numbered], key


def draw_heat_map(view: HeatMap, width: int, height: int) -> Iterator[Text]:
    rows = view.rows if len(view.rows) <= WHOLE_ROWS else view.rows[: max(height - OTHER_LINES, 1)]
    label_width = min(max(map(cell_len, rows)), LONGEST_LABEL, width // 3)
    room, highest = width - label_width - 1, max(view.values.values())
    numbered = len(f"{highest:,}") + 2
    cell = _cell_width(view, room, numbered)
    columns, has_numbers = view.columns[: max(room // cell, 1)], cell >= numbered
    headings, key = _headings(columns, cell, view.is_ordered)
    heading = Text.assemble(" " * (label_width + 1), *headings, style="dim")
    heading.truncate(width)
    yield heading

    for row, label in enumerate(rows):
        line = fitted(label, label_width) + " "
        for column in range(len(columns)):
            value = view.values.get((row, column), 0)
            shade = SHADES[ceil((len(SHADES) - 1) * value / highest)]
            if has_numbers:
                line += Text.assemble((shade, "cyan"), (f"{value:,}" if value else "").ljust(cell - 1))
            else:
                line.append(shade * cell if value else shade.ljust(cell), "cyan" if value else "dim")
        yield line

    scale = [f"{shade} to {highest * quarter // 4:,}" for quarter, shade in enumerate(SHADES) if quarter]
    yield Text(f"{view.measure}:  {'  '.join(scale)}", "dim")
    if key:
        yield Text(key, "dim")
    if len(rows) < len(view.rows) or len(columns) < len(view.columns):
        shown = f"{len(rows)} of {len(view.rows):,} rows and {len(columns)} of {len(view.columns):,} columns"
        yield Text(f"The first {shown}; --save FILE writes all.", "dim")

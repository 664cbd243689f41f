"""Heat maps in the terminal. Shades carry the values, so they read without colour too."""

from collections.abc import Iterator
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from wordshell.repl.output.screen.bars import fitted
from wordshell.repl.output.shapes import HeatMap

SHADES = "·░▒▓█"  # for none, then for each quarter of the highest value
LONGEST_LABEL, WIDEST_CELL = 22, 12
OTHER_LINES = 8  # the title, headings, key, notes and prompt
MOST_SHADED = 31  # columns that are worth giving up the numbers for: a month's days


def draw_heat_map(view: HeatMap, width: int, height: int) -> Iterator[Text]:
    rows = view.rows[: max(height - OTHER_LINES, 24 if len(view.rows) <= 24 else 7)]
    label_width = min(max(map(cell_len, rows)), LONGEST_LABEL, width // 3)
    room, highest = width - label_width - 1, max(view.values.values())
    numbered = len(f"{highest:,}") + 2
    # Headings that are numbers, or that start with one as a topic's does, fit above narrow cells.
    has_numbers = len(view.columns) * numbered <= room or len(view.columns) > MOST_SHADED
    cell = min(max(room // len(view.columns), numbered if has_numbers else 2), WIDEST_CELL)
    if len(view.columns) > MOST_SHADED:
        cell = max(cell, min(max(map(cell_len, view.columns)) + 1, WIDEST_CELL))
    columns = view.columns[: max(room // cell, 1)]

    names = [name if cell_len(name) < cell else name.split(" ")[0] for name in columns]
    are_numbers = all(name.isdigit() for name in names)
    if not are_numbers:
        names = list(columns)
    is_keyed = not are_numbers and len({name[: cell - 2] for name in names}) < len(set(names))
    if is_keyed or (not are_numbers and cell < 4):
        names, are_numbers = [str(number) for number in range(1, len(columns) + 1)], True
        key = [f"{number} {name}" for number, name in zip(names, columns, strict=True)]
    else:
        key = [full for name, full in zip(names, columns, strict=True) if name != full]
    step = ceil((max(map(len, names)) + 1) / cell) if are_numbers else 1
    headings = (fitted(name, cell * step - 1, "dim") + " " for name in names[::step])
    heading = Text.assemble(" " * (label_width + 1), *headings)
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
        yield Text("; ".join(key), "dim")
    if len(rows) < len(view.rows) or len(columns) < len(view.columns):
        shown = f"{len(rows)} of {len(view.rows):,} rows and {len(columns)} of {len(view.columns):,} columns"
        yield Text(f"The first {shown}; --save FILE writes all.", "dim")

"""Bar charts in the terminal."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from wordshell.repl.output.geometry import panel_grid
from wordshell.repl.output.palette import colour
from wordshell.repl.output.shapes import Bar, Bars

EIGHTHS = " ▏▎▍▌▋▊▉"
NARROWEST_PANEL, LONGEST_BAR, GUTTER = 24, 48, 3


def fitted(text: str, width: int, style: str = "") -> Text:
    """Exactly `width` cells."""
    cell = Text.assemble((" ".join(text.split("\n")), style))
    cell.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return cell


def _bar(cells: float) -> str:
    whole, part = divmod(max(round(cells * 8), 1 if cells > 0 else 0), 8)
    return "█" * whole + EIGHTHS[part].strip()


def _panel(bars: Sequence[Bar], width: int, longest: float) -> list[Text]:
    value_width = max(cell_len(bar.shown) for bar in bars)
    room = width - value_width - 2
    label_width = min(max(cell_len(bar.label) for bar in bars), room - max(room // 6, 3))
    bar_width = min(room - label_width, LONGEST_BAR)
    lines = []
    two_sided = any(bar.value < 0 for bar in bars)
    for bar in bars:
        drawn = _bar(abs(bar.value) / longest * (half := bar_width // 2 if two_sided else bar_width))
        if two_sided:
            drawn = ("█" * len(drawn)).rjust(half) if bar.value < 0 else " " * half + drawn
        value = (f" {bar.shown:>{value_width}} ", "dim")
        lines.append(Text.assemble(fitted(bar.label, label_width), value, (drawn, colour(bar.colour))))
    return lines


def side_by_side(columns: Sequence[Sequence[Text]], width: int, gutter: int = GUTTER) -> Iterator[Text]:
    for cells in zip_longest(*columns, fillvalue=Text()):
        line = Text(" " * gutter).join(cell + " " * (width - cell.cell_len) for cell in cells)
        line.rstrip()
        yield line


def draw_bars(view: Bars, width: int) -> Iterator[Text]:
    panels = [(title, bars) for title, bars in view.panels.items() if bars]
    longest = max((abs(bar.value) for _, bars in panels for bar in bars), default=0) or 1
    _, across = panel_grid(len(panels), (width + GUTTER) // (NARROWEST_PANEL + GUTTER))
    panel_width = min((width + GUTTER) // across - GUTTER, width if across == 1 else 60)
    for start in range(0, len(panels), across):
        columns = [
            [fitted(title, panel_width, "bold")] * (len(panels) > 1) + _panel(bars, panel_width, longest)
            for title, bars in panels[start : start + across]
        ]
        yield from side_by_side(columns, panel_width)
    if view.legend:
        yield Text("  ").join(
            Text.assemble(("█ ", colour(number)), (name, "dim")) for name, number in view.legend
        )

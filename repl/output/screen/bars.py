"""Bar charts in the terminal."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from wordshell.repl.output.geometry import panel_grid
from wordshell.repl.output.palette import colour
from wordshell.repl.output.shapes import Bar, Bars

EIGHTHS = " ▏▎▍▌▋▊▉"
NARROWEST_PANEL, SHORTEST_BAR, LONGEST_BAR, GUTTER = 24, 3, 48, 3


def fitted(text: str, width: int, style: str = "") -> Text:
    """Exactly `width` cells."""
    cell = Text.assemble((" ".join(text.split("\n")), style))
    cell.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return cell


def whole_words(text: str, width: int) -> str:
    """As many of its words as fit with an ellipsis. A first word that is too long is left for `fitted`."""
    if cell_len(text) <= width:
        return text
    starts = (text[: gap.start()] for gap in re.finditer(r"(?<=[^\s,\d]),?\s", text))
    return next((f"{start}…" for start in reversed(list(starts)) if cell_len(start) < width), text)


def _bar(cells: float) -> str:
    whole, part = divmod(max(round(cells * 8), 1 if cells > 0 else 0), 8)
    return "█" * whole + EIGHTHS[part].strip()


def _text_width(bars: Sequence[Bar]) -> int:
    return max(cell_len(bar.label) for bar in bars) + 1 + max(cell_len(bar.shown) for bar in bars)


def _panel(bars: Sequence[Bar], text_width: int, bar_width: int, longest: float) -> list[Text]:
    value_width = max(cell_len(bar.shown) for bar in bars)
    label_width = text_width - value_width - 1
    lines = []
    two_sided = any(bar.value < 0 for bar in bars)
    for bar in bars:
        drawn = _bar(abs(bar.value) / longest * (half := bar_width // 2 if two_sided else bar_width))
        if two_sided:
            drawn = ("█" * len(drawn)).rjust(half) if bar.value < 0 else " " * half + drawn
        label = fitted(whole_words(bar.label, label_width), label_width)
        value = (f" {bar.shown:>{value_width}}", "dim")
        lines.append(Text.assemble(label, value, (f" {drawn}" if bar_width else "", colour(bar.colour))))
    return lines


def side_by_side(columns: Sequence[Sequence[Text]], width: int, gutter: int = GUTTER) -> Iterator[Text]:
    for cells in zip_longest(*columns, fillvalue=Text()):
        line = Text(" " * gutter).join(cell + " " * (width - cell.cell_len) for cell in cells)
        line.rstrip()
        yield line


def _layout(needed: Sequence[int], width: int) -> tuple[list[int], int]:
    """The width of the text in each column of panels, and of the bars. Words matter more than bars."""
    for most in range(max((width + GUTTER) // (NARROWEST_PANEL + GUTTER), 1), 1, -1):
        _, across = panel_grid(len(needed), most)
        columns = [max(needed[at::across]) for at in range(across)]
        spare = (width - sum(columns) - GUTTER * (across - 1)) // across
        if across > 1 and spare >= 0:
            return columns, min(spare - 1, LONGEST_BAR // 2) if spare > SHORTEST_BAR else 0
    text_width = min(max(needed), width - 1 - max(width // 8, SHORTEST_BAR))
    return [text_width], min(width - 1 - text_width, LONGEST_BAR)


def _row_of_panels(columns: Sequence[Sequence[Text]], widths: Sequence[int]) -> Iterator[Text]:
    padded = [
        [line + " " * (width - line.cell_len) for line in lines]
        + [Text(" " * width)] * (max(map(len, columns)) - len(lines))
        for lines, width in zip(columns, widths, strict=False)
    ]
    return side_by_side(padded, 0)


def draw_bars(view: Bars, width: int) -> Iterator[Text]:
    panels = [(title, bars) for title, bars in view.panels.items() if bars]
    longest = max((abs(bar.value) for _, bars in panels for bar in bars), default=0) or 1
    text_widths, bar_width = _layout([_text_width(bars) for _, bars in panels] or [0], width)
    widths = [text_width + bool(bar_width) + bar_width for text_width in text_widths]
    for start in range(0, len(panels), len(widths)):
        columns = [
            [fitted(title, panel_width, "bold")] * (len(panels) > 1)
            + _panel(bars, text_width, bar_width, longest)
            for (title, bars), text_width, panel_width in zip(
                panels[start:], text_widths, widths, strict=False
            )
        ]
        yield from _row_of_panels(columns, widths)
    if view.legend:
        yield Text("  ").join(
            Text.assemble(("█ ", colour(number)), (name, "dim")) for name, number in view.legend
        )

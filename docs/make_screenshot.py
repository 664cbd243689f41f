"""Draw screenshot.svg from a real run of the shell in a terminal emulator."""

import io
import re
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.text import Text

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("tests", "tests/support")]
from terminals import Terminal

COLOURS = {"default": None, "brown": "yellow", "brightblack": "bright_black"}


def row_of(cells):
    def style(cell):
        return Style(
            color=COLOURS.get(cell.fg, cell.fg if cell.fg.isalpha() else f"#{cell.fg}"), bold=cell.bold
        )

    runs = groupby(cells, style)
    return Text.assemble(*(("".join(cell.data for cell in run), look) for look, run in runs))


def main():
    with tempfile.TemporaryDirectory() as home, Terminal(home, size=(37, 80)) as terminal:
        terminal.until("social is ready")
        terminal.enter("tiktok - instagram --both --top 5", "instagram - tiktok")
        terminal.enter("topics 2013 --top 4", "The top 4")
        terminal.enter("why 2013 --top 6", "unscored")
        terminal.at_prompt()
        terminal.send("see you ")
        terminal.until(lambda: terminal.grey == "soon" and "soon " in terminal.screen.display[-1])
        screen = terminal.screen
        console = Console(record=True, width=screen.columns, file=io.StringIO())
        for y in range(screen.lines):
            console.print(row_of(screen.buffer[y][x] for x in range(screen.columns)), no_wrap=True)
    # rich would have the picture fetch its font from the web.
    picture = re.sub(r"\s*@font-face \{.*?\}", "", console.export_svg(title="wordshell"), flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", "monospace")
    Path(__file__).with_name("screenshot.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()

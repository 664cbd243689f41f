"""A word cloud in the terminal. Weight, colour and capitals stand in for size."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from wordshell.repl.output.palette import colour
from wordshell.repl.output.screen.canvas import Canvas
from wordshell.repl.output.shapes import Cloud

# The share of the words that each style reaches, commonest first.
STYLES = (
    (0.07, f"bold {colour(3)}"),
    (0.2, f"bold {colour(1)}"),
    (0.45, colour(0)),
    (0.7, colour(5)),
    (1.0, "dim"),
)


def draw_cloud(view: Cloud, width: int, height: int) -> Iterator[Text]:
    canvas = Canvas(min(width, 120), max(min(height - 6, 24), 8))
    for rank, word in enumerate(list(view.counts)[: canvas.width * canvas.height // 8]):
        tier = next(at for at, (share, _) in enumerate(STYLES) if rank <= share * len(view.counts))
        text = " " + (word.upper() if tier == 0 and word.isascii() else word) + " " * (tier == 0)
        size = cell_len(text)
        if room := canvas.room_near((canvas.width - size) // 2, canvas.height // 2, size):
            canvas.write(*room[:2], text, STYLES[tier][1])
    return (line for line in canvas.lines() if line.plain.strip())

"""Record pad.svg, an animation of the real typing pad in a terminal emulator.

The typist knows the message, and takes whatever part of it the screen offers. The language model is
downloaded if it is not there yet.
"""

import sys
import tempfile
import time
from html import escape
from itertools import groupby
from pathlib import Path

from wordshell.corpora.text.tokenizer import scan
from wordshell.models import Library

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("tests", "tests/support")]
from terminals import Terminal

CORPUS = "social"
MESSAGE = (
    "Hi Ana, thank you so much for your help with the report. I have attached the latest version. "
    "Please let me know if you have any questions. I look forward to hearing from you."
)
ROWS, COLUMNS = 12, 80
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 20, 14
LETTER_SECONDS, READING_SECONDS, LAST_SECONDS = 0.28, 0.5, 3
ACCEPT_KEYS = {"Tab": "\t", "F2": "\x1bOQ", "F3": "\x1bOR", "Shift-Tab": "\x1b[Z"}
BACKGROUND = "#1d1f24"
COLOURS = {"default": "#e6e6e6", "brightblack": "#868c98", "cyan": "#56b6c2", "brown": "#e5c07b"}


def drawn_row(cells, y):
    shapes, x, top = [], MARGIN, MARGIN + y * CELL_HEIGHT
    for (colour, reverse), run in groupby(cells, lambda cell: (COLOURS[cell.fg], cell.reverse)):
        text = "".join(cell.data for cell in run)
        box = f'x="{x}" y="{top + 2}" height="{CELL_HEIGHT - 3}" fill="{colour}"'
        if reverse:
            shapes.append(f'<rect {box} width="{len(text) * CELL_WIDTH}"/>')
        if text.startswith("█"):
            shapes.append(f'<rect {box} width="{text.count("█") * CELL_WIDTH}"/>')
        elif shown := text.strip():
            left = x + text.index(shown) * CELL_WIDTH
            shapes.append(
                f'<text x="{left}" y="{top + 15}" textLength="{len(shown) * CELL_WIDTH}" '
                f'fill="{BACKGROUND if reverse else colour}">{escape(shown)}</text>'
            )
        x += len(text) * CELL_WIDTH
    return "".join(shapes)


class Recording:
    def __init__(self, terminal):
        self.terminal, self.key = terminal, ""
        self.frames = []  # when each began, and its shapes

    def shapes(self):
        screen = self.terminal.screen
        rows = [drawn_row([screen.buffer[y][x] for x in range(COLUMNS)], y) for y in range(ROWS)]
        x, y = MARGIN + screen.cursor.x * CELL_WIDTH, MARGIN + screen.cursor.y * CELL_HEIGHT
        cursor = f'<rect x="{x - 1}" y="{y + 1}" width="2" height="18" fill="{COLOURS["brown"]}"/>'
        key = (
            f'<text x="{MARGIN + (COLUMNS - 1) * CELL_WIDTH}" y="{MARGIN + (ROWS - 3.25) * CELL_HEIGHT}" '
            f'text-anchor="end" font-size="20" fill="{COLOURS["brown"]}">[{self.key}]</text>'
        )
        return {*filter(None, rows), cursor, *[key] * bool(self.key)}

    def watch(self, seconds):
        end = time.monotonic() + seconds

        def has_ended():
            if not self.terminal.screen.cursor.hidden:  # It is hidden while a frame is drawn.
                self.frames.append((time.monotonic(), self.shapes()))
            return time.monotonic() > end

        self.terminal.until(has_ended)

    def press(self, key, name=""):
        self.key = name
        self.terminal.send(key)
        self.watch(LETTER_SECONDS)

    def picture(self):
        """Each shape is drawn once, with the times at which it appears and goes."""
        start, length = self.frames[0][0], self.frames[-1][0] - self.frames[0][0]
        groups = []
        for shape in sorted(set().union(*(shapes for _, shapes in self.frames))):
            changes = [next(run) for _, run in groupby(self.frames, lambda frame, one=shape: one in frame[1])]
            times = ";".join(f"{(moment - start) / length:.4f}" for moment, _ in changes)
            values = ";".join(str(int(shape in shapes)) for _, shapes in changes)
            # A viewer that does not animate shows the last frame.
            groups.append(
                f'<g opacity="{values[-1]}">{shape}<animate attributeName="opacity" calcMode="discrete" '
                f'dur="{length:.1f}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/></g>'
            )
        width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
                'font-family="ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace" font-size="15" '
                'xml:space="preserve"><style>text{white-space:pre}</style>',
                f'<title>The typing pad</title><rect width="100%" height="100%" rx="8" fill="{BACKGROUND}"/>',
                *groups,
                "</svg>\n",
            ]
        )


def offer_to_take(terminal, typed, word_start, word):
    """The name of the key that types the most of the message, and the text that it gives."""
    screen = terminal.screen
    below = screen.buffer[screen.cursor.y + 1]
    overflow = "".join(cell.data for _, cell in sorted(below.items()) if cell.fg == "brightblack")
    phrase = typed + f"{terminal.grey} {overflow}".rstrip()
    word_ends = {end for found, _, end in scan(MESSAGE) if found}
    if MESSAGE.startswith(phrase) and len(phrase) in word_ends and " " in phrase[word_start:]:
        return "Shift-Tab", phrase
    for name, row in zip(ACCEPT_KEYS, screen.display[-5:-2], strict=False):
        if row.split()[1:2] == [word]:
            return name, typed[:word_start] + word
    return None, typed


def type_message(recording):
    typed = ""
    for word, start, end in scan(MESSAGE):
        while word and len(typed) < end:
            place = recording.terminal, typed, start, MESSAGE[start:end]
            if len(typed) >= start and offer_to_take(*place)[0]:
                recording.watch(READING_SECONDS)
                name, typed = offer_to_take(*place)
                if name:
                    recording.press(ACCEPT_KEYS[name], name)
                    # The key has typed a space, which punctuation replaces.
                    if MESSAGE[len(typed)] != " ":
                        recording.press(MESSAGE[len(typed)])
                    typed = MESSAGE[: len(typed) + 1]
            else:
                recording.press(MESSAGE[len(typed)])
                typed = MESSAGE[: len(typed) + 1]
    for character in MESSAGE[len(typed) :]:
        recording.press(character)


def main():
    with tempfile.TemporaryDirectory() as home:
        Library(home).use(CORPUS).train(only=["predictor"], pretrained=True)
        with Terminal(home, "--corpus", CORPUS, "--type", size=(ROWS, COLUMNS)) as terminal:
            terminal.until("learning what you type")
            Recording(terminal).watch(LAST_SECONDS)  # The model is being opened.
            recording = Recording(terminal)
            recording.watch(READING_SECONDS)
            type_message(recording)
            recording.watch(LAST_SECONDS)
            print(terminal.text)
            assert MESSAGE in " ".join(terminal.text.split())
    Path(__file__).with_name("pad.svg").write_text(recording.picture(), encoding="utf-8")


if __name__ == "__main__":
    main()

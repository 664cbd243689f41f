"""The pad's text on the screen, wrapped between words. Only what is visible is laid out."""

from functools import lru_cache
from itertools import accumulate, pairwise

from prompt_toolkit.data_structures import Point

from wordshell.repl.interactive.graphemes import graphemes
from wordshell.repl.interactive.row_renderer import Frame, Row, fitting, width_of
from wordshell.repl.output.printable import printable

GREY = "class:dim"
LONGEST_PARAGRAPH = 20_000  # characters; a longer one may wrap differently when it is scrolled back to
_printable = lru_cache(maxsize=1024)(printable)


@lru_cache(maxsize=1024)
def _row_length(text: str, width: int) -> int:
    row = text.partition("\n")[0]
    length = fitting(printable(row), width)
    if length == len(row) <= width:
        return length + 1
    return row.rfind(" ", 0, length + 1) + 1 or max(length, 1)


class PadView:
    def __init__(self) -> None:
        self._top = 0  # the place in the text of the first visible character
        self._width = 1

    def _next_row(self, text: str, start: int) -> int:
        """Where the row after the one at `start` begins: beyond the end of the text, if there is none."""
        return start + _row_length(text[start : start + self._width + 1], self._width)

    def _rows_to(self, text: str, position: int, start: int) -> list[int]:
        """The starts of the rows from `start` to the one that holds `position`."""
        starts = [start]
        while (following := self._next_row(text, starts[-1])) <= position:
            starts.append(following)
        return starts

    def _start_before(self, text: str, position: int, rows: int) -> int:
        """A place to begin laying out, about so many rows back. The start of a paragraph is best."""
        near = position - rows * self._width
        far = near - LONGEST_PARAGRAPH
        if near <= 0:
            return 0
        line_break = text.rfind("\n", max(far, 0), near)
        return line_break + 1 if line_break >= 0 or far <= 0 else text.find(" ", far, near) + 1 or near

    def frame(self, text: str, cursor: int, grey: str, width: int, height: int) -> Frame:
        """Exactly `height` rows, with `grey` after the cursor."""
        self._width = max(width - 2, 1)  # A space and the cursor may hang beyond a full row.
        if len(text) <= self._top or not self._top <= cursor <= self._top + width * height:
            self._top = self._start_before(text, cursor, height)
        # The last row is kept for grey words that run over.
        starts = self._rows_to(text, cursor, self._top)[-max(height - 1, 1) :]
        self._top, cursor_row = starts[0], len(starts) - 1
        while len(starts) <= height and starts[-1] <= len(text):
            starts.append(self._next_row(text, starts[-1]))
        rows: list[Row] = [[("", _printable(text[a:b].removesuffix("\n")))] for a, b in pairwise(starts)]
        column = width_of(printable(text[starts[cursor_row] : cursor]))
        length = fitting(grey, width - column)
        if length < len(grey):
            length = grey.rfind(" ", 0, length + 1) + 1 or (0 if text[cursor - 1 : cursor] == " " else length)
            rows.append([(GREY, grey[length:])])
        rows[cursor_row].append((GREY, grey[:length]))
        rows += [[]] * (height - len(rows))
        return Frame(rows[:height], Point(column, cursor_row))

    def moved(self, text: str, cursor: int, rows: int) -> int:
        """The cursor's place after it has gone one row up (-1) or down (1)."""
        top = self._top if self._top <= cursor < self._top + LONGEST_PARAGRAPH else cursor
        starts = self._rows_to(text, cursor, top)
        column = width_of(printable(text[starts[-1] : cursor]))
        if rows > 0:
            start = self._next_row(text, starts[-1])
        elif len(starts) > 1 or not top:
            start = starts[-2:][0]
        else:
            start = self._top = self._rows_to(text, top - 1, self._start_before(text, top - 1, 1))[-1]
        if start > len(text):
            return len(text)
        # The space stands for the end of the text, where the cursor may also be.
        row = graphemes((text + " ")[start : self._next_row(text, start)])
        ends = accumulate(width_of(printable(character)) for character in row[:-1])
        return start + len("".join(row[: sum(end <= column for end in ends)]))

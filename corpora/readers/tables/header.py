"""Rows of cells as spreadsheets have them: a title above the header, empty rows, ragged ends."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, islice

from wordshell.corpora.readers.records import Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.columns import (
    LONGEST_CATEGORY,
    Row,
    cell_text,
    names_a_column,
    plain_name,
)
from wordshell.corpora.readers.tables.rows import table_records

HEADER_SEARCH_ROWS = 50
FENCE_SEARCH_ROWS = 3  # room for a title and a sentence of introduction
_DATA_CELL = re.compile(rf"[-+]?\d[\d\W]*|.{{{LONGEST_CATEGORY},}}", re.DOTALL)
_TIME_STAMP = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[T ]\d\d?:\d\d.{0,20}")
# Cells by which Qualtrics's and SurveyMonkey's further header rows are known.
_SURVEY_HEADING = re.compile(r'\{["\']ImportId["\']:.*|Open-Ended Response')
_FENCE = re.compile(r"```\w*")  # around a table that was copied from Markdown
_TOTAL = re.compile(
    r"(?i)(?:(?:grand |sub)?total[es]?|sum(?:me)?|gesamt(?:ergebnis)?|totaal|итого|合计|合計)"
    r"(?: g[eé]n[eé]ral)?(?P<figure>:? \(?\d.{0,20})?:?"
)
_FIGURE = re.compile(r"\W{0,2}\d[\d\s.,]*(?:\W| [^\W\d]+)?")  # with any sign or unit


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell_text(cell))


def _is_stamped(row: Row) -> bool:
    return any(_TIME_STAMP.fullmatch(cell_text(cell)) for cell in row)


def _further_headings(header: Row, body: list[Row]) -> int:
    """How many rows under the header are headings too, as the questions are in a survey's export."""
    for depth in (2, 1):
        if any(_SURVEY_HEADING.fullmatch(cell_text(cell)) for row in body[depth - 1 : depth] for cell in row):
            return depth
    if len(body) < 2 or not _is_stamped(body[1]) or _is_stamped(body[0]):
        return 0
    # Words stand above the time stamps: in several columns, or the header's own words.
    above = [
        (plain_name(name), plain_name(cell))
        for name, cell, below in zip(header, body[0], body[1], strict=False)
        if _is_stamped([below]) and plain_name(cell).isalpha()
    ]
    return int(len({cell for _, cell in above}) > 1 or any(name == cell for name, cell in above))


def header_position(rows: list[Row], source: Source) -> int | None:
    """The row that names a text column, if there is one. A title above it is narrower than the table."""
    widths = Counter(filled(row) for row in rows if filled(row))
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    named = [at for at, row in enumerate(rows) if names_a_column(row, source) and not _is_stamped(row)]
    wide = [at for at in named if filled(rows[at]) >= usual - 1 and (filled(rows[at]) > 1 or usual == 1)]
    return next(
        (at for at in wide if not any(_DATA_CELL.fullmatch(cell_text(c)) for c in rows[at][:2])), None
    )


def _is_fence(row: Row) -> bool:
    return bool(row and _FENCE.fullmatch(cell_text(row[0]))) and filled(row) == 1


def _is_totals(row: Row) -> bool:
    """A word for a total, and nothing else but figures."""
    cells = list(filter(None, map(cell_text, row)))
    labels = [cell for cell in cells if not _FIGURE.fullmatch(cell)]
    total = _TOTAL.fullmatch(labels[0]) if len(labels) == 1 else None
    return bool(total and (len(cells) > 1 or total["figure"]))


def _without_totals(rows: Iterator[Row | Skipped]) -> Iterator[Row | Skipped]:
    """Only the last row is in doubt: higher up, "total" is somebody's answer."""
    if (last := next(rows, None)) is None:
        return
    for row in rows:
        yield last
        last = row
    if not isinstance(last, Skipped) and _is_totals(last):
        last = Skipped("row of totals", " ".join(map(cell_text, last)))
    yield last


def _regular(rows: Iterable[Row], header: Row, separator: str) -> Iterator[Row | Skipped]:
    width = len(header)
    for row in rows:
        if row == header or not any(row):
            continue
        if len(row) == width:
            yield row
        elif not filled(row[width:]):
            yield [*row, *[""] * width][:width]
        elif width == 1 or separator == "\t" or cell_text(header[-1]).lower() in ("text", "message"):
            # Text in the last column whose separators nobody quoted.
            yield [*row[: width - 1], separator.join(map(str, row[width - 1 :]))]
        else:
            yield Skipped("more cells than columns", separator.join(map(str, row)))


def grid_records(rows: Iterable[Row], source: Source, separator: str = " ") -> Records:
    rows = iter(rows)
    opening = list(islice((row for row in rows if filled(row)), HEADER_SEARCH_ROWS))
    if any(map(_is_fence, opening[:FENCE_SEARCH_ROWS])):
        opening, rows = list(filterfalse(_is_fence, opening)), filterfalse(_is_fence, rows)
    if not opening:
        return
    header: Row
    has_header = not source.options.no_header
    position = header_position(opening, source) if has_header else 0
    if position is None:
        widest = max(map(filled, opening))
        position = next(at for at, row in enumerate(opening) if 2 * filled(row) > widest)
        cells = [cell_text(cell) for cell in opening[position]]
        is_data = any(_DATA_CELL.fullmatch(cell) or len(cell.split()) > 3 for cell in cells)
        # A survey's questions are long, but its answers have time stamps that the questions lack.
        is_above_stamps = len(opening) > position + 1 and all(map(_is_stamped, opening[position + 1 :]))
        is_above_stamps &= not any(re.match(r"\d", cell) for cell in cells)
        has_header = is_above_stamps or not (is_data or _is_stamped(cells))
    if has_header:
        header, body = opening[position], opening[position + 1 :]
        body = body[_further_headings(header, body) :]
    else:
        header, body = [f"column{at + 1}" for at in range(max(map(len, opening)))], opening[position:]
    # R's write.table starts each row with its name, and gives that column no heading.
    if (
        len(body) > 1
        and all(len(row) == len(header) + 1 and cell_text(row[0]).isdecimal() for row in body)
        and any(cell_text(row[-1]) for row in body)
    ):
        header = ["", *header]
    for row in opening[:position]:
        yield Skipped("above the header", " ".join(map(cell_text, row)))
    regular = _regular(chain(body, rows), header, separator)
    yield from table_records(list(map(cell_text, header)), _without_totals(regular), source)

"""Rows of cells as spreadsheets have them: a title above the header, empty rows, ragged ends."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from wordshell.corpora.readers.records import Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.columns import LONGEST_CATEGORY, Row, cell_text, names_a_column
from wordshell.corpora.readers.tables.rows import table_records

HEADER_SEARCH_ROWS = 50
_DATA_CELL = re.compile(rf"[-+]?\d[\d\W]*|.{{{LONGEST_CATEGORY},}}", re.DOTALL)


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell_text(cell))


def header_position(rows: list[Row], source: Source) -> int | None:
    """The row that names a text column, if there is one. A title above it is narrower than the table."""
    widths = Counter(filled(row) for row in rows if filled(row))
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    named = [at for at, row in enumerate(rows) if names_a_column(row, source)]
    wide = [at for at in named if filled(rows[at]) >= usual - 1 and (filled(rows[at]) > 1 or usual == 1)]
    return next(
        (at for at in wide if not any(_DATA_CELL.fullmatch(cell_text(c)) for c in rows[at][:2])), None
    )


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
    if not opening:
        return
    position = header_position(opening, source)
    header: Row
    if position is None:
        widest = max(map(filled, opening))
        position = next(at for at, row in enumerate(opening) if 2 * filled(row) > widest)
        cells = [cell_text(cell) for cell in opening[position]]
        if any(_DATA_CELL.fullmatch(cell) or len(cell.split()) > 3 for cell in cells):
            header = [f"column{at + 1}" for at in range(max(map(len, opening)))]
            body = opening[position:]
        else:
            header, body = opening[position], opening[position + 1 :]
    else:
        header, body = opening[position], opening[position + 1 :]
    # R's write.table starts each row with its name, and gives that column no heading.
    if (
        len(body) > 1
        and all(len(row) == len(header) + 1 and cell_text(row[0]).isdecimal() for row in body)
        and any(cell_text(row[-1]) for row in body)
    ):
        header = ["", *header]
    for row in opening[:position]:
        yield Skipped("above the header", " ".join(map(cell_text, row)))
    yield from table_records(
        list(map(cell_text, header)), _regular(chain(body, rows), header, separator), source
    )

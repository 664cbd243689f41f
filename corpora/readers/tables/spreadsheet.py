"""Excel and OpenDocument workbooks: every sheet that has a column of text."""

import io
import re
import zipfile

from wordshell.corpora.readers.records import Record, Records, Skipped, Unreadable
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.columns import Row
from wordshell.corpora.readers.tables.header import HEADER_SEARCH_ROWS, grid_records, header_position

NAME = "xlsx"
DECODES_ITSELF = True
HAS_RETWEETS = True
ROOMY_CELLS = 5_000_000  # at 40 bytes a cell, filled or not


def recognise(source: Source) -> bool:
    is_workbook = source.first_bytes.startswith(b"PK") and (
        b"xl/" in source.first_bytes or source.suffix in (".xlsx", ".ods")
    )
    return is_workbook or (source.suffix == ".xls" and not source.head)


def _is_mostly_empty(content: bytes) -> bool:
    """Whether a sheet's cells lie so far apart that the rectangle around them would fill the memory."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return False
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            sheet = archive.read(name)
            letters = max(map(len, set(re.findall(rb'c r="([A-Z]+)', sheet))), default=0)
            last_row = max(map(int, re.findall(rb'row r="(\d+)', sheet)), default=0)
            if 26**letters * last_row > max(ROOMY_CELLS, 100 * sheet.count(b'c r="')):
                return True
    return False


def _sparse_sheets(content: bytes) -> dict[str, list[Row]]:
    """Only the rows and columns that hold something. Ten times as slow as calamine, which cannot do this."""
    import openpyxl

    sheets: dict[str, list[Row]] = {}
    for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()
        rows = [
            {at: cell for at, cell in enumerate(row) if cell is not None}
            for row in sheet.iter_rows(values_only=True)
            if row
        ]
        columns = sorted({at for row in rows for at in row})
        sheets[sheet.title] = [[row.get(at, "") for at in columns] for row in rows]
    return sheets


def sheets_of(source: Source) -> dict[str, list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    content = b"".join(source.byte_blocks())
    if _is_mostly_empty(content):
        return _sparse_sheets(content)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return {
            name: list(workbook.get_sheet_by_name(name, load_merged_cells=False).to_python())
            for name in workbook.sheet_names
        }
    except CalamineError as error:
        raise ValueError(error) from error


def read(source: Source) -> Records:
    sheets = sheets_of(source)
    # Beside a sheet that names a text column, the others are covers, notes and totals.
    named = [
        name
        for name, rows in sheets.items()
        if header_position(rows[:HEADER_SEARCH_ROWS], source) is not None
    ]
    for name, rows in sheets.items():
        try:
            if named and name not in named:
                raise Unreadable("no column of text")
            for record in grid_records(rows, source):
                if isinstance(record, Record) and len(named or sheets) > 1:
                    record = record._replace(columns={"sheet": name, **(record.columns or {})})
                yield record
        except Unreadable:
            if len(sheets) == 1:
                raise
            yield Skipped("sheet without a text column", name)

"""Excel and OpenDocument workbooks: every sheet that has a column of text."""

import io

from wordshell.corpora.readers.base import Records, Skipped, Source, Unreadable
from wordshell.corpora.readers.grid import grid_records, header_position

NAME = "xlsx"


def recognise(source: Source) -> bool:
    is_workbook = source.first_bytes.startswith(b"PK") and (
        b"xl/" in source.first_bytes or source.suffix in (".xlsx", ".ods")
    )
    return is_workbook or (source.suffix == ".xls" and not source.head)


def read(source: Source) -> Records:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(b"".join(source.byte_blocks())))
        sheets = {
            name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in workbook.sheet_names
        }
    except CalamineError as error:
        raise ValueError(error) from error
    # Beside a sheet that names a text column, the others are covers, notes and totals.
    named = [name for name, rows in sheets.items() if header_position(list(rows[:50]), source) is not None]
    for name, rows in sheets.items():
        try:
            if named and name not in named:
                raise Unreadable
            yield from grid_records(rows, source)
        except Unreadable:
            if len(sheets) == 1:
                raise
            yield Skipped("sheet without a text column", name)

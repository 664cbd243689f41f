"""A reply as an Excel workbook."""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook

from wordshell.corpora.errors import UserError
from wordshell.corpora.wording import counted
from wordshell.repl.output.data_formats import grid
from wordshell.repl.output.printable import printable
from wordshell.repl.output.reply import Reply

# Excel's own limits. A cell is measured in UTF-16 units.
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_575, 16_384, 32_767
WIDEST_COLUMN, ROWS_MEASURED = 80, 200
_DAY = re.compile(r"(?:19[1-9]|2\d\d)\d-\d\d-\d\d")  # Excel has no dates before 1900
_QUANTITY = re.compile(
    r"-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]+)?"
)  # Longer whole numbers are mostly identifiers.
_NAME_OF_CODES = re.compile(
    r"(?:^|[\W_])(?:tel|no|ref|sku)(?:$|[\W_])|id$|^id|phone|mobile|zip|post_?code|code$|version"
)
EXACT_DIGITS, PHONE_DIGITS = 15, 7


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> bool:
    """Write it as text, whatever it looks like. Returns whether it had to be cut."""
    text = text if text.isprintable() else printable(text)
    is_cut = 2 * len(text) > LONGEST_CELL and len(text.encode("utf-16-le", "replace")) > 2 * LONGEST_CELL
    if is_cut:
        text = text.encode("utf-16-le", "replace")[: 2 * LONGEST_CELL - 2].decode("utf-16-le", "ignore") + "…"
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and escapes it only as pieces of rich text.
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(row, column, text, style)
    return is_cut


def _as_date(text: str) -> date | None:
    if _DAY.fullmatch(text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    return None


def _are_quantities(name: str, values: set[str]) -> bool:
    if _NAME_OF_CODES.search(name) or not all(map(_QUANTITY.fullmatch, values)):
        return False
    lengths = set(map(len, values))
    are_codes = all(map(str.isdigit, values)) and len(lengths) == 1 and min(lengths) >= PHONE_DIGITS
    # In much of the world 1.250 is over a thousand.
    may_be_thousands = {len(value.partition(".")[2]) for value in values} - {0} == {3}
    are_exact = all(len(value) <= EXACT_DIGITS or str(float(value)) == value for value in values)
    return are_exact and not are_codes and not may_be_thousands


def _convert_quantities(reply: Reply, keys: list[str], rows: list[list[Any]]) -> None:
    """A corpus keeps its columns as text, which Excel would not add up."""
    for name in getattr(reply.rows[0], "columns", ()) if reply.rows else ():
        key = f"col.{name}" if f"col.{name}" in keys else name
        column = keys.index(key)
        if _are_quantities(name, {row[column] for row in rows if row[column]}):
            for row in rows:
                row[column] = float(row[column]) if row[column] else None


def save_workbook(reply: Reply, path: Path) -> list[str]:
    """Returns notes on what could not be kept."""
    if len(reply.rows) > MOST_ROWS:
        raise UserError(
            f"A worksheet holds {MOST_ROWS:,} rows, and this has {len(reply.rows):,}. "
            "Select fewer, or save as .csv."
        )
    keys, rows = grid(reply)
    if len(keys) > MOST_COLUMNS:
        raise UserError(f"A worksheet holds {MOST_COLUMNS:,} columns. Save as .csv.")
    _convert_quantities(reply, keys, rows)
    cut = 0
    # Rows wait in a file, which must not outlast an interruption.
    with TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd", "tmpdir": scratch}
        book = Workbook(path, options | {"use_zip64": True})
        book.set_properties({"title": printable(reply.title), "subject": printable(reply.source)})
        sheet, bold = book.add_worksheet("Rows"), book.add_format({"bold": True})
        for column, key in enumerate(keys):
            widest = max(len(str(row[column])) for row in (keys, *rows[:ROWS_MEASURED]))
            sheet.set_column(column, column, min(widest + 3, WIDEST_COLUMN))
            _write_text(sheet, 0, column, key, bold)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write(number, column, cell)
                elif keys[column].endswith("date") and (day := _as_date(cell)):
                    sheet.write_datetime(number, column, day)
                else:
                    cut += _write_text(sheet, number, column, cell)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), max(len(keys) - 1, 0))
        book.close()
    note = f"Cut {counted(cut, 'cell')} to Excel's {LONGEST_CELL:,} characters; .csv and .json keep all."
    return [note] if cut else []

"""A table's rows as records."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, islice

from wordshell.corpora.readers.records import Choices, Record, Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.cells import from_apple_epoch, unwrapper
from wordshell.corpora.readers.tables.columns import Row, cell_text, find_layout

SAMPLE_ROWS = 1000
_ENDS_WITH_CLOCK = re.compile(r"\d:\d\d(?:\.\d+)?$(?<![+-]\d\d:\d\d)")
# What R, pandas, databases and spreadsheets write in place of a value.
_NO_VALUE = frozenset(
    "NA N/A n/a NaN nan NaT <NA> NULL null \\N [deleted] #N/A #NAME? #VALUE! #REF! #ERROR! #DIV/0!".split()  # noqa: SIM905
)


def _getter(columns: list[int], separator: str) -> Callable[[Row], str]:
    if len(columns) == 1:
        at = columns[0]
        return lambda row: cell_text(row[at])
    return lambda row: separator.join(
        cell for at in columns if (cell := cell_text(row[at])) not in _NO_VALUE
    ).strip()


class Table:
    """Turns rows into records, by a layout found from a sample of them."""

    def __init__(self, header: list[str], sample: list[Row], source: Source, is_nested: bool = False) -> None:
        self.layout = layout = find_layout(header, sample, source, is_nested)
        roles = {"text": layout.text, "date": layout.date, "author": layout.author}
        self.choices = ", ".join(
            f"{role} from '{' + '.join(header[at] for at in chosen)}'" if chosen else f"no {role}"
            for role, chosen in roles.items()
        )
        self._text = _getter(layout.text, "\n")
        self._date = _getter(layout.date, " ")
        self._author = _getter(layout.author, " ")
        self._unwrap = unwrapper([text for row in sample if (text := self._text(row))])

    def record(self, row: Row) -> Record | Skipped:
        layout = self.layout
        if (text := self._text(row)) in _NO_VALUE:
            return Skipped("no value", text)
        if layout.reaction and cell_text(row[layout.reaction[0]]) not in ("", "0"):
            return Skipped("reaction")
        author = self._author(row) if layout.author else ""
        date = self._date(row) if layout.date else ""
        if layout.has_apple_epoch:
            date = from_apple_epoch(date)
        elif layout.is_utc and _ENDS_WITH_CLOCK.search(date):
            date += "Z"
        return Record(
            self._unwrap(text),
            date if date and date not in _NO_VALUE else None,
            None if author in _NO_VALUE else author,
            {name: cell_text(row[at]) for name, at in layout.kept.items()} if layout.kept else None,
            bool(layout.retweet) and cell_text(row[layout.retweet[0]]).lower() in ("true", "1"),
        )


def table_records(header: list[str], rows: Iterable[Row | Skipped], source: Source) -> Records:
    """`rows` are as wide as `header`."""
    rows = iter(rows)
    opening = list(islice(rows, SAMPLE_ROWS))
    sample: list[Row] = [row for row in opening if not isinstance(row, Skipped)]
    if not sample:
        yield from (row for row in opening if isinstance(row, Skipped))
        return
    table = Table(header, sample, source)
    yield Choices(table.choices)
    for row in chain(opening, rows):
        yield row if isinstance(row, Skipped) else table.record(row)

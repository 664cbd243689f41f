"""A table's rows as records."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, islice

from wordshell.corpora.readers.markup import unescape
from wordshell.corpora.readers.records import Choices, Record, Records, Skipped
from wordshell.corpora.readers.source import Source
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


def table_records(header: list[str], rows: Iterable[Row | Skipped], source: Source) -> Records:
    """`rows` are as wide as `header`."""
    rows = iter(rows)
    opening = list(islice(rows, SAMPLE_ROWS))
    sample: list[Row] = [row for row in opening if not isinstance(row, Skipped)]
    if not sample:
        yield from (row for row in opening if isinstance(row, Skipped))
        return
    layout = find_layout(header, sample, source)
    roles = {"text": layout.text, "date": layout.date, "author": layout.author}
    choices = ", ".join(
        f"{role} from '{' + '.join(header[at] for at in chosen)}'" if chosen else f"no {role}"
        for role, chosen in roles.items()
    )

    yield Choices(choices)
    text_of = _getter(layout.text, "\n")
    date_of = _getter(layout.date, " ")
    author_of = _getter(layout.author, " ")
    kept = list(layout.kept.items())

    def is_retweet(row: Row) -> bool:
        return any(cell_text(row[at]).lower() in ("true", "1") for at in layout.retweet)

    for row in chain(opening, rows):
        if isinstance(row, Skipped):
            yield row
        elif (text := text_of(row)) in _NO_VALUE:
            yield Skipped("no value", text)
        else:
            author, date = author_of(row), date_of(row)
            if layout.is_utc and _ENDS_WITH_CLOCK.search(date):
                date += "Z"
            yield Record(
                unescape(text),
                date if date and date not in _NO_VALUE else None,
                None if author in _NO_VALUE else author,
                {name: cell_text(row[at]) for name, at in kept} if kept else None,
                bool(layout.retweet) and is_retweet(row),
            )

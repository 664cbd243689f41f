"""CSV, TSV and their relatives."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice

from wordshell.corpora.limits import MAX_RECORD_BYTES, check_record_size
from wordshell.corpora.readers.records import Caution, Records
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.columns import Row
from wordshell.corpora.readers.tables.header import HEADER_SEARCH_ROWS, filled, grid_records, header_position
from wordshell.corpora.wording import counted

NAME = "csv"
HAS_RETWEETS = True
SUFFIXES = (".csv", ".tsv", ".tab", ".psv")


def quoted_rows(
    lines: Iterable[str], separator: str, padded: bool = False, unclosed: list[str] | None = None
) -> Iterator[Row]:
    """Rows by the rules of CSV, except that a quote which breaks those rules is an ordinary character.

    Lines that open a quote and never close it are added to `unclosed`.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    lines = iter(lines)
    again = deque[str]()
    current = list[str]()

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            current.append(line)
            yield line + "\n"

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=padded):
                # Two stray quotes can pair up by chance and swallow the whole rows between them.
                if (
                    len(current) > 1
                    and separator == "\t"
                    and {s.count("\t") for s in current} == {len(row) - 1} != {0}
                ):
                    raise csv.Error
                current.clear()
                yield row
            return
        except csv.Error:
            check_record_size(sum(map(len, current)) + len(current), "a quoted cell")
            first, *rest = current
            again.extendleft(reversed(rest))
            current.clear()
            paired = first.count('"') % 2 == 0 and separator != "\t"
            if not paired and unclosed is not None:
                unclosed.append(first)
            yield next(csv.reader([first], delimiter=separator)) if paired else first.split(separator)


def _fit(source: Source, separator: str) -> tuple[bool, float]:
    """How well a separator explains the file: whether it gives a known header, and rows of one width."""
    rows = list(islice(filter(filled, quoted_rows(source.head.split("\n"), separator)), HEADER_SEARCH_ROWS))
    position = header_position(rows, source)
    widths = Counter(map(len, rows[position:]))
    width = len(rows[position]) if position is not None else max(widths, key=widths.__getitem__, default=0)
    if position is not None and widths[width + 1] == widths.total() - 1 > 1:
        return width > 1, float(width > 1)  # The rows have names.
    if width < 2:
        return False, 0.0
    return position is not None, widths[width] / widths.total()


def _separator(source: Source) -> str:
    # csv.Sniffer is misled by a title above the header. The comma loses a tie, being at home in any cell.
    return max("\t;|,", key=lambda separator: _fit(source, separator))


def recognise(source: Source) -> bool:
    if not source.head or source.suffix in SUFFIXES:
        return bool(source.head)
    has_header, evenness = _fit(source, _separator(source))
    return has_header and evenness > 0.7 and (source.named or source.suffix == ".txt")


def rows_of(source: Source, unclosed: list[str] | None = None) -> Iterator[Row]:
    separator = _separator(source)
    padded = separator != "\t" and f"{separator} " in source.head.partition("\n")[0]  # as in: date, text
    return quoted_rows(source.lines(), separator, padded, unclosed)


def read(source: Source) -> Records:
    separator = _separator(source)
    unclosed: list[str] = []
    yield from grid_records(rows_of(source, unclosed), source, separator)
    if unclosed and separator != "\t":  # Tab-separated files seldom quote at all.
        lines = counted(len(unclosed), "line")
        yield Caution(f"an unclosed quote was read as text in {lines}, such as '{unclosed[0][:40]}'")

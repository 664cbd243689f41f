"""JSON objects as the rows of a table."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from wordshell.corpora.readers.records import Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.columns import TEXT_NAMES, TITLE_NAMES
from wordshell.corpora.readers.tables.rows import SAMPLE_ROWS, table_records

# The usual names of a list of records, the surest first.
LIST_KEYS = ("messages", "data", "posts", "tweets", "comments", "records", "items", "results", "articles")
DEEPEST_COLUMN = 4
_BODY_NAMES = frozenset(TEXT_NAMES) - frozenset(TITLE_NAMES)


def is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.") if prefix.count(".") < DEEPEST_COLUMN - 1 else {}
        elif not isinstance(value, list):
            flat[f"{prefix}{key}"] = value
    return flat


def _unpaged(records: Iterable[dict[str, Any] | Skipped]) -> Iterator[dict[str, Any] | Skipped]:
    """An object with a list of records and no text, such as a page from an API, stands for those."""
    for record in records:
        if isinstance(record, Skipped):
            yield record
        elif _BODY_NAMES.isdisjoint(record) and (
            key := next((k for k in LIST_KEYS if is_records(record.get(k))), None)
        ):
            yield from map(_flat, record[key])
        else:
            yield _flat(record)


def object_records(records: Iterable[dict[str, Any] | Skipped], source: Source) -> Records:
    """The columns are the objects' keys, with a dot before each key of an object inside."""
    flat = _unpaged(records)
    opening = list(islice(flat, SAMPLE_ROWS))
    header = list(dict.fromkeys(key for record in opening if isinstance(record, dict) for key in record))
    rows = (r if isinstance(r, Skipped) else list(map(r.get, header)) for r in chain(opening, flat))
    return table_records(header or ["text"], rows, source)

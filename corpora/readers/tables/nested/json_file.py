"""Records in one JSON value: at any depth, or as a data frame's columns."""

import re
from collections.abc import Generator, Iterator
from typing import Any

from wordshell.corpora.readers.json_values import json_value
from wordshell.corpora.readers.records import Caution, Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.nested.choosing import tree_records
from wordshell.corpora.readers.tables.nested.walk import Found, walk

NAME = "json"
HAS_RETWEETS = True


def recognise(source: Source) -> bool:
    return bool(re.match(r'\s*(?:\[\s*\{\s*"|\{\s*"[^"]*"\s*:)', source.head)) or (
        source.suffix in (".json", ".jsonl") and bool(source.head)
    )


def _frame_rows(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The layouts in which pandas and R write a table: split, by column, or by row name."""
    inner = list(value.values())
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    if all(isinstance(column, list) and not any(isinstance(c, dict) for c in column) for column in inner):
        return [dict(zip(value, row, strict=False)) for row in zip(*inner, strict=False)]
    if not all(isinstance(column, dict) for column in inner):
        return None
    keys = dict.fromkeys(key for column in inner for key in column)
    if all(key[:1].isdigit() for key in keys):
        return [{name: column.get(key) for name, column in value.items()} for key in keys]
    are_alike = len(inner) > 1 and any(all(key in row for row in inner) for key in inner[0])
    has_cells = any(isinstance(cell, str) for cell in inner[0].values())
    return inner if are_alike and has_cells else None


def _objects_in(value: Any) -> Iterator[Found | Skipped]:
    if isinstance(value, dict):
        value = _frame_rows(value) or [value]
    for item in value if isinstance(value, list) else ():
        if isinstance(item, dict | list):
            yield from walk(item)
        else:
            yield Found((), {"text": item}) if isinstance(item, str) else Skipped("damaged record", str(item))


def found_in(source: Source) -> Generator[Caution, None, Iterator[Found | Skipped]]:
    return _objects_in((yield from json_value(source.text())))


def read(source: Source) -> Records:
    yield from tree_records((yield from found_in(source)), source)

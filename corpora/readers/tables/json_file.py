"""Records in one JSON value: an array of them, arrays under keys, or a data frame's columns."""

import re
from collections.abc import Iterator
from typing import Any

from wordshell.corpora.readers.json_values import json_value
from wordshell.corpora.readers.records import Records, Skipped, Unreadable
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.json_objects import LIST_KEYS, is_records, object_records

NAME = "json"
HAS_RETWEETS = True


def recognise(source: Source) -> bool:
    return bool(re.match(r'\s*(?:\[\s*\{\s*"|\{\s*"[^"]*"\s*:)', source.head)) or (
        source.suffix in (".json", ".jsonl") and bool(source.head)
    )


def _lists_in(
    value: dict[str, Any], path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    for key, inner in value.items():
        if is_records(inner):
            yield (*path, key), inner
        elif isinstance(inner, dict):
            yield from _lists_in(inner, (*path, key))


def _frame_records(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The layouts in which pandas and R write a table: split, by column, or by row name."""
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    if all(isinstance(column, list) for column in value.values()):
        return [dict(zip(value, row, strict=False)) for row in zip(*value.values(), strict=False)]
    if not all(isinstance(inner, dict) for inner in value.values()):
        return [value]
    rows = dict.fromkeys(row for column in value.values() for row in column)
    if all(row[:1].isdigit() for row in rows):
        return [{name: column.get(row) for name, column in value.items()} for row in rows]
    return list(value.values())


def _listed_records(lists: dict[tuple[str, ...], list[Any]]) -> Iterator[dict[str, Any] | Skipped]:
    """Beside lists with a usual name, the others are users, places and the like."""
    usual = next((key for key in LIST_KEYS if any(path[-1] == key for path in lists)), None)
    chosen = [path for path in lists if usual in (None, path[-1])]
    for path, records in lists.items():
        name = ".".join(path).removesuffix(f".{usual}")
        if path not in chosen:
            yield Skipped("list passed over", name)
        else:
            yield from ({"list": name, **record} if len(chosen) > 1 else record for record in records)


def _as_record(item: Any) -> dict[str, Any] | Skipped:
    if isinstance(item, str):
        return {"text": item}
    return item if isinstance(item, dict) else Skipped("damaged record", str(item))


def read(source: Source) -> Records:
    value = yield from json_value(source.text())
    if isinstance(value, list):
        yield from object_records(map(_as_record, value), source)
    elif isinstance(value, dict) and (lists := dict(_lists_in(value))):
        yield from object_records(_listed_records(lists), source)
    elif isinstance(value, dict) and (len(records := _frame_records(value)) > 1 or source.named):
        yield from object_records(records, source)
    else:
        raise Unreadable("JSON without a list of records")

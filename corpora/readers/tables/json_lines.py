"""One JSON object a line."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from wordshell.corpora.readers.records import Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.json_objects import object_records

NAME = "jsonl"
HAS_RETWEETS = True


def objects(source: Source) -> Iterator[dict[str, Any] | Skipped]:
    decode = json.JSONDecoder(strict=False).decode
    for line in source.lines():
        try:
            value = decode(line.rstrip(", "))
        except (ValueError, RecursionError):
            value = None
        if isinstance(value, dict):
            yield value
        elif line.strip():
            yield Skipped("damaged record", line)


def first_object(source: Source) -> dict[str, Any]:
    """The first of the opening lines that is a whole JSON object."""
    for line in source.head.lstrip().split("\n", 3)[:3]:
        if line.startswith("{"):
            with suppress(ValueError, RecursionError):
                return dict(json.loads(line, strict=False))
    return {}


def recognise(source: Source) -> bool:
    if source.suffix in (".jsonl", ".ndjson"):
        return source.head.lstrip()[:1] not in ("", "[")
    return bool(first_object(source)) and "\n{" in source.head.strip()


def read(source: Source) -> Records:
    return object_records(objects(source), source)

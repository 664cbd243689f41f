"""One JSON object a line."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from wordshell.corpora.readers.records import Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.nested.choosing import tree_records
from wordshell.corpora.readers.tables.nested.walk import Found, walk
from wordshell.corpora.readers.tables.rows import SAMPLE_ROWS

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


def found_in(source: Source) -> Iterator[Found | Skipped]:
    for value in objects(source):
        yield from [value] if isinstance(value, Skipped) else walk(value)


def read(source: Source) -> Records:
    return tree_records(found_in(source), source, look_ahead=10 * SAMPLE_ROWS)

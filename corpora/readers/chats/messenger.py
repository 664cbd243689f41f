"""Messenger and Instagram JSON, and Messenger's separate export of encrypted chats."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from rapidfuzz import fuzz

from wordshell.corpora.readers.chats.exports import export_value
from wordshell.corpora.readers.chats.meta_notices import is_notice
from wordshell.corpora.readers.json_values import converted
from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped, shaped
from wordshell.corpora.readers.source import Source

NAME = "messenger-json"
EDITED = " (edited)"


def _repaired(text: str) -> str:
    """Each byte of the UTF-8 is escaped as a character of its own."""
    try:
        return text if text.isascii() else text.encode("latin-1").decode()
    except UnicodeError:
        return text


_repaired_name = lru_cache(maxsize=4096)(_repaired)


def first_names(names: Iterable[str]) -> set[str]:
    return {"You", *(_repaired(name).partition(" ")[0] for name in names)}


def _message(people: set[str], message: dict[str, Any]) -> Record | Skipped:
    text = _repaired(message.get("content") or message.get("text") or "")
    if message.get("is_unsent") or message.get("isUnsent"):
        return Skipped("unsent message")
    kind = message.get("type")
    author = _repaired_name(message.get("sender_name") or message.get("senderName") or "")
    if (
        kind in ("Call", "Subscribe", "Unsubscribe", "placeholder")
        or "call_duration" in message
        or is_notice(text, author, people)
    ):
        return Skipped("notice", text)
    return Record(text, message.get("timestamp_ms") or message.get("timestamp"), author)


def recognise(source: Source) -> bool:
    marks = ('"sender_name"', '"senderName"', '"thread_path"', '"threadName"')
    return (
        source.head.lstrip().startswith("{")
        and '"messages"' in source.head
        and any(m in source.head for m in marks)
    )


def read(source: Source) -> Records:
    thread = shaped((yield from export_value(source.text())), dict, "a thread")
    title = thread.get("threadName") or thread.get("title")
    yield ChatName(_repaired(str(title or source.path.parent.name or source.path.stem)))
    names = re.findall(r'"(?:name|sender_name|senderName)"\s*:\s*("(?:[^"\\]|\\.)*")', source.head)
    people = first_names(json.loads(name, strict=False) for name in set(names))
    records = list(
        converted(shaped(thread.get("messages"), list, "a list of messages"), partial(_message, people))
    )
    if '"senderName"' not in source.head:
        records.reverse()
    for at, record in enumerate(records):
        if isinstance(record, Record) and record.text.endswith(EDITED):
            records[at] = record = record._replace(text=record.text.removesuffix(EDITED))
            # The message as first sent may be there too.
            for earlier in reversed(range(max(at - 3, 0), at)):
                first = records[earlier]
                if (
                    isinstance(first, Record)
                    and first.author == record.author
                    and fuzz.ratio(first.text, record.text) > 75
                ):
                    records[earlier] = Skipped("replaced by its edit", first.text)
                    break
    yield from records

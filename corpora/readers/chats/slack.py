"""A Slack workspace export: a folder per channel and a file per day."""

import re
from functools import lru_cache
from typing import Any

from wordshell.corpora.readers.json_values import converted, json_value, side_file_value
from wordshell.corpora.readers.markup import unescape
from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped
from wordshell.corpora.readers.source import Source

NAME = "slack-export"
_BY_PEOPLE = (None, "thread_broadcast", "reply_broadcast", "me_message", "file_share")
_MARKUP = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")


def recognise(source: Source) -> bool:
    marks = (r'"ts"\s*:\s*"\d+\.\d+"', r'"type"\s*:\s*"message"')
    return source.head.lstrip().startswith("[") and all(re.search(mark, source.head) for mark in marks)


def _name(user: dict[str, Any]) -> str | None:
    return (user.get("profile") or {}).get("real_name") or user.get("real_name") or user.get("name")


@lru_cache(maxsize=1)
def _users(file: Source | None) -> dict[str, dict[str, Any]]:
    users = side_file_value(file.text()) if file else None
    return {user["id"]: user for user in users or () if isinstance(user, dict) and "id" in user}


def read(source: Source) -> Records:
    users = _users(source.neighbours.get(source.path.parent.parent / "users.json"))
    yield ChatName(source.path.parent.name or source.path.stem)

    def resolved(markup: re.Match[str]) -> str:
        sigil, target, label = markup.groups()
        if sigil == "@":
            return f"@{handle}" if (handle := users.get(target, {}).get("name") or label) else ""
        if sigil == "#":
            return f"#{label}" if label else ""
        return label or (f"@{target}" if sigil and target.isalpha() else "" if sigil else target)

    def convert(message: dict[str, Any]) -> Record | Skipped:
        text = unescape(_MARKUP.sub(resolved, message.get("text") or ""))
        user = users.get(message.get("user", ""), {})
        if message.get("bot_id") or user.get("is_bot") or message.get("user") == "USLACKBOT":
            return Skipped("bot", text)
        if message.get("subtype") not in _BY_PEOPLE:
            return Skipped("notice", text)
        return Record(
            text,
            message["ts"],
            _name(user or message.get("user_profile", {})) or message.get("user"),
        )

    messages = yield from json_value(source.text())
    yield from converted(messages, convert)

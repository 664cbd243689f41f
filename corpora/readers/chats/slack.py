"""A Slack workspace export: a folder per channel and a file per day."""

import re
from collections import ChainMap
from functools import lru_cache
from typing import Any

from wordshell.corpora.readers.chats.exports import export_value
from wordshell.corpora.readers.json_values import converted, side_file_value
from wordshell.corpora.readers.message_text import Markup, own_words, with_address
from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped, filled, shaped
from wordshell.corpora.readers.source import Source

NAME = "slack-export"
_BY_PEOPLE = (None, "thread_broadcast", "reply_broadcast", "me_message", "file_share")
_MARKUP = Markup.MARKDOWN | Markup.QUOTES | Markup.EMOJI_CODES
_REFERENCE = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
# Until 2018 a shared file's text was "<who> uploaded a file: <link>", and then any comment.
_UPLOAD = re.compile(r"\A<@[^<>]+> [^<>:]+: ?<[^<>]+>(?: and commented: )?")


def recognise(source: Source) -> bool:
    marks = (r'"ts"\s*:\s*"\d+\.\d+"', r'"type"\s*:\s*"message"')
    return source.head.lstrip().startswith("[") and all(re.search(mark, source.head) for mark in marks)


def _name(user: dict[str, Any]) -> str | None:
    return (user.get("profile") or {}).get("real_name") or user.get("real_name") or user.get("name")


@lru_cache(maxsize=8)
def _by_id(file: Source) -> dict[str, dict[str, Any]]:
    listed = side_file_value(file.text())
    entries = listed if isinstance(listed, list) else []
    return {str(entry["id"]): entry for entry in entries if isinstance(entry, dict) and "id" in entry}


def _listed(source: Source, *names: str) -> ChainMap[str, dict[str, Any]]:
    """Users or channels, by id. An Enterprise Grid export lists some above its workspaces' folders."""
    files = (source.neighbours.get(folder / name) for folder in source.path.parents for name in names)
    return ChainMap(*(_by_id(file) for file in files if file))


def read(source: Source) -> Records:
    users = _listed(source, "users.json", "org_users.json")
    channels = _listed(source, "channels.json", "groups.json")
    yield ChatName(source.path.parent.name or source.path.stem)

    def resolved(markup: re.Match[str]) -> str:
        sigil, target, label = markup.groups()
        if sigil == "@":
            return f"@{handle}" if (handle := users.get(target, {}).get("name") or label) else ""
        if sigil == "#":
            return f"#{name}" if (name := label or channels.get(target, {}).get("name")) else ""
        if sigil == "!":
            return label or (f"@{target}" if target.isalpha() else "")
        return with_address(label, target) if label else target

    def convert(message: dict[str, Any]) -> Record | Skipped:
        text = message.get("text") or ""
        if message.get("subtype") == "file_share":
            text = _UPLOAD.sub("", text)
        text = own_words(_REFERENCE.sub(resolved, text), _MARKUP)
        user = users.get(message.get("user", ""), {})
        if message.get("bot_id") or user.get("is_bot") or message.get("user") == "USLACKBOT":
            return Skipped("bot", text)
        if message.get("subtype") not in _BY_PEOPLE:
            return Skipped("notice", text)
        return Record(
            text,
            message["ts"],
            _name(user or message.get("user_profile", {})) or message.get("user"),
            filled(id=message["ts"]),
        )

    messages = yield from export_value(source.text())
    yield from converted(shaped(messages, list, "a list of messages"), convert)

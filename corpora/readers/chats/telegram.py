"""Telegram Desktop's `result.json`, of one chat or of a whole account."""

import re
from typing import Any

from wordshell.corpora.readers.json_values import converted, json_value
from wordshell.corpora.readers.records import Record, Records, Skipped
from wordshell.corpora.readers.source import Source

NAME = "telegram-json"
_TELEGRAM_ITSELF = "user777000"
_MARKS = re.compile(
    r'"(?:date_unixtime|from_id|actor_id|personal_information|left_chats|frequent_contacts)"\s*:'
    r'|"type"\s*:\s*"(?:personal_chat|saved_messages|bot_chat|(?:private|public)_(?:group|supergroup'
    r'|channel))"'
)


def recognise(source: Source) -> bool:
    return (
        bool(
            re.match(r'\s*\{\s*"(?:name|type|about|id|messages|chats|personal_information)"', source.head)
            and _MARKS.search(source.head)
        )
        and "\n{" not in source.head.strip()
    )


class _Chat:
    def __init__(self, chat: dict[str, Any]) -> None:
        kind = chat.get("type")
        self.columns = {
            "chat": "Saved messages" if kind == "saved_messages" else chat.get("name") or "Deleted account"
        }
        self.bot = f"user{chat.get('id')}" if kind == "bot_chat" else ""

    def message(self, message: dict[str, Any]) -> Record | Skipped:
        text = message.get("text") or ""
        if isinstance(text, list):
            text = "".join(part if isinstance(part, str) else part["text"] for part in text)
        if message.get("type") != "message":
            return Skipped("notice", str(message.get("action", "")))
        if "forwarded_from" in message:
            return Skipped("forwarded message", str(text))
        if message.get("from_id") in (self.bot, _TELEGRAM_ITSELF):
            return Skipped("bot")  # with no example, which could be a login code
        return Record(
            text, message.get("date_unixtime") or message.get("date"), message.get("from"), self.columns
        )


def read(source: Source) -> Records:
    export = yield from json_value(source.text())
    listed = [chat for key in ("chats", "left_chats") for chat in export.get(key, {}).get("list", [])]
    for chat in [export, *listed]:
        yield from converted(chat.get("messages", []), _Chat(chat).message)

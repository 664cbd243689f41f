"""Telegram Desktop's `result.json`, of one chat or of a whole account."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from wordshell.corpora.readers.chats.exports import export_value
from wordshell.corpora.readers.json_values import converted
from wordshell.corpora.readers.message_text import Markup, own_words
from wordshell.corpora.readers.records import Record, Records, Skipped, filled, shaped
from wordshell.corpora.readers.source import Source

NAME = "telegram-json"
_LOGIN_CODE_SENDERS = ("user777000", "user489000")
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


def _part_text(part: str | dict[str, str]) -> str:
    if isinstance(part, str):
        return part
    return "" if part.get("type") == "blockquote" else part["text"]


class _Namesakes:
    """Tells apart those who have one name and different ids. The oldest id keeps the plain name."""

    def __init__(self, named: Iterable[tuple[Any, Any]]) -> None:
        ids = defaultdict(set)
        for name, id in named:
            if isinstance(name, str) and id is not None:
                ids[name.casefold()].add(str(id))
        self._numbers = {
            (name, id): number
            for name, own in ids.items()
            for number, id in enumerate(sorted(own, key=lambda id: (len(id), id))[1:], 2)
        }

    def name(self, name: Any, id: Any) -> Any:
        number = self._numbers.get((name.casefold(), str(id))) if isinstance(name, str) else None
        return f"{name} ({number})" if number else name


def _chat_name(chat: dict[str, Any]) -> Any:
    return "Saved messages" if chat.get("type") == "saved_messages" else chat.get("name") or "Deleted account"


class _Chat:
    def __init__(self, chat: dict[str, Any], chats: _Namesakes, people: _Namesakes) -> None:
        kind = chat.get("type")
        self.name, self.people = chats.name(_chat_name(chat), chat.get("id")), people
        self.is_codes = kind == "verification_codes"
        self.bots = (*_LOGIN_CODE_SENDERS, f"user{chat.get('id')}" if kind == "bot_chat" else "")

    def message(self, message: dict[str, Any]) -> Record | Skipped:
        if message.get("type") != "message":
            return Skipped("notice", str(message.get("action", "")))
        if self.is_codes or "via_bot" in message or message.get("from_id") in self.bots:
            return Skipped("bot")  # with no example, which could be a login code
        if "forwarded_from" in message:
            return Skipped("forwarded message")
        text = message.get("text") or ""
        parts = text if isinstance(text, list) else [text]
        # An address behind other words is never shown in the chat, so it is no part of the text.
        addresses = [part["href"] for part in parts if isinstance(part, dict) and "href" in part]
        return Record(
            own_words("".join(map(_part_text, parts)), Markup.QUOTES),
            message.get("date_unixtime") or message.get("date"),
            self.people.name(message.get("from"), message.get("from_id")),
            filled(chat=self.name, id=message.get("id"), url=" ".join(addresses)),
        )


def read(source: Source) -> Records:
    export = shaped((yield from export_value(source.text())), dict, "a chat")
    chats = [export]
    for key in ("chats", "left_chats"):
        chats += shaped(
            shaped(export.get(key, {}), dict, "a list of chats").get("list", []), list, "a list of chats"
        )
    whole = [chat for chat in chats if isinstance(chat, dict) and isinstance(chat.get("messages", []), list)]
    yield from [Skipped("damaged record")] * (len(chats) - len(whole))
    whole = [chat for chat in whole if chat.get("messages")]
    names = _Namesakes((_chat_name(chat), chat.get("id")) for chat in whole)
    messages = (message for chat in whole for message in chat["messages"] if isinstance(message, dict))
    people = _Namesakes((message.get("from"), message.get("from_id")) for message in messages)
    for chat in whole:
        yield from converted(chat["messages"], _Chat(chat, names, people).message)

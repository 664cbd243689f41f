"""Messenger and Instagram JSON, and Messenger's separate export of encrypted chats."""

import json
import re
from collections.abc import Container, Iterable
from functools import lru_cache, partial
from typing import Any

from rapidfuzz import fuzz

from wordshell.corpora.readers.json_values import converted, json_value
from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped
from wordshell.corpora.readers.source import Source

NAME = "messenger-json"
EDITED = " (edited)"
_SOMEONE = r"(?:You|[^\sa-z]\S*(?: [^\sa-z]\S*){0,3}|[a-z]+[\d_.][\w.]*)"
_NOTICE = re.compile(
    rf"(?:{_SOMEONE} )?(?:[Rr]eacted [^\sa-z]+ to (?:your|a) message ?|[Ll]iked a message)"
    r"|You are now connected on Messenger\.?|Say hi to your new Facebook friend, .+"
    r"|This poll is no longer available\."
    rf"|(?!I ){_SOMEONE} (?:sent (?:an attachment|a (?:photo|video|sticker|GIF|link|voice message"
    r"|live location)|\d+ photos)"
    r"|(?:left|joined) the (?:group|call|video chat)|(?:added|removed) .+ (?:to|from) the group"
    r"|shared a (?:story|post)"
    r"|(?:created|named) the group.*|changed the (?:group photo|theme|chat theme).*|set (?:the|your|his"
    r"|her|their own) nickname.*"
    r"|created a poll: .+|voted for \".+\" in the poll.*|started an? (?:video chat|audio call|call)"
    r"|unsent a message"
    r"|missed (?:a|your) (?:call|video chat).*)\."
)


_TRANSLATED_NOTICE = re.compile(
    rf"(?:{_SOMEONE} )?(?:[Rr]eaccionó con \S+ a (?:tu|un) mensaje|[Ll]e gustó un mensaje"
    r"|[Rr]eagiu com \S+ à sua mensagem|[Aa] réagi (?:avec |par )?\S+ à votre message)\.? ?"
    r"|Ahora están conectados en Messenger\.?|(?:Enviaste|Vous avez envoyé) (?:un archivo adjunto"
    r"|une pièce jointe)\."
    rf"|{_SOMEONE} (?:envió un archivo adjunto|ha enviado un archivo adjunto|cambió el nombre del grupo a .+"
    r"|salió del grupo|enviou um anexo|a envoyé une pièce jointe|hat einen Anhang gesendet)\."
)
_EVERYDAY = re.compile(r" (?:sent a (?:photo|video|link)|(?:left|joined|missed|started) (?:the|an?|your) )")


def _repaired(text: str) -> str:
    """Each byte of the UTF-8 is escaped as a character of its own."""
    try:
        return text if text.isascii() else text.encode("latin-1").decode()
    except UnicodeError:
        return text


_repaired_name = lru_cache(maxsize=4096)(_repaired)


def is_notice(text: str, people: Container[str]) -> bool:
    """`people` are its `first_names`. What anyone might type is a notice only if it is about them."""
    could_be = text.endswith((".", "message", "mensaje", "mensagem", "Messenger", " "))
    if not (could_be and (_NOTICE.fullmatch(text) or _TRANSLATED_NOTICE.fullmatch(text))):
        return False
    return not _EVERYDAY.search(text) or text.partition(" ")[0] in people


def first_names(names: Iterable[str]) -> set[str]:
    return {"You", *(_repaired(name).partition(" ")[0] for name in names)}


def _message(people: set[str], message: dict[str, Any]) -> Record | Skipped:
    text = _repaired(message.get("content") or message.get("text") or "")
    if message.get("is_unsent") or message.get("isUnsent"):
        return Skipped("unsent message")
    kind = message.get("type")
    if (
        kind in ("Call", "Subscribe", "Unsubscribe", "placeholder")
        or "call_duration" in message
        or is_notice(text, people)
    ):
        return Skipped("notice", text)
    author = message.get("sender_name") or message.get("senderName")
    return Record(
        text, message.get("timestamp_ms") or message.get("timestamp"), author and _repaired_name(author)
    )


def recognise(source: Source) -> bool:
    marks = ('"sender_name"', '"senderName"', '"thread_path"', '"threadName"')
    return (
        source.head.lstrip().startswith("{")
        and '"messages"' in source.head
        and any(m in source.head for m in marks)
    )


def read(source: Source) -> Records:
    thread = yield from json_value(source.text())
    title = thread.get("threadName") or thread.get("title")
    yield ChatName(_repaired(str(title or source.path.parent.name or source.path.stem)))
    names = re.findall(r'"(?:name|sender_name|senderName)"\s*:\s*("(?:[^"\\]|\\.)*")', source.head)
    people = first_names(json.loads(name, strict=False) for name in set(names))
    records = list(converted(thread["messages"], partial(_message, people)))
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

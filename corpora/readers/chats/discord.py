"""Discord's data package, and DiscordChatExporter's JSON and CSV."""

import re
from collections.abc import Iterator
from typing import Any

from wordshell.corpora.readers.chats.exports import export_value
from wordshell.corpora.readers.json_values import converted, side_file_value
from wordshell.corpora.readers.message_text import Markup, own_words
from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped, filled, shaped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.delimited import quoted_rows

NAME = "discord"
_LAYOUTS = re.compile(
    r'\s*(?:ID,Timestamp,Contents,|AuthorID,Author,Date,Content,|\[\s*\{\s*"ID"\s*:[^{}]*"Contents"'
    r'|\{\s*"(?:guild|channel)"\s*:\s*\{(?s:.*)"messages"\s*:)'
)
# The exporter's CSV has no column for the kind of message.
_NOTICE = re.compile(
    r"(?:Joined the server|Pinned a message|Started a (?:call.*|thread)|(?:Added|Removed) .+ (?:to"
    r"|from) the group"
    r"|(?:Added|Removed) a recipient|Left the group|Changed the channel (?:name|icon))\."
    r"|Changed the channel name: .*"
)
_MARKUP = Markup.MARKDOWN | Markup.QUOTES | Markup.EMOJI_CODES
_ID = re.compile(r"<(?:@[!&]?|#|t:)\d+(?::\w)?>|<a?(:\w+:)\d+>|<(https?://[^\s<>]+)>")


def recognise(source: Source) -> bool:
    return bool(_LAYOUTS.match(source.head))


def _plain(text: str) -> str:
    """Without the ids that stand for people and channels. A custom emoji keeps its name."""
    if "<" in text:
        text = _ID.sub(lambda match: match[1] or match[2] or "", text)
    if ">>> " in text and "```" not in text:  # It quotes all the rest of the message.
        text = f"\n{text}".partition("\n>>> ")[0]
    return own_words(text, _MARKUP)


def _owner(source: Source) -> str | None:
    """The package's own user.json lies in a folder, of translated name, beside that of the messages."""
    root = source.path.parent.parent.parent
    files = (
        file
        for path, file in source.neighbours.items()
        if path.name == "user.json" and path.parent.parent == root
    )
    return next(
        (found[1] for file in files if (found := re.search(r'"username"\s*:\s*"([^"]+)"', file.head))), None
    )


def _chat_name(source: Source, export: Any) -> str:
    if isinstance(export, dict) and isinstance(export.get("channel"), dict):
        return str(export["channel"].get("name") or source.path.stem)
    folder = source.path.parent
    index = source.neighbours.get(folder.parent / "index.json")
    if index and isinstance(names := side_file_value(index.text()), dict):
        return str(names.get(folder.name.lstrip("c")) or folder.name)
    return (source.path.stem == "messages" and folder.name) or source.path.stem


def _table(source: Source) -> Iterator[dict[str, Any]]:
    rows = filter(None, quoted_rows(source.lines(), ","))
    header = next(rows, [])
    return (dict(zip(header, row, strict=False)) for row in rows)


def read(source: Source) -> Records:
    owner = _owner(source)
    is_json = source.head.lstrip()[:1] in "[{"
    export = (yield from export_value(source.text())) if is_json else _table(source)
    yield ChatName(_chat_name(source, export))

    def convert(message: dict[str, Any]) -> Record | Skipped:
        if "Timestamp" in message:
            return Record(
                _plain(message["Contents"] or ""),
                re.sub(r"(?:Z|\+00:00)?$", "Z", message["Timestamp"], count=1),
                owner,
                filled(id=message.get("ID")),
            )
        if "Content" in message:
            text = _plain(message["Content"])
            return (
                Skipped("notice", text)
                if _NOTICE.fullmatch(text)
                else Record(text, message["Date"], message["Author"])
            )
        text = _plain(message["content"])
        author = message["author"]
        if author.get("isBot") or message["type"] not in ("Default", "Reply"):
            return Skipped("bot" if author.get("isBot") else "notice", text)
        return Record(text, message["timestamp"], author["name"], filled(id=message.get("id")))

    if is_json:
        export = shaped(
            export.get("messages") if isinstance(export, dict) else export, list, "a list of messages"
        )
    yield from converted(export, convert)

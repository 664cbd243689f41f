"""Discord's data package, and DiscordChatExporter's JSON and CSV."""

import re
from collections.abc import Iterator
from typing import Any

from wordshell.corpora.readers.json_values import converted, json_value, side_file_value
from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped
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
    r"|Left the group|Changed the channel (?:name.*|icon))\."
)


def recognise(source: Source) -> bool:
    return bool(_LAYOUTS.match(source.head))


def _plain(text: str) -> str:
    """Without the ids that stand for people and channels. A custom emoji keeps its name."""
    return re.sub(r"<(?:@[!&]?|#|t:)\d+(?::\w)?>|<a?(:\w+:)\d+>", lambda match: match[1] or "", text)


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
    if isinstance(export, dict) and "channel" in export:
        return str(export["channel"].get("name") or source.path.stem)
    folder = source.path.parent
    if index := source.neighbours.get(folder.parent / "index.json"):
        return str(side_file_value(index.text()).get(folder.name.lstrip("c")) or folder.name)
    return (source.path.stem == "messages" and folder.name) or source.path.stem


def _table(source: Source) -> Iterator[dict[str, Any]]:
    rows = filter(None, quoted_rows(source.lines(), ","))
    header = next(rows)
    return (dict(zip(header, row, strict=False)) for row in rows)


def read(source: Source) -> Records:
    owner = _owner(source)
    is_json = source.head.lstrip()[:1] in "[{"
    export = (yield from json_value(source.text())) if is_json else _table(source)
    yield ChatName(_chat_name(source, export))

    def convert(message: dict[str, Any]) -> Record | Skipped:
        if "Timestamp" in message:
            return Record(
                _plain(message["Contents"] or ""),
                re.sub(r"(?:Z|\+00:00)?$", "Z", message["Timestamp"], count=1),
                owner,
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
        return Record(text, message["timestamp"], author["name"])

    yield from converted(export["messages"] if isinstance(export, dict) else export, convert)

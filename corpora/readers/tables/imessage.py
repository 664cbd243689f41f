"""Apple's Messages database: chat.db on a Mac, sms.db in an iPhone's backup."""

import sqlite3
from contextlib import closing
from pathlib import Path

from wordshell.corpora.limits import MAX_WHOLE_FILE_BYTES
from wordshell.corpora.readers.records import OWNER, Caution, Record, Records, Skipped, Unreadable
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.cells import from_apple_epoch

NAME = "imessage"
DECODES_ITSELF = True
_ATTACHMENT = "\ufffc"
_MESSAGES = """
    SELECT message.*, handle.id AS address, (
        SELECT coalesce(nullif(chat.display_name, ''), chat.chat_identifier)
        FROM chat_message_join JOIN chat ON chat.ROWID = chat_id WHERE message_id = message.ROWID
    ) AS chat_name
    FROM message LEFT JOIN handle ON handle.ROWID = message.handle_id ORDER BY message.date
"""
_TABLES = {"message", "handle", "chat", "chat_message_join"}


def recognise(source: Source) -> bool:
    return source.first_bytes.startswith(b"SQLite format 3\0")


def _archived_text(body: bytes) -> str:
    """The string in an archived NSAttributedString: its class, five bytes, its length, then UTF-8."""
    rest = body.partition(b"NSString")[2][5:]
    # A length is one byte, or 0x81 and two more, or 0x82 and four more.
    width = {b"\x81": 2, b"\x82": 4}.get(rest[:1], 0)
    length = int.from_bytes(rest[1 : 1 + width] if width else rest[:1], "little")
    return rest[1 + width : 1 + width + length].decode(errors="replace")


def _record(row: sqlite3.Row) -> Record | Skipped:
    message = dict(row)
    if message.get("associated_message_type"):
        return Skipped("reaction")
    if message.get("item_type"):
        return Skipped("notice")
    text = message.get("text") or _archived_text(message.get("attributedBody") or b"")
    columns = {"chat": message["chat_name"], "service": message.get("service"), "id": message.get("guid")}
    return Record(
        text.replace(_ATTACHMENT, " "),
        from_apple_epoch(str(message["date"])) or None,
        OWNER if message["is_from_me"] else message["address"],
        {name: value for name, value in columns.items() if value},
    )


def _has_unmerged_log(source: Source) -> bool:
    with source.open_raw() as raw:
        log = Path(f"{getattr(raw, 'name', source.path)}-wal")
    return log.is_file() and log.stat().st_size > 0


def read(source: Source) -> Records:
    if source.size > MAX_WHOLE_FILE_BYTES:
        raise Unreadable("a database too large to read", "export its messages as CSV")
    # A copy in memory leaves the user's database untouched, and serves for one in an archive too.
    content = bytearray().join(source.byte_blocks())
    content[18:20] = b"\1\1"  # SQLite opens nothing in memory that is marked as having a write-ahead log.
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        try:
            database.deserialize(content)
            tables = {
                row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            }
            if not tables >= _TABLES:
                raise Unreadable("a database, but not Apple's Messages", "export its table of text as CSV")
            yield from map(_record, database.execute(_MESSAGES))
        except sqlite3.Error as error:
            raise ValueError(error) from error
    if _has_unmerged_log(source):
        yield Caution("its newest messages may still be in the -wal file. Quit Messages and load it again")

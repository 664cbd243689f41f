"""Mail, in mbox files or one to a file: what each person wrote, without quotes, signatures or attachments."""

import email
import re
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime

from wordshell.corpora.limits import check_record_size
from wordshell.corpora.readers.mail.bodies import body_of
from wordshell.corpora.readers.mail.headers import decoded, sender, why_unwanted, written_subject
from wordshell.corpora.readers.mail.replies import without_others_words
from wordshell.corpora.readers.records import Record, Records, Skipped, filled
from wordshell.corpora.readers.source import Source

NAME = "mbox"
DECODES_ITSELF = True
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
# Not every writer escapes a body line that starts with "From ", so the time and a header must follow.
# Thunderbird may write nothing after it.
_SEPARATOR = re.compile(rb"\nFrom (?=(?:\S+ [^\n]*\d\d:\d\d[^\n]*|-? ?\r?)\n[\w-]+:)")
_HEADER_BLOCK = re.compile(rb"(?:[\w.-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)+")
# Chat logs and notes have "From:", "Date:" and "Received:" lines too, but none of these, and name no server.
_MAIL_HEADER = re.compile(
    rb"(?im)^(?:(?:message-id|mime-version|return-path|content-type):|received:\s*(?:from|by|\())"
)


def _opening(source: Source) -> bytes:
    return source.first_bytes.removeprefix(_BYTE_ORDER_MARK).lstrip()


def _is_mailbox(source: Source) -> bool:
    return bool(_SEPARATOR.match(b"\n" + _opening(source)))


def recognise(source: Source) -> bool:
    if headers := _HEADER_BLOCK.match(_opening(source)):
        has_sender = re.search(rb"(?im)^from:", headers[0])
        is_saved_page = source.suffix in (".mht", ".mhtml")
        return bool(
            has_sender and not is_saved_page and (source.suffix == ".eml" or _MAIL_HEADER.search(headers[0]))
        )
    return _is_mailbox(source)


def _raw_messages(source: Source) -> Iterator[tuple[bytes, bytes]]:
    """Each message's envelope line, if it has one, and the rest of it."""
    is_mailbox, pending = _is_mailbox(source), b""
    for block in source.byte_blocks(16 << 20):
        pending += block if pending else b"\n" + block.removeprefix(_BYTE_ORDER_MARK).lstrip()
        if is_mailbox:
            *whole, pending = _SEPARATOR.split(pending)
            yield from (raw.partition(b"\n")[::2] for raw in whole if raw)
        check_record_size(len(pending), "a message")
    yield pending.partition(b"\n")[::2]


def _message(envelope: bytes, raw: bytes) -> Record | Skipped:
    # The modern policy parses every header it touches, at ten times the cost.
    message = email.message_from_bytes(raw)
    headers = {name.lower(): value for name, value in message.raw_items()}
    subject = decoded(headers.get("subject", ""))
    if reason := why_unwanted(headers):
        return Skipped(reason)  # with no example, which could be a login code
    date = envelope.decode("ascii", "replace").partition(" ")[2].strip()
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(headers.get("date", "")).isoformat()
    body = body_of(message)
    text = without_others_words(body)
    is_subject_alone = not (body.strip() or message.is_multipart())
    if text or is_subject_alone:
        text = f"{written_subject(subject, headers)}\n{text}"
    columns = filled(subject=subject, id=headers.get("message-id", "").strip("<> \t\r\n"))
    return Record(text, date or None, sender(headers.get("from", "")), columns)


def read(source: Source) -> Records:
    for envelope, raw in _raw_messages(source):
        try:
            yield _message(envelope, raw)
        except (ValueError, RecursionError):
            yield Skipped("damaged record", raw[:100].decode("ascii", "replace"))

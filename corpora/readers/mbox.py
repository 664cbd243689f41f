"""Mail in mbox files: what each sender wrote, without quoted replies, signatures or attachments."""

import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import EmailMessage
from email.utils import parseaddr, parsedate_to_datetime

import chardet

from wordshell.corpora.errors import UserError
from wordshell.corpora.readers.base import MAX_RECORD_BYTES, Record, Records, Skipped, Source
from wordshell.corpora.readers.markup import parse, text_of

NAME = "mbox"
# Not every writer escapes a body line that starts with "From ", so the time and a header must follow.
_SEPARATOR = re.compile(rb"(?:^|\n)From (?=\S+ [^\n]*\d\d:\d\d[^\n]*\n[\w-]+:)")
_QUOTED = re.compile(r"(?m)(?:^(?:On|El|Le|Am) [^\n]*\d[^\n]*\n)?^[^\n>]*:[ \t]*\n+(?=>)|^>[^\n]*\n?")
_TAIL = re.compile(
    r"(?ms)^(?:-- $|-{2,} ?(?:Original|Forwarded) [Mm]essage|_{10,}\n+From: |From: [^\n]+\nSent: ).*"
)


def recognise(source: Source) -> bool:
    return bool(_SEPARATOR.match(source.first_bytes.removeprefix(b"\xef\xbb\xbf")))


def _raw_messages(source: Source) -> Iterator[bytes]:
    pending = b""
    for block in source.byte_blocks(16 << 20):
        *whole, pending = _SEPARATOR.split((pending + block).removeprefix(b"\xef\xbb\xbf"))
        yield from filter(None, whole)
        if len(pending) > MAX_RECORD_BYTES:
            raise UserError(f"a message is larger than the limit of {MAX_RECORD_BYTES >> 20} MB.")
    yield pending


def _body(message: EmailMessage) -> str:
    part = message.get_body(("plain", "html"))
    content = part.get_payload(decode=True) if part is not None else None
    if part is None or not isinstance(content, bytes):
        return ""
    try:
        text = content.decode(part.get_content_charset() or "")
    except (LookupError, ValueError):
        text = content.decode(chardet.detect(content)["encoding"] or "utf-8", "replace")
    if part.get_content_subtype() == "html":
        page = parse(text)
        for unwanted in reversed(page.css("blockquote, .gmail_quote, .gmail_signature, style, script")):
            unwanted.decompose()
        return _TAIL.sub("", text_of(page.body))
    own = _QUOTED.sub("", _TAIL.sub("", re.sub(r"(?m)^>From ", "From ", text.replace("\r\n", "\n"))))
    return re.sub(r"(?<=[^\n]{50})\n(?=\S)", " ", own)  # Mail is wrapped at about 72 columns.


def _message(raw: bytes) -> Record:
    envelope, _, rest = raw.partition(b"\n")
    message = email.message_from_bytes(rest, policy=email.policy.default)
    name, address = parseaddr(str(message.get("From", "")))
    date = envelope.decode("ascii", "replace").partition(" ")[2].strip()
    with suppress(ValueError, TypeError):
        date = parsedate_to_datetime(dict(message.raw_items()).get("Date", "")).isoformat()
    return Record(_body(message), date, name or address)


def read(source: Source) -> Records:
    for raw in _raw_messages(source):
        try:
            yield _message(raw)
        except (ValueError, LookupError, AttributeError, TypeError):
            yield Skipped("damaged record", raw[:100].decode("ascii", "replace"))

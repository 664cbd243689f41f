"""Mail in mbox files: what each sender wrote, without quoted replies, signatures or attachments."""

import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from functools import lru_cache

import chardet

from wordshell.corpora.limits import check_record_size
from wordshell.corpora.readers.markup import parse, text_of
from wordshell.corpora.readers.records import Record, Records, Skipped
from wordshell.corpora.readers.source import Source

NAME = "mbox"
# Not every writer escapes a body line that starts with "From ", so the time and a header must follow.
_SEPARATOR = re.compile(rb"(?:^|\n)From (?=\S+ [^\n]*\d\d:\d\d[^\n]*\n[\w-]+:)")
_QUOTED = re.compile(r"(?m)(?:^(?:On|El|Le|Am) [^\n]*\d[^\n]*\n)?^[^\n>]*:[ \t]*\n+(?=>)|^>[^\n]*\n?")
# Where the sender's own words end, in English, Spanish, Portuguese, French and German.
_TAIL = re.compile(
    r"(?ms)^(?:-- $|_{10,}\n+(?:From|De|Von) ?: "
    r"|-{2,} ?(?i:(?:original|forwarded) message|mensaje (?:original|reenviado)|mensagem (?:original"
    r"|encaminhada)"
    r"|message (?:d'origine|transféré)|(?:ursprüngliche|weitergeleitete) nachricht)"
    r"|(?:From|De|Von) ?: [^\n]+\n(?:Sent|Date|Enviad[oa](?: el| em)?|Fecha|Envoyé|Gesendet) ?: "
    r"|(?:Begin forwarded message|Inicio del mensaje reenviado):"
    r"|(?:Sent from my|Enviado desde mi|Enviado do meu|Envoyé de mon) (?:iP\w+|Galaxy|Samsung"
    r"|Android)[^\n]{0,30}$).*"
)


def recognise(source: Source) -> bool:
    return bool(_SEPARATOR.match(source.first_bytes.removeprefix(b"\xef\xbb\xbf")))


def _raw_messages(source: Source) -> Iterator[bytes]:
    pending = b""
    for block in source.byte_blocks(16 << 20):
        *whole, pending = _SEPARATOR.split((pending + block).removeprefix(b"\xef\xbb\xbf"))
        yield from filter(None, whole)
        check_record_size(len(pending), "a message")
    yield pending


def _own_parts(message: Message) -> Iterator[Message]:
    if message.get_content_maintype() == "multipart" and isinstance(parts := message.get_payload(), list):
        yield from (own for part in parts if isinstance(part, Message) for own in _own_parts(part))
    elif message.get_content_disposition() != "attachment":
        yield message


def _body(message: Message) -> str:
    by_type = {part.get_content_type(): part for part in reversed(list(_own_parts(message)))}
    part = by_type.get("text/plain", by_type.get("text/html"))
    content = part.get_payload(decode=True) if part is not None else None
    if part is None or not isinstance(content, bytes):
        return ""
    try:
        text = content.decode(part.get_content_charset() or "")
    except (LookupError, ValueError):  # The mail declares no charset, or a wrong one.
        text = content.decode(chardet.detect(content)["encoding"] or "ascii", "replace")
    if part.get_content_subtype() == "html":
        page = parse(text)
        for unwanted in reversed(page.css("blockquote, .gmail_quote, .gmail_signature, style, script")):
            unwanted.decompose()
        return _TAIL.sub("", text_of(page.body))
    own = _QUOTED.sub("", _TAIL.sub("", re.sub(r"(?m)^>From ", "From ", text.replace("\r\n", "\n"))))
    return re.sub(r"(?<=[^\n]{50})\n(?=\S)", " ", own)  # Mail is wrapped at about 72 columns.


@lru_cache(maxsize=4096)
def _sender(header: str) -> str:
    name, address = parseaddr(str(email.policy.default.header_fetch_parse("From", header)))
    return name or address


def _message(raw: bytes) -> Record:
    envelope, _, rest = raw.partition(b"\n")
    # The modern policy parses every header it touches, at ten times the cost, so it is used for one alone.
    message = email.message_from_bytes(rest)
    headers = {name.lower(): value for name, value in message.raw_items()}
    date = envelope.decode("ascii", "replace").partition(" ")[2].strip()
    with suppress(ValueError, TypeError):
        date = parsedate_to_datetime(headers.get("date", "")).isoformat()
    return Record(_body(message), date, _sender(headers.get("from", "")))


def read(source: Source) -> Records:
    for raw in _raw_messages(source):
        try:
            yield _message(raw)
        except (ValueError, LookupError, AttributeError, TypeError):
            yield Skipped("damaged record", raw[:100].decode("ascii", "replace"))

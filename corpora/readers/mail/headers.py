"""What a mail's headers say: who sent it, about what, and whether a person did at all."""

import email.policy
import re
from collections.abc import Mapping
from email.utils import parseaddr
from functools import lru_cache

Headers = Mapping[str, str]  # by lower-case name

# Gmail translates its labels.
_SPAM = re.compile(r"(?i)(?:^|,)\s*(?:spam|junk|спам|迷惑メール|垃圾邮件)\s*(?:,|$)")
_DRAFT = re.compile(
    r"(?i)(?:^|,)\s*(?:drafts?|borrador(?:es)?|brouillons?|entwurf|entwürfe|rascunhos?|bozz[ae]|concepten"
    r"|черновики|下書き|草稿)\s*(?:,|$)"
)
_MACHINE = re.compile(r"(?i)\b(?:mailer-daemon|postmaster|no[-_.]?reply|do[-_.]?not[-_.]?reply)[\w+-]*@")
_THUNDERBIRD_DELETED = re.compile(r"[\da-f]{3}[89a-f]")  # the flag 0x0008, until the folder is compacted
_LIST_TAG = re.compile(r"^\[[^\]]*\]\s*")
_REPLY_PREFIX = re.compile(
    r"(?i)(?:re|fwd?|aw|wg|sv|vs|rv|res|enc|tr|r|antw|odp|回复|转发)(?:\[\d+\])? ?[:：]"
)
_ARCHIVED_SENDER = re.compile(r"(\S+) at (\S+)(?= \(|$)")  # as Mailman's archives hide an address
_SURNAME_FIRST = re.compile(r"([^,]+), (?!(?i:inc|ltd|llc|jr|sr|ph\.?d|md|esq)\b)([^\s,]+(?: [^\s,]+)?)")


def decoded(header: str) -> str:
    if header.isascii() and "=?" not in header:
        return " ".join(header.split())
    return str(email.policy.default.header_fetch_parse("Subject", header))


@lru_cache(maxsize=4096)
def sender(header: str) -> str:
    """The name, or failing that the address. A name is decoded last, since it may hide a comma."""
    name, address = parseaddr(_ARCHIVED_SENDER.sub(r"\1@\2", header))
    if not address:  # It has an unquoted comma or the like.
        name = header.partition("<")[0]
    name = decoded(name).partition(" via ")[0].strip("'\" ")
    if surname_first := _SURNAME_FIRST.fullmatch(name):
        return f"{surname_first[2]} {surname_first[1]}"
    return name or decoded(address)


def written_subject(subject: str, headers: Headers) -> str:
    """The subject if this sender wrote it. A reply only repeats it."""
    subject = _LIST_TAG.sub("", subject)
    return "" if "in-reply-to" in headers or _REPLY_PREFIX.match(subject) else subject


def _is_discussion(headers: Headers) -> bool:
    """A list that its readers can write to (RFC 2369), or one from before that header."""
    if "list-post" in headers:
        return not headers["list-post"].upper().startswith("NO")
    is_from_a_list = headers.get("sender", "").startswith("owner-")
    return is_from_a_list or bool(headers.keys() & {"in-reply-to", "mailing-list", "x-mailing-list"})


def why_unwanted(headers: Headers) -> str | None:
    """Why this is no message from one person to others."""

    def value(name: str) -> str:
        return decoded(headers.get(name, "")).lower()

    if _SPAM.search(value("x-gmail-labels")) or value("x-spam-flag") == "yes":
        return "spam"
    if (
        _DRAFT.search(value("x-gmail-labels"))
        or "x-mozilla-draft-info" in headers
        or value("x-unsent") == "1"
    ):
        return "draft"
    if _THUNDERBIRD_DELETED.fullmatch(value("x-mozilla-status")):
        return "deleted mail"
    is_automatic = (
        value("auto-submitted") not in ("", "no")  # RFC 3834
        or value("content-type").startswith("multipart/report")
        or value("precedence") == "auto_reply"
        or headers.keys() & {"x-autoreply", "x-autorespond"}
    )
    if is_automatic:
        return "automatic mail"
    if _is_discussion(headers):
        return None
    if "list-unsubscribe" in headers or value("precedence") in ("bulk", "junk"):
        return "newsletter"
    return "automatic mail" if _MACHINE.search(headers.get("from", "")) else None

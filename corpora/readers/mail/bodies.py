"""A mail's text, out of its MIME parts."""

import re
from email.message import Message

import chardet

from wordshell.corpora.readers.markup import parse
from wordshell.corpora.readers.message_text import Markup, own_words

# How mail programs mark what the sender did not type.
_NOT_TYPED = (
    "blockquote, .gmail_quote, .gmail_attr, .gmail_signature, .moz-cite-prefix, .moz-signature, "
    ".moz-forward-container, .yahoo_quoted, .protonmail_quote, #Signature, style, script"
)
_OUTLOOK_REPLY = re.compile(r"""<div[^<>]* id=["']?(?:x_)?(?:divRplyFwdMsg|appendonsend)""")


def _decoded(part: Message) -> str:
    # With a space after its name, the standard library would leave base64 undecoded.
    if encoding := part.get("content-transfer-encoding"):
        part.replace_header("content-transfer-encoding", str(encoding).strip())
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes):
        return ""
    try:
        return content.decode(part.get_content_charset() or "utf-8")
    except (LookupError, ValueError):  # The mail declares a wrong charset.
        return content.decode(chardet.detect(content)["encoding"] or "ascii", "replace")


def _html_text(markup: str) -> str:
    page = parse(" ".join(_OUTLOOK_REPLY.split(markup)[0].split()))
    for unwanted in reversed(page.css(_NOT_TYPED)):
        # A bare mark is left, by which the line that introduces a quote is known.
        unwanted.replace_with("\n>\n" if unwanted.tag == "blockquote" else "")
    return own_words((page.body and page.body.html) or "", Markup.HTML)


def _plain_text(part: Message) -> str:
    text = re.sub(r"(?m)^>From ", "From ", _decoded(part).replace("\r\n", "\n"))
    if str(part.get_param("format")).lower() != "flowed":
        return text
    # RFC 3676: a line that ends in a space goes on, and with DelSp the space is no part of the text.
    space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?m)^(?!>|-- $)(.+) \n(?=[^>\n])", rf"\1{space}", text)


def body_of(part: Message) -> str:
    """All the parts in a row, but only one of alternatives: the plainest that says anything."""
    if part.get_content_disposition() == "attachment":
        return ""
    if part.get_content_maintype() == "multipart" and isinstance(parts := part.get_payload(), list):
        texts = (body_of(inner) for inner in parts if isinstance(inner, Message))
        if part.get_content_subtype() == "alternative":
            return next((text for text in texts if text.strip()), "")
        return "\n\n".join(filter(None, texts))
    if part.get_content_type() == "text/html":
        return _html_text(_decoded(part))
    return _plain_text(part) if part.get_content_type() == "text/plain" else ""

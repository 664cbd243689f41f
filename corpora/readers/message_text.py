"""What a person wrote, out of the markup that a service wraps it in.

A message is not a page: most of its `<`, `*` and `:` are typed for their own sake. So each pattern here
takes only what is plainly markup, where a parser would take all that could be.
"""

import html
import re
from collections.abc import Callable
from enum import Flag, auto
from functools import cache

from wordshell.corpora.readers.markup import unescape


class Markup(Flag):
    HTML = auto()
    MARKDOWN = auto()
    QUOTES = auto()  # lines that start with >, and in HTML a blockquote
    EMOJI_CODES = auto()  # such as :skull:


_BLOCKS = (
    "p|div|br|hr|li|ul|ol|dl|dt|dd|h[1-6]|pre|blockquote|table|thead|tbody|tr|td|th|section|article|header"
    "|footer|figure|figcaption|center|details|summary|html|head|body"
)
_INLINE = (
    "a|b|i|u|s|em|strong|span|font|code|tt|kbd|sub|sup|small|big|strike|del|ins|mark|abbr|cite|q|time|img|wbr"
    "|meta|link|iframe|video|audio|source|o:p"
)
# Every attribute needs a value, so that `a <b and c> d` holds no tag.
_ATTRIBUTES = (
    r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)|\s+(?:allowfullscreen|controls))*+\s*/?"""
)
# Someone who writes "put it in a <div>" closes nothing.
_SIGN_OF_HTML = re.compile(r"""(?i)</[a-z][\w:]*>|<(?:br|p|hr)\s*/?>|<[a-z]+ [\w:-]+=["']""")
_HIDDEN = re.compile(r"(?is)<(script|style)\b[^<>]*>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)")
_BLOCKQUOTE_TAG = re.compile(r"(?i)<(/?)blockquote\b[^<>]*>")
_ANCHOR = re.compile(r"""(?is)<a\s[^<>]*?href=["']?([^\s"'<>]+)[^<>]*>(.{0,2000}?)</a>""")
_BLOCK_TAG = re.compile(rf"(?i)</?(?:{_BLOCKS}){_ATTRIBUTES}>")
_INLINE_TAG = re.compile(rf"(?i)</?(?:{_INLINE}){_ATTRIBUTES}>")
_OTHER_ELEMENT = re.compile(rf"(?s)<([a-zA-Z][\w:-]*){_ATTRIBUTES}>([^<]*)</\1>")
_ENTITY = re.compile(r"&#?\w+;")

_CODE = re.compile(r"(```(?s:.*?)```|`[^`\n]+`)")
# Not a face such as >.< or >w<, a comparison such as >5, or Reddit's >!spoiler!<.
_QUOTED_LINE = re.compile(r"""(?m)^ {0,3}>+(?:[ \t]|$|(?![^\W\d_][<>])[^\W\d_]|["“‘'*\[@]).*\n?""")

_SIGN_OF_MARKDOWN = re.compile(r"[*_`~\\\]#|!]")
_LINK = re.compile(r"""(!?)\[([^\[\]\n]*)\]\(((?:[^\s()]|\([^\s()]*\))+)(?: "[^"\n]*")?\)""")
_ADDRESS = re.compile(r"(https?://[^\s*]+)")
_EMPHASIS = re.compile(
    r"(?<![\w\\*])(\*{1,3}|_{1,3}|~~|\|\|)(?=[\w\"'@#])([^\n]{1,500}?)(?<![\s\\])\1(?![\w*])"
)
_SPOILER = re.compile(r">!([^\n]{1,500}?)!<")
_HEADING = re.compile(r"(?m)^#{2,6} +|\A# +")
_ESCAPE = re.compile(r"(?<!¯)\\([*_~#\[\]>.-])")  # but for the arm of ¯\_(ツ)_/¯
_FENCE_LANGUAGE = re.compile(r"\A```[\w+-]*\n")

_EMOJI_CODES = re.compile(r":(?<![A-Za-z\d/]:)[\w+-]+:(?::[\w+-]+:)*(?![A-Za-z\d])")
_LIGHTEST_SKIN = 0x1F3FB


def with_address(label: str, address: str) -> str:
    """A link as text. Its address stays, once, unless it only leads to a profile, a tag or a local file."""
    if not address.startswith(("http://", "https://")) or label.startswith(("@", "#")):
        return label
    shown = label.strip().rstrip(".…")
    is_the_address = not shown or ("." in shown and shown in address)
    return address if is_the_address else f"{label} {address}"


def _outside(kept: re.Pattern[str], text: str, change: Callable[[str], str]) -> str:
    """`change` applied around the matches of `kept`, whose one group is the whole match."""
    pieces = kept.split(text)
    pieces[::2] = map(change, pieces[::2])
    return "".join(pieces)


def _without_blockquotes(text: str) -> str:
    own, depth, start = [], 0, 0
    for tag in _BLOCKQUOTE_TAG.finditer(text):
        if depth == 0:
            own.append(text[start : tag.start()])
        depth = max(depth + (-1 if tag[1] else 1), 0)
        start = tag.end()
    return "\n".join([*own, "" if depth else text[start:]])


def _anchor_text(anchor: re.Match[str]) -> str:
    return with_address(_INLINE_TAG.sub("", anchor[2]), anchor[1])


def _without_html(text: str, drop_quotes: bool) -> str:
    text = _HIDDEN.sub("", text)
    if drop_quotes:
        text = _without_blockquotes(text)
    text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", _ANCHOR.sub(_anchor_text, text)))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _OTHER_ELEMENT.sub(r"\2", text))
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def _without_quotes(text: str) -> str:
    if "```" in text:
        return _outside(
            re.compile(r"(?s)(```.*?```)"), text, lambda prose: _QUOTED_LINE.sub("", prose)
        ).strip()
    own, quotes = _QUOTED_LINE.subn("", text)
    return own.strip() if quotes else text


def _link_text(link: re.Match[str]) -> str:
    is_picture, label, address = link.groups()
    if is_picture:
        return ""
    # In `items[0](x)` there is no link.
    return with_address(label, address) if "/" in address or ":" in address or "." in address else link[0]


def _without_marks(prose: str) -> str:
    if "](" in prose:
        prose = _LINK.sub(_link_text, prose)
    if "#" in prose:
        prose = _HEADING.sub("", prose)
    if ">!" in prose:
        prose = _SPOILER.sub(r"\1", prose)
    if "*" in prose or "_" in prose or "~~" in prose or "||" in prose:
        prose = _outside(_ADDRESS, prose, lambda words: _EMPHASIS.sub(r"\2", words))
    return _ESCAPE.sub(r"\1", prose) if "\\" in prose else prose


def _without_markdown(text: str) -> str:
    if "`" not in text:
        return _without_marks(text)
    pieces = _CODE.split(text)
    pieces[::2] = map(_without_marks, pieces[::2])
    pieces[1::2] = (_FENCE_LANGUAGE.sub("", code).strip("`") for code in pieces[1::2])
    return "".join(pieces)


@cache
def _emoji_by_name() -> dict[str, str]:
    import emoji

    # Slack's own names, which the package lacks.
    named = {f"skin_tone_{tone + 2}": chr(_LIGHTEST_SKIN + tone) for tone in range(5)} | {
        "simple_smile": "🙂"
    }
    whole = {
        symbol: data
        for symbol, data in emoji.EMOJI_DATA.items()
        if data["status"] <= emoji.STATUS["fully_qualified"]
    }
    named |= {data["en"]: symbol for symbol, data in whole.items()}
    # Chat services use the aliases, so where a name is both, as :cat: is, the alias wins.
    named |= {alias: symbol for symbol, data in whole.items() for alias in data.get("alias", ())}
    return {name.strip(":").lower().replace("-", "_"): symbol for name, symbol in named.items()}


def _emoji(codes: re.Match[str]) -> str:
    """A code that names no standard emoji, such as a workspace's own, stays."""
    names = codes[0][1:-1].split("::")
    return "".join(_emoji_by_name().get(name.replace("-", "_"), f":{name}:") for name in names)


@cache
def _kinds(markup: Markup) -> tuple[bool, ...]:
    """Testing a flag takes longer than finding that a message has no markup."""
    return tuple(kind in markup for kind in Markup)


def own_words(text: str, markup: Markup) -> str:
    """`text` without these kinds of markup, and with entities such as `&amp;` undone.

    Text that has none of them comes back as it is.
    """
    has_html, has_markdown, has_quotes, has_emoji_codes = _kinds(markup)
    if has_html and "<" in text and _SIGN_OF_HTML.search(text):
        text = _without_html(text, has_quotes)
    elif "&" in text:
        text = unescape(text)
    if has_quotes and ">" in text:
        text = _without_quotes(text)
    if has_emoji_codes and ":" in text:
        text = _EMOJI_CODES.sub(_emoji, text)
    if has_markdown and _SIGN_OF_MARKDOWN.search(text):
        if "&#x200B;" in text:  # Reddit's editor writes an empty paragraph so, and its API escapes it again.
            text = text.replace("&#x200B;", "")
        text = _without_markdown(text)
    return text

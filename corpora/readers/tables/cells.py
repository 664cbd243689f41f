"""Cells that hold their text or their date in a wrapping."""

import json
import re
from collections.abc import Callable

from wordshell.corpora.readers.markup import unescape
from wordshell.corpora.readers.message_text import Markup, own_words

_TAG = re.compile(r"(?i)<(?:br\s*/?|p|/(?:p|div|span|a|b|i|em|strong|li|ul|h\d|blockquote|code|td))>")
_SEGMENTS = re.compile(r'\[?\{\s*"(?:text|takeoutSegments)"\s*:')
# A judgement: programmers' titles and chats mention a tag far more seldom, and scraped text far more often.
HTML_SHARE = 0.02
APPLE_EPOCH = 978_307_200  # 2001-01-01


def _from_segments(cell: str) -> str:
    """YouTube writes a comment as JSON objects, one for each run of text, link or mention."""
    try:
        segments = json.loads(cell if cell.startswith("[") else f"[{cell}]", strict=False)
        return "".join(
            run.get("text", "") for part in segments for run in part.get("takeoutSegments", [part])
        )
    except (ValueError, AttributeError, TypeError):
        return cell


def _from_html(cell: str) -> str:
    return own_words(cell, Markup.HTML)


def unwrapper(cells: list[str]) -> Callable[[str], str]:
    """What takes the words out of a column with these cells."""
    if 2 * sum(bool(_SEGMENTS.match(cell)) for cell in cells) > len(cells):
        return _from_segments
    is_html = sum(bool(_TAG.search(cell)) for cell in cells) > HTML_SHARE * len(cells)
    return _from_html if is_html else unescape


def from_apple_epoch(cell: str) -> str:
    """Seconds since 1970, from seconds or (since macOS 10.13) nanoseconds since 2001."""
    try:
        elapsed = float(cell)
    except ValueError:
        return cell
    return f"{APPLE_EPOCH + (elapsed / 1e9 if elapsed > 1e11 else elapsed):.0f}" if elapsed else ""

"""Saved web pages: the paragraphs of the main text, without menus and scripts."""

import re

from selectolax.lexbor import LexborHTMLParser

from wordshell.corpora.readers.documents.prose import paragraph_records
from wordshell.corpora.readers.markup import is_html
from wordshell.corpora.readers.records import Records, Unreadable
from wordshell.corpora.readers.source import Source

NAME = "html"
SUFFIXES = (".html", ".htm", ".xhtml")
_AROUND_THE_TEXT = (
    "script, style, noscript, template, svg, nav, aside, footer, button, select, rt, body > header, "
    "[hidden], [aria-hidden=true], [role=navigation], [role=banner], [role=contentinfo]"
)
_BLOCKS = "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, pre, blockquote, figcaption, section, article"
_TAKEOUT_INDEX = "archive_browser.html"  # Google's list of the files in an export
_BREAK = "\u2029"  # Unicode's own separator of paragraphs
# Chats that would pass for prose, with their names and times as words. The reason carries the advice,
# because the report of an archive gives only reasons.
_CHATS = {
    r'class="message (?:default|service)\b': "Telegram's HTML export; export it as JSON",
    r'class="chatlog__': "DiscordChatExporter's HTML; export it as JSON",
    r'class="(?:sent|received)\b[^>]*>\s*<p>\s*<span class="timestamp"': "iMessage as HTML; export it as txt",
    r'class="[^"]*\b(?:_a6-g|_2lej)\b': "a page of a Facebook or Instagram export with no messages",
}


def recognise(source: Source) -> bool:
    if source.suffix in SUFFIXES:
        return bool(source.head)
    return source.suffix not in (".csv", ".tsv", ".md") and is_html(source)


def paragraphs_of(page: LexborHTMLParser) -> list[str]:
    for node in reversed(page.css(_AROUND_THE_TEXT)):  # the innermost first
        node.decompose()
    for node in page.css("br"):
        node.insert_before(" ")
    for node in page.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    main = page.css_first("main, [role=main]") or page.body
    return [" ".join(part.split()) for part in main.text().split(_BREAK)] if main else []


def read(source: Source) -> Records:
    if source.path.name == _TAKEOUT_INDEX and not source.named:
        raise Unreadable("not an export's messages")
    markup = source.text()
    for sign, reason in _CHATS.items():
        if re.search(sign, markup) and not source.options.format:
            raise Unreadable(reason)
    page = LexborHTMLParser(markup)
    published = page.css_first('meta[property="article:published_time"]')
    date = published.attributes.get("content") if published else None
    return paragraph_records(paragraphs_of(page), source, date)

"""XML as the lists and objects that JSON would have."""

import html
import re
from collections import Counter
from collections.abc import Generator, Iterator
from typing import Any

from wordshell.corpora.readers.markup import is_html
from wordshell.corpora.readers.records import Caution, Records, Unreadable
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.nested.choosing import tree_records
from wordshell.corpora.readers.tables.nested.walk import Fields, Found, walk

NAME = "xml"
HAS_RETWEETS = True
# Of TEI, DocBook and JATS: a paragraph, a line of verse, a block, an utterance. All are read as `p`.
_PARAGRAPHS = frozenset({"p", "para", "l", "ab", "u"})
_RECORDS = frozenset({"p", "item", "entry", "sms", "mms", "part", "sp"})  # lists, even of one
_DOCTYPE = re.compile(r"<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>", re.DOTALL)
_NAMED_ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;|apos;)\w+;")
_SURROGATE_PAIR = re.compile(r"&#(5[56]\d{3});&#(5[67]\d{3});")


def recognise(source: Source) -> bool:
    start = source.head.lstrip()
    is_xml = start.startswith("<?xml") or (source.suffix in (".xml", ".rss", ".atom") and start[:1] == "<")
    return is_xml and not is_html(source) and "<html" not in start[:500]


def _joined_pair(match: re.Match[str]) -> str:
    """Android writes an emoji as two UTF-16 halves, which XML forbids."""
    halves = chr(int(match[1])) + chr(int(match[2]))
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _name(tag: str) -> str:
    name = tag.rpartition("}")[2]
    return "p" if name in _PARAGRAPHS else name


def _is_text(element: Any) -> bool:
    if not len(element) or _name(element.tag) == "p" or element.get("type") == "xhtml":
        return True
    return any(text and text.strip() for text in (element.text, *(child.tail for child in element)))


def _text(element: Any) -> str:
    text = "".join(element.itertext())
    # Inside a paragraph, line ends are only the file's layout.
    return " ".join(text.split()) if _name(element.tag) == "p" else text.strip()


def _as_object(element: Any, repeated: set[tuple[str, str]]) -> Fields:
    fields: Fields = {_name(key): value for key, value in element.items()}
    if _is_text(element):
        return {**fields, _name(element.tag): text} if (text := _text(element)) else fields
    for child in element:
        name = _name(child.tag)
        if name in _RECORDS or (element.tag, child.tag) in repeated:
            if not isinstance(fields.get(name), list):
                fields[name] = []
            fields[name].append(_as_object(child, repeated))
        elif _is_text(child):
            fields[name] = _text(child) or None
            fields |= {f"{name}.{_name(key)}": value for key, value in child.items()}
        else:
            fields[name] = _as_object(child, repeated)
    return fields


def found_in(source: Source) -> Generator[Caution, None, Iterator[Found]]:
    from lxml import etree

    # Without its document type a file declares no entity, so none can expand or name another file.
    text = _DOCTYPE.sub("", source.text().lstrip(), count=1)
    text = _NAMED_ENTITY.sub(lambda match: html.escape(html.unescape(match[0])), text)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        recover=True,
        huge_tree=True,  # a picture in a backup is one attribute
        remove_comments=True,
        remove_pis=True,
    )
    root = etree.fromstring(_SURROGATE_PAIR.sub(_joined_pair, text).encode(), parser)
    if root is None:
        raise Unreadable("XML without any element")
    if parser.error_log.filter_from_fatals():
        yield Caution("its XML is damaged or cut short, so a text may be lost or incomplete")
    etree.strip_tags(root, etree.Entity)
    repeated = {
        (parent.tag, tag)
        for parent in root.iter()
        if len(parent) > 1
        for tag, uses in Counter(child.tag for child in parent).items()
        if uses > 1
    }
    return walk(_as_object(root, repeated))


def read(source: Source) -> Records:
    yield from tree_records((yield from found_in(source)), source)

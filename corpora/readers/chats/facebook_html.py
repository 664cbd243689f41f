"""Facebook's and Instagram's HTML threads, from 2018 on. Tags have changed, so classes find the parts."""

import re

from selectolax.lexbor import LexborNode

from wordshell.corpora.readers.chats.messenger import EDITED, first_names
from wordshell.corpora.readers.chats.meta_notices import is_notice
from wordshell.corpora.readers.markup import is_html, parse_in_pieces, text_of
from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped
from wordshell.corpora.readers.source import Source

NAME = "facebook-html"
_MESSAGE = re.compile(r'<\w+ [^<>]*class="[^"]*(?:_2lej|_a6-g)')
_BETWEEN_MESSAGES = re.compile(rf"</\w+>\s*(?={_MESSAGE.pattern})")
_DATE, _AUTHOR, _CONTENT = "._2lem, ._a6-o", "._2lel, ._a6-h", "._2let, ._a6-p"


def recognise(source: Source) -> bool:
    # Friend lists and comments use the same classes, so inside an export only a thread's place tells.
    path = str(source.path)
    elsewhere = source.part_of_export and not re.search(r"/messages/[^/]+/[^/]+/[^/]+$|^[^/]+/[^/]+$", path)
    return is_html(source) and not elsewhere and any(map(_MESSAGE.search, source.blocks()))


def _typed(content: LexborNode | None) -> str:
    """The content is a row of slots. The first two hold the text, and the rest what came with it."""
    row = next(content.iter(), None) if content else None
    slots = [node for node in row.iter() if node.tag == "div"] if row else []
    if len(slots) < 4:
        return text_of(content)
    return "\n".join(filter(None, map(text_of, slots[:2])))


def read(source: Source) -> Records:
    messages, title = [], ""
    for page in parse_in_pieces(source, _BETWEEN_MESSAGES):
        title = title or text_of(page.css_first("title"))
        for untyped in reversed(page.css("ul._tqp, ul._a6-q, audio, video")):
            untyped.decompose()
        for block in page.css("._2lej, ._a6-g"):
            date, author = text_of(block.css_first(_DATE)), text_of(block.css_first(_AUTHOR))
            messages.append((date, author, _typed(block.css_first(_CONTENT))))
    yield ChatName(title or source.path.parent.name or source.path.stem)
    people = first_names({author for _, author, _ in messages})
    for date, author, text in reversed(messages):
        if date and is_notice(text.partition("\n")[0], author, people):
            yield Skipped("notice", text)
        elif date:
            yield Record(text.removesuffix(EDITED), date, author)

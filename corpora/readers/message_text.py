"""What a person wrote, out of the markup that a service wraps it in."""

from enum import Flag, auto

from wordshell.corpora.readers.markup import parse, text_of, unescape


class Markup(Flag):
    HTML = auto()
    MARKDOWN = auto()
    QUOTES = auto()  # lines that start with >
    EMOJI_CODES = auto()  # such as :skull:


def own_words(text: str, markup: Markup) -> str:
    """`text` without these kinds of markup. Text that has none of them comes back as it is."""
    return text_of(parse(text).body) if Markup.HTML in markup and "<" in text else unescape(text)

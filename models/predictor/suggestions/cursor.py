"""The word being typed at the end of a text."""

from wordshell.corpora.text.tokenizer import joins_next, scan

LONGEST_WORD = 160
CLOSING_KEYS = ' .,!?:;)”"'


def unfinished_word(text: str) -> str:
    """The end of `text` that one more letter would lengthen."""
    tail = text[-LONGEST_WORD:].rsplit(" ", 1)[-1]
    last = list(scan(tail + "a"))[-1:]
    return tail[last[0].start :] if last and last[0].end > len(tail) else ""


def needs_space(text: str) -> bool:
    """Whether a new word would otherwise touch what comes before it."""
    is_opening = text[-1:] in " \n(“¿¡" or (text[-1] == '"' and text.count('"') % 2 == 1)
    return not (is_opening or joins_next(text) or unfinished_word(text))


def completed(text: str, word: str) -> str:
    """`text` once a suggestion is accepted, which also types the space."""
    kept = text[: len(text) - len(unfinished_word(text))]
    return f"{kept}{' ' if needs_space(text) else ''}{word}{'' if joins_next(word) else ' '}"


def followed_by(accepted: str, key: str) -> str:
    """`completed` text after one of the CLOSING_KEYS, which takes the place of its space."""
    opens = key == '"' and accepted.count('"') % 2 == 0
    return (accepted if opens else accepted.removesuffix(" ")) + key

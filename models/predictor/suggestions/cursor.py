"""The word being typed at the end of a text."""

import re

from wordshell.corpora.text.tokenizer import joins_next, scan

LONGEST_WORD = 160
CLOSING_KEYS = ' .,!?:;)”"'
_ADDRESS = re.compile(r"(?:https?://|\bwww\.|\w@)\S*\Z", re.IGNORECASE)


def unfinished_word(text: str) -> str:
    """The end of `text` that one more letter would lengthen."""
    tail = text[-LONGEST_WORD:].rsplit(" ", 1)[-1]
    last = list(scan(tail + "a"))[-1:]
    return tail[last[0].start :] if last and last[0].end > len(tail) else ""


def at_cursor(text: str) -> tuple[str, str]:
    """What comes before the word being typed, and that word so far."""
    typed = unfinished_word(text)
    return text[: len(text) - len(typed)], typed


def _rest_of_word(before: str, after: str) -> str:
    """The start of `after` that belongs to the word being typed at the end of `before`."""
    if not (typed := unfinished_word(before)):
        return ""
    ends = (token.end for token in scan(typed + after[:LONGEST_WORD]) if token.end >= len(typed))
    return after[: next(ends, len(typed)) - len(typed)]


def needs_space(text: str) -> bool:
    """Whether a new word would otherwise touch what comes before it."""
    is_opening = text[-1:] in " \n(“¿¡" or (text[-1] == '"' and text.count('"') % 2 == 1)
    return not (is_opening or joins_next(text) or unfinished_word(text))


def in_address(text: str) -> bool:
    """Whether it ends within a link or an e-mail address, where no word belongs."""
    return bool(_ADDRESS.search(text[-LONGEST_WORD:]))


def completed(text: str, word: str) -> str:
    """`text` once a suggestion is accepted, which also types the space."""
    kept = at_cursor(text)[0]
    return f"{kept}{' ' if needs_space(text) else ''}{word}{'' if joins_next(word) else ' '}"


def inserted(before: str, word: str, after: str) -> tuple[str, str]:
    """The text on each side of the cursor, once a suggestion has replaced the word that it was in."""
    before, after = completed(before, word), after.removeprefix(_rest_of_word(before, after))
    is_opening_quote = after[:1] == '"' and before.count('"') % 2 == 0
    if after[:1] == " " and before.endswith(" "):
        return before, after[1:]
    if after and after[0] in CLOSING_KEYS + "\n" and not is_opening_quote:
        return before.removesuffix(" "), after
    return before, after


def followed_by(accepted: str, key: str) -> str:
    """`completed` text after one of the CLOSING_KEYS, which takes the place of its space."""
    opens = key == '"' and accepted.count('"') % 2 == 0
    return (accepted if opens else accepted.removesuffix(" ")) + key

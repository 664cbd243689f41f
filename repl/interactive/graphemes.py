"""Editing by the characters that are seen. An emoji or an accented letter may be several code points."""

from functools import partial

import regex
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, has_selection
from prompt_toolkit.key_binding import KeyBindings

LOOKED_AT = 64  # code points
_GRAPHEME = regex.compile(r"\X")


def graphemes(text: str) -> list[str]:
    return list(_GRAPHEME.findall(text))


def bind_grapheme_keys(keys: KeyBindings, buffer: Buffer) -> None:
    """The arrows also cross line breaks. At the end of the text, Right is left to other bindings."""

    def behind() -> int:
        cursor = buffer.cursor_position
        return len("".join(graphemes(buffer.text[max(cursor - LOOKED_AT, 0) : cursor])[-1:]))

    def ahead() -> int:
        cursor = buffer.cursor_position
        return len("".join(graphemes(buffer.text[cursor : cursor + LOOKED_AT])[:1]))

    def move(by: int) -> None:
        buffer.cursor_position += by

    plain, within = ~has_selection, Condition(lambda: ahead() > 0)
    keys.add("left", filter=plain)(lambda event: move(-behind()))
    keys.add("right", filter=plain & within)(lambda event: move(ahead()))
    # A run of deletions is one step to undo.
    deleting = partial(keys.add, filter=plain, save_before=lambda event: not event.is_repeat)
    deleting("backspace")(lambda event: buffer.delete_before_cursor(behind()))
    deleting("delete")(lambda event: buffer.delete(ahead()))

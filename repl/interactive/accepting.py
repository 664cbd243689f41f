"""Taking a suggestion into a buffer, the same at the prompt and in the pad."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings

from wordshell.models.predictor.suggestions.cursor import (
    CLOSING_KEYS,
    followed_by,
    inserted,
)


class Acceptor:
    """`on_key` is told the text that one key is about to give, and whether it took a suggestion."""

    def __init__(
        self, buffer: Buffer, on_key: Callable[[str, bool], None] = lambda text, suggested: None
    ) -> None:
        self.buffer, self.on_key = buffer, on_key
        self._just_accepted: Document | None = None

    def _write(self, before: str, after: str, suggested: bool) -> None:
        self.on_key(before + after, suggested)
        self.buffer.document = Document(before + after, len(before))
        self._just_accepted = self.buffer.document if suggested else None

    def accept(self, word: str) -> None:
        before, after = self.buffer.document.text_before_cursor, self.buffer.document.text_after_cursor
        self._write(*inserted(before, word, after), suggested=True)

    def bind_closing_keys(self, keys: KeyBindings) -> None:
        """Punctuation or a line break typed right after a suggestion takes the place of its space."""

        def close_up(key: str) -> None:
            document = self.buffer.document
            self._write(followed_by(document.text_before_cursor, key), document.text_after_cursor, False)

        just_accepted = Condition(lambda: self.buffer.document == self._just_accepted)
        for key in CLOSING_KEYS:
            keys.add(key, filter=just_accepted)(lambda event: close_up(event.data))
        keys.add("enter", filter=just_accepted & self.buffer.multiline)(lambda event: close_up("\n"))

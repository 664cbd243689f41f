"""What a person can have seen of suggestions that change while they type."""

import time
from collections.abc import Callable, Sequence

from wordshell.corpora.text.tokenizer import fold

# Judged from ordinary reading and reaction times, and not fitted.
GLANCE_SECONDS = 0.15  # Words that are replaced sooner have not been read.
REACTION_SECONDS = 0.4  # A key that comes sooner after a change was meant for what was there before.
DECIDING_SECONDS = 0.3  # Someone who types on sooner has not turned the words down.


class Attention:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._words: Sequence[str] = ()
        self._since = 0.0
        self._replaced: Sequence[str] = ()  # what could be read before the words changed with no key pressed
        self._context, self._typed = "", ""
        self._declined: dict[str, set[str]] = {}  # by the letters that had been typed of this word

    def _note_declined(self) -> None:
        if self._clock() - self._since >= DECIDING_SECONDS:
            self._declined.setdefault(self._typed, set()).update(map(fold, self._words))

    def move_to(self, context: str, typed: str) -> None:
        """A key was pressed. The cursor is now after `typed`, the start of a word that follows `context`."""
        self._note_declined()
        if context != self._context:
            self._declined.clear()
        self._context, self._typed = context, typed
        self._words = self._replaced = ()

    def take(self) -> None:
        """One of the words was accepted, so none of them was turned down."""
        self._declined.clear()
        self._words = self._replaced = ()

    @property
    def passed_over(self) -> set[str]:
        """The words that were seen and not taken, earlier in this word."""
        earlier = (self._typed[:length] for length in range(len(self._typed)))
        return {word for letters in earlier for word in self._declined.get(letters, ())}

    def show(self, words: Sequence[str]) -> None:
        if words == self._words:
            return
        now = self._clock()
        if now - self._since >= GLANCE_SECONDS:
            self._replaced = self._words
        self._words, self._since = words, now

    @property
    def meant(self) -> Sequence[str]:
        """The words among which a key that is pressed now chooses."""
        is_too_soon = self._clock() - self._since < REACTION_SECONDS
        return self._replaced if self._replaced and is_too_soon else self._words

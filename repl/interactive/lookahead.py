"""The slow part of predicting, done in a thread so that no key waits for it."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from wordshell.models.predictor.suggestions.cursor import completed
from wordshell.models.predictor.suggestions.suggesting import Predictor, Suggestion

# A pass of the model cannot be interrupted, so one is spent on a guess only if that is more likely right.
LIKELY = 0.5
DRAWING_SECONDS = 0.01  # Guessing waits this long, to leave the interpreter to the screen.


class Lookahead:
    """Works for the latest text only. The callbacks run in the event loop, and only while it is the latest.

    `on_ready` says that the predictor now has a better answer, and `on_phrase` gives several words.
    """

    def __init__(
        self,
        on_ready: Callable[[], None],
        on_error: Callable[[Exception], None],
        on_phrase: Callable[[str], None] | None = None,
    ) -> None:
        self.on_ready, self.on_error, self.on_phrase = on_ready, on_error, on_phrase
        self._thread = ThreadPoolExecutor(1, "lookahead")
        self._stale = threading.Event()

    def drop(self) -> None:
        self._stale.set()

    def _start(self, work: Callable[[threading.Event], Any], deliver: Callable[[Any], None]) -> None:
        self.drop()
        stale = self._stale = threading.Event()

        def finish(done: asyncio.Future[Any]) -> None:
            # Stale work may have read the personal layer while a key changed it, so its errors go too.
            error = done.exception()
            if stale.is_set():
                return
            if isinstance(error, Exception):
                self.on_error(error)
            else:
                deliver(done.result())

        def begin() -> None:
            running = loop.run_in_executor(self._thread, lambda: stale.is_set() or work(stale))
            running.add_done_callback(finish)

        loop = asyncio.get_running_loop()
        loop.call_soon(begin)  # after the key in hand is drawn, which the thread would slow

    def prepare(self, predictor: Predictor, text: str) -> None:
        """Get the language model's answer for the end of `text`."""
        self._start(lambda stale: predictor.prepare(text), lambda _: self.on_ready())

    def guess(self, predictor: Predictor, text: str, best: Suggestion) -> None:
        """With that answer on the screen, get ready for the word after `best`, and look for a phrase."""

        def work(stale: threading.Event) -> str:
            if not stale.wait(DRAWING_SECONDS) and best.probability >= LIKELY:
                predictor.prepare(completed(text, best.word))
            if stale.is_set():
                return ""
            return predictor.continuation(text, is_wanted=lambda: not stale.is_set())

        self._start(work, self.on_phrase or (lambda phrase: None))

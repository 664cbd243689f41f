"""The typing pad: a full screen on which to try the predictor."""

import asyncio
import sys
import textwrap
from collections.abc import Callable
from functools import lru_cache
from pathlib import PurePath

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point, Size
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, HSplit, Layout, Window
from prompt_toolkit.styles import Style

from wordshell.models.predictor.suggestions.suggesting import Predictor
from wordshell.repl.interactive.accepting import Acceptor
from wordshell.repl.interactive.graphemes import bind_grapheme_keys
from wordshell.repl.interactive.hints import SHOWN
from wordshell.repl.interactive.model_offer import ModelOffer
from wordshell.repl.interactive.pad_suggestions import PadSuggestions
from wordshell.repl.interactive.pad_text import LearnedText, PadText
from wordshell.repl.interactive.pad_view import PadView
from wordshell.repl.interactive.row_renderer import Frame, Row, RowRenderer
from wordshell.repl.output.printable import printable

STYLE = Style.from_dict(
    {
        "title": "reverse",
        "dim": "ansibrightblack",
        "bar": "ansicyan",
        "notice": "ansiyellow",
    }
)
KEYS = "Tab or F1-F3 (Alt-1..3) word   Shift-Tab phrase   Ctrl-T learning   Esc leaves"
LEAST_TEXT_ROWS = 3
JOB_CHECK_SECONDS = 0.25
# Python's own 5 ms is how long a key could wait for the thread that looks ahead, each time it has to.
THREAD_SWITCH_SECONDS = 0.0002


@lru_cache(maxsize=4)
def _wrapped(style: str, text: str, width: int) -> list[Row]:
    return [[(style, f" {line}")] for line in textwrap.wrap(printable(text), max(width - 1, 1))]


class Pad:
    """`reopen` gives the predictor as it is after a job, and `explain` words an error."""

    def __init__(
        self,
        predictor: Predictor,
        learning: bool,
        offer: ModelOffer,
        reopen: Callable[[], Predictor],
        explain: Callable[[Exception], str],
    ) -> None:
        self.learning, self.offer, self.reopen, self.explain = learning, offer, reopen, explain
        self.text = PadText()
        self.buffer = Buffer(multiline=True, on_text_changed=self._note_change)
        self._learned = LearnedText(predictor.personal)  # the finished words
        self._suggestions = PadSuggestions(predictor, self._redraw, self._note_error)
        self._suggested_for: Document | None = None
        self._view = PadView()
        self._error = ""
        self._acceptor = Acceptor(self.buffer, self._count_key)
        self._application: Application[None] = Application(
            # The control makes the usual editing keys work. It has no room, since `_draw` draws.
            Layout(HSplit([Window(BufferControl(self.buffer), height=0)])),
            key_bindings=self._keys(),
            full_screen=True,
            max_render_postpone_time=None,
        )
        self._application.renderer = RowRenderer(STYLE, self._application.output, self._draw)
        self._application.ttimeoutlen = self._application.timeoutlen = 0.1

    @property
    def predictor(self) -> Predictor:
        return self._suggestions.predictor

    def _redraw(self) -> None:
        self._application.invalidate()

    def _note_error(self, error: Exception) -> None:
        if not self._error:
            self._error = self.explain(error)
            self._redraw()

    def _note_change(self, buffer: Buffer) -> None:
        if buffer.text != self.text.text:
            self.text.change(buffer.text, private=not self.learning)

    def _count_key(self, text: str, suggested: bool) -> None:
        """One key, however much it types."""
        self.text.change(text, private=not self.learning, one_key=True, suggested=suggested)

    def _suggest(self) -> None:
        """Called before drawing or accepting, so keys that arrive together cost one answer."""
        document = self.buffer.document
        if document != self._suggested_for:
            self._suggested_for = document
            self._suggestions.lookahead.drop()
            self._learned.update(self.text.settled(document.cursor_position) if self.learning else "")
            self._suggestions.move_to(document.text_before_cursor)

    def accept(self, number: int, *, whole: bool = False) -> None:
        self._suggest()
        is_grey = self.buffer.document.is_cursor_at_the_end
        if words := self._suggestions.chosen(number, whole=whole and is_grey):
            self._suggestions.attention.take()
            self._suggested_for = None  # Taking a word that is already there changes no text.
            self._acceptor.accept(words)

    def _take_new_predictor(self) -> None:
        predictor = self.reopen()
        predictor.personal = self._learned.personal
        self._suggestions.use(predictor)
        self._error = ""
        if predictor.language_model:
            self.offer.note_model()

    async def _watch_jobs(self) -> None:
        line = self.offer.line
        while True:
            await asyncio.sleep(JOB_CHECK_SECONDS)
            if self.offer.has_news():
                try:
                    self._take_new_predictor()
                except Exception as error:  # The predictor that is open goes on working.
                    self._note_error(error)
                self._redraw()
            if line != (line := self.offer.line):
                self._redraw()

    def _title(self) -> str:
        predictor = self._suggestions.predictor
        names = [source.name for source in predictor.sources]
        if predictor.language_model:
            names.append(PurePath(predictor.language_model).name)
        learning = "learning what you type" if self.learning else "not learning: nothing is stored"
        return f" {' + '.join(names)} · {learning}"

    def _candidates(self) -> list[Row]:
        offered = self._suggestions.offered
        width = max([14, *(len(suggestion.word) for suggestion in offered)])
        rows: list[Row] = [
            [
                ("class:dim", f" {number} "),
                ("", f"{printable(suggestion.word):{width}} "),
                ("class:dim", f"{suggestion.probability:6.1%} "),
                ("class:bar", "█" * max(round(30 * suggestion.probability), 1)),
            ]
            for number, suggestion in enumerate(offered, 1)
        ]
        return rows + [[]] * (SHOWN - len(rows))

    def _draw(self, size: Size) -> Frame:
        self._suggest()
        notice = _wrapped("class:notice", self._error or self.offer.line, size.columns)
        below: list[Row] = [
            [("class:dim", "─" * size.columns)],
            *self._candidates(),
            [("", f" Keystrokes saved {self.text.saved:.0%}   Hit rate {self.text.hit_rate:.0%}")],
            *_wrapped("class:dim", KEYS, size.columns),
        ]
        # In a small window the text keeps its rows, and what is lowest goes.
        below = [*notice, *below][: max(size.rows - 1 - LEAST_TEXT_ROWS, 0)]
        document = self.buffer.document
        grey = self._suggestions.grey if document.is_cursor_at_the_end else ""
        height = max(size.rows - 1 - len(below), 1)
        rows, cursor = self._view.frame(document.text, document.cursor_position, grey, size.columns, height)
        title = [("class:title", printable(self._title()).ljust(size.columns))]
        return Frame([title, *rows, *below], Point(cursor.x, cursor.y + 1))

    def _move(self, rows: int) -> None:
        self.buffer.cursor_position = self._view.moved(self.buffer.text, self.buffer.cursor_position, rows)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        at_end = Condition(lambda: self.buffer.document.is_cursor_at_the_end)
        keys.add("tab")(lambda event: self.accept(0))
        keys.add("right", filter=at_end)(lambda event: self.accept(0))
        keys.add("up")(lambda event: self._move(-1))
        keys.add("down")(lambda event: self._move(1))
        keys.add("s-tab")(lambda event: self.accept(0, whole=True))
        for number in range(SHOWN):
            for chord in ((f"f{number + 1}",), ("escape", str(number + 1))):
                keys.add(*chord)(lambda event, number=number: self.accept(number))
        for key in ("escape", "c-c", "c-d"):
            keys.add(key)(lambda event: event.app.exit())
        keys.add("c-g")(lambda event: self.offer.agree())
        keys.add("c-n", filter=Condition(lambda: self.offer.is_open))(lambda event: self.offer.decline())

        self._acceptor.bind_closing_keys(keys)
        bind_grapheme_keys(keys, self.buffer)

        @keys.add("c-t")
        def switch_learning(event: KeyPressEvent) -> None:
            self.learning, self._suggested_for = not self.learning, None

        return keys

    def run(self) -> None:
        def watch() -> None:
            self._application.create_background_task(self._watch_jobs())

        usual_switch = sys.getswitchinterval()
        sys.setswitchinterval(THREAD_SWITCH_SECONDS)
        try:
            self._application.run(pre_run=watch)
        finally:
            sys.setswitchinterval(usual_switch)
            self._suggestions.lookahead.drop()
            self._learned.update("")

    def close(self) -> None:
        """End `run`, from a signal handler."""
        application = self._application

        def leave() -> None:
            if application.is_running and not application.is_done:
                application.exit()

        if application.loop:
            application.loop.call_soon_threadsafe(leave)

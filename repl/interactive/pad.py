"""The typing pad: a full screen on which to try the predictor."""

from prompt_toolkit import Application
from prompt_toolkit.auto_suggest import Suggestion as Grey
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import AppendAutoSuggestion
from prompt_toolkit.styles import Style

from wordshell.corpora.text.tokenizer import fold
from wordshell.models.predictor.suggestions.cursor import (
    needs_space,
    unfinished_word,
)
from wordshell.models.predictor.suggestions.suggesting import Predictor, Suggestion
from wordshell.repl.interactive.accepting import Acceptor
from wordshell.repl.interactive.hints import SHOWN, Hint
from wordshell.repl.interactive.pad_text import PadText
from wordshell.repl.output.printable import printable

STYLE = Style.from_dict(
    {"title": "reverse", "auto-suggestion": "ansibrightblack", "dim": "ansibrightblack", "bar": "ansicyan"}
)
KEYS = "Tab or F1-F3 (Alt-1..3) accept   Ctrl-T learning   Esc leaves"


class Pad:
    def __init__(self, predictor: Predictor, learning: bool) -> None:
        self.predictor, self.learning, self.text = predictor, learning, PadText()
        self.buffer = Buffer(
            multiline=True, on_text_changed=self._changed, on_cursor_position_changed=self._changed
        )
        self.offered: list[Suggestion] = []
        self.learned = ""  # the finished words, which are in the personal layer
        # By cursor position: the text's end, and what was offered.
        self._shown: dict[int, tuple[str, set[str]]] = {}
        self._acceptor = Acceptor(self.buffer, self._count_key)
        self._application: Application[None] | None = None
        self._suggest()

    def _learn(self, text: str) -> None:
        """Keep the personal layer equal to `text`. Only the lines that differ are learned again."""
        old, new = self.learned.split("\n"), text.split("\n")
        same = next(
            (at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]),
            min(len(old), len(new)),
        )
        self.predictor.personal.learn("\n".join(old[same:]), times=-1)
        self.predictor.personal.learn("\n".join(new[same:]))
        self.learned = text

    def _changed(self, buffer: Buffer) -> None:
        if buffer.text != self.text.text:
            self.text.change(buffer.text, private=not self.learning)
        self._suggest()

    def _suggest(self) -> None:
        before, text = self.buffer.document.text_before_cursor, self.buffer.text
        typed = unfinished_word(before)
        self._learn(self.text.learnable(len(text) - len(unfinished_word(text))) if self.learning else "")
        earlier = (self._shown.get(at, ("", set())) for at in range(len(before) - len(typed), len(before)))
        passed_over = {word for end, shown in earlier if end in before[-80:] for word in shown}
        self.offered = self.predictor.complete(before, SHOWN, passed_over)
        self._shown[len(before)] = before[-20:], {fold(suggestion.word) for suggestion in self.offered}
        grey = Hint([suggestion.word for suggestion in self.offered], typed, spaced=needs_space(before)).grey
        self.buffer.suggestion = Grey(grey) if grey and self.buffer.document.is_cursor_at_the_end else None

    def _count_key(self, text: str, suggested: bool) -> None:
        """One key, however much it types."""
        self.text.change(text, private=not self.learning, one_key=True, suggested=suggested)

    def accept(self, number: int) -> None:
        if number < len(self.offered):
            self._acceptor.accept(self.offered[number].word)

    def _title(self) -> str:
        sources = " + ".join(source.name for source in self.predictor.sources)
        return (
            f" {sources} · {'learning what you type' if self.learning else 'not learning: nothing is stored'}"
        )

    def _candidates(self) -> StyleAndTextTuples:
        width = max([14, *(len(suggestion.word) for suggestion in self.offered)])
        lines: StyleAndTextTuples = []
        for number, suggestion in enumerate(self.offered, 1):
            lines += [
                ("class:dim", f" {number} "),
                ("", f"{printable(suggestion.word):{width}} "),
                ("class:dim", f"{suggestion.probability:6.1%} "),
                ("class:bar", "█" * max(round(30 * suggestion.probability), 1) + "\n"),
            ]
        return lines

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        at_end = Condition(lambda: self.buffer.document.is_cursor_at_the_end)
        keys.add("tab")(lambda event: self.accept(0))
        keys.add("right", filter=at_end)(lambda event: self.accept(0))
        for number in range(SHOWN):
            for chord in ((f"f{number + 1}",), ("escape", str(number + 1))):
                keys.add(*chord)(lambda event, number=number: self.accept(number))
        for key in ("escape", "c-c", "c-d"):
            keys.add(key)(lambda event: event.app.exit())

        self._acceptor.bind_closing_keys(keys)

        @keys.add("c-t")
        def switch_learning(event: KeyPressEvent) -> None:
            self.learning = not self.learning
            self._suggest()

        return keys

    def run(self) -> None:
        def counters() -> str:
            return f" Keystrokes saved {self.text.saved:.0%}   Hit rate {self.text.hit_rate:.0%}"

        windows = [
            Window(FormattedTextControl(self._title), height=1, style="class:title"),
            Window(BufferControl(self.buffer, [AppendAutoSuggestion()]), wrap_lines=True),
            Window(char="─", height=1, style="class:dim"),
            Window(FormattedTextControl(self._candidates), height=SHOWN),
            Window(FormattedTextControl(counters), height=1),
            Window(FormattedTextControl(f" {KEYS}"), height=1, style="class:dim"),
        ]
        application: Application[None] = Application(
            Layout(HSplit(windows)), STYLE, key_bindings=self._keys(), full_screen=True
        )
        self._application = application
        application.ttimeoutlen = application.timeoutlen = 0.1
        try:
            application.run()
        finally:
            self._learn("")

    def close(self) -> None:
        """End `run`, from a signal handler."""
        application = self._application

        def leave() -> None:
            if application and application.is_running and not application.is_done:
                application.exit()

        if application and application.loop:
            application.loop.call_soon_threadsafe(leave)

"""What the pad offers at the cursor: an answer at once, a better one soon, and perhaps a whole phrase."""

from collections.abc import Callable

from wordshell.models.predictor.suggestions.cursor import at_cursor, completed, in_address, needs_space
from wordshell.models.predictor.suggestions.suggesting import Predictor, Suggestion
from wordshell.repl.interactive.attention import Attention
from wordshell.repl.interactive.hints import SHOWN, Hint
from wordshell.repl.interactive.lookahead import Lookahead


class PadSuggestions:
    """`on_change` is called when they change with no key pressed."""

    def __init__(
        self, predictor: Predictor, on_change: Callable[[], None], on_error: Callable[[Exception], None]
    ) -> None:
        self.predictor, self.on_change = predictor, on_change
        self.offered: list[Suggestion] = []
        self.attention = Attention()
        self.lookahead = Lookahead(self._improve, on_error, self._extend)
        self._before = self._typed = ""
        self._with_phrase = ""  # the text as it would be with the last phrase accepted

    def move_to(self, before: str) -> None:
        """Suggest for the text before the cursor. This never runs the language model."""
        context, self._typed = at_cursor(before)
        self._before = before
        self.attention.move_to(context, self._typed)
        self._ask()

    def use(self, predictor: Predictor) -> None:
        self.predictor = predictor
        self._ask()

    def _ask(self) -> None:
        self.lookahead.drop()
        # Asked first, or an answer that came in between would never be shown.
        is_ready = self.predictor.is_ready(self._before)
        if not is_ready:
            self.lookahead.prepare(self.predictor, self._before)
        self._answer(is_ready)

    def _answer(self, is_final: bool) -> None:
        self.offered = self.predictor.complete(self._before, SHOWN, self.attention.passed_over, wait=False)
        if in_address(self._before):  # Only a whole address that is known can help.
            self.offered = [suggestion for suggestion in self.offered if "@" in suggestion.word[1:]]
        self.attention.show([suggestion.word for suggestion in self.offered])
        if is_final and self.offered:
            self.lookahead.guess(self.predictor, self._before, self.offered[0])

    def _improve(self) -> None:
        self._answer(is_final=True)
        self.on_change()

    def _extend(self, phrase: str) -> None:
        # A phrase that is on the screen stays as it is, since a key may be on its way to take it.
        if phrase and not self.phrase:
            self._with_phrase = completed(self._before, phrase)
            self.on_change()

    @property
    def phrase(self) -> str:
        """The best word and those after it, or "". A phrase lasts for as long as the typing follows it."""
        if not (self.offered and self._with_phrase):
            return ""
        word = self.offered[0].word
        with_word = completed(self._before, word)
        if not self._with_phrase.startswith(with_word) or self._with_phrase == with_word:
            return ""
        return self._with_phrase[with_word.rindex(word) :].rstrip()

    @property
    def grey(self) -> str:
        words = [self.phrase or suggestion.word for suggestion in self.offered[:1]]
        return Hint(words, self._typed, spaced=needs_space(self._before)).grey

    def chosen(self, number: int, *, whole: bool = False) -> str | None:
        """What a key for this place in the list means. With `whole`, that is the phrase if there is one."""
        words = self.attention.meant
        if number >= len(words):
            return None
        is_phrase = whole and self.phrase and words[number] == self.offered[0].word
        return self.phrase if is_phrase else words[number]

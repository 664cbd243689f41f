"""Questions about the next word, and teaching the predictor."""

from typing import TYPE_CHECKING, Annotated

from wordshell.corpora.options import SEED, Option, decimal, flag, whole
from wordshell.models import late
from wordshell.models.options import Force, Top, With, checked
from wordshell.models.questions.base import Questions, question

if TYPE_CHECKING:
    from wordshell.models.predictor.suggestions.suggesting import Predictor


class PredictionQuestions(Questions):
    def predictor(
        self, with_: str | None = None, personal: bool = True, *, everyday: bool = False
    ) -> "Predictor":
        """What `predict` and `complete` ask, for a program that asks at every key.

        With `everyday`, ordinary English and Spanish stand behind the corpora, as in the pad.
        """
        if with_ and self.library.opened.means_everyday(with_):
            with_, everyday = None, True
        return late.prediction.assemble(
            self.opened, self.library.opened.existing(with_) if with_ else None, personal, everyday
        )

    @question
    def predict(
        self,
        text: str = "",
        *,
        top: Top = 10,
        explain: Annotated[
            bool, flag("Show each word's n-gram, its uses and every layer's probability")
        ] = False,
        with_: With = None,
    ) -> "late.prediction.Suggestions":
        """The likeliest next words."""
        return late.prediction.predict(self.predictor(with_), text, top, explain)

    @question
    def complete(self, text: str = "", *, top: Top = 10, with_: With = None) -> "late.prediction.Suggestions":
        """Completions of the last, unfinished word."""
        return late.prediction.complete(self.predictor(with_), text, top)

    @question
    def generate(
        self,
        text: str = "",
        *,
        seed: Annotated[int, Option("N", "The same seed gives the same text (default 0)", SEED.parse)] = 0,
        temperature: Annotated[
            float, Option("T", "0 takes the likeliest word; more is wilder", decimal(0, 10))
        ] = 1.0,
        words: Annotated[int, Option("N", "At most this many words", whole(1, 10_000))] = 30,
        with_: With = None,
    ) -> "late.prediction.Generated":
        """A text continued with sampled words."""
        return late.prediction.generate(self.predictor(with_), text, words, temperature, seed)

    @checked
    def learn(self, text: str) -> "late.teaching.Learned":
        """Teach the predictor a text, for good."""
        return late.teaching.learn(self.opened, text)

    @checked
    def forget(
        self,
        word: str | None = None,
        *,
        all: Annotated[bool, flag("Forget everything that was learned")] = False,
        force: Force = False,
    ) -> "late.teaching.Forgotten":
        """Remove a word from all that was learned."""
        return late.teaching.forget(self.opened, self.library.history, word, all, force)

    def block(self, word: str) -> "late.teaching.Blocking":
        """Never suggest or export a word."""
        return late.teaching.set_blocked(self.opened, word, True)

    def unblock(self, word: str) -> "late.teaching.Blocking":
        """Let a blocked word be suggested."""
        return late.teaching.set_blocked(self.opened, word, False)

"""Questions about what words mean."""

from typing import Annotated

from wordshell.corpora.options import Option, flag, whole
from wordshell.models import late
from wordshell.models.options import By, Expression, In, Top, expression_of
from wordshell.models.questions.base import Questions, question


class VectorQuestions(Questions):
    @question
    def similar(
        self,
        *queries: str | Expression,
        top: Top = 10,
        corpora: Annotated[str, Option("A,B", "Ask these corpora, side by side", kind="corpus")] = "",
        both: Annotated[bool, flag("Show B - A beside A - B")] = False,
        raw: Annotated[
            bool, flag("The textbook result: unnormalised rows, every word, operands too")
        ] = False,
    ) -> "late.vectors.SimilarWords":
        """The nearest words to each word, phrase, or expression such as `king - man + woman`."""
        names = [name.strip().lower() for name in corpora.split(",") if name] or [self.name]
        return late.vectors.similar(
            self.library.opened, names, list(map(expression_of, queries)), top, both, raw
        )

    @question
    def similarity(self, *words: str) -> "late.vectors.Cosines":
        """The cosine between each pair of words."""
        return late.vectors.similarity(self.library.opened, self.name, words)

    @question
    def map(
        self,
        *words: str,
        x: Annotated[
            str | Expression | None,
            Option("EXPR", "Place by closeness to this, across", expression_of, "expression"),
        ] = None,
        y: Annotated[
            str | Expression | None,
            Option("EXPR", "Place by closeness to this, upwards", expression_of, "expression"),
        ] = None,
        top: Annotated[int, Option("N", "How many neighbours a single word brings", whole(1, 200))] = 15,
    ) -> "late.vectors.WordMap":
        """Words on a plane, or one word with its neighbours."""
        return late.vectors.word_map(
            self.library.opened, self.name, words, expression_of(x or []), expression_of(y or []), top
        )

    @question
    def drift(self, word: str, *, by: By = None, top: Top = 8, in_: In = "") -> "late.vectors.Drift":
        """A word's neighbours, period by period."""
        return late.vectors.drift(self.library.opened, self._selected(in_), word, by, top)

    @question
    def competitors(self, name: str, *, top: Top = 5) -> "late.competitors.Competitors":
        """Names of the same kind, such as rival firms, each with a sentence that lists both."""
        return late.competitors.competitors(self.opened.corpus(), name, top)

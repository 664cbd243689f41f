"""Questions that counting answers."""

from typing import Annotated

from wordshell.corpora.options import Option, choice, flag, whole
from wordshell.corpora.selecting.periods import STEPS
from wordshell.models import late
from wordshell.models.options import Content, In, Top, checked
from wordshell.models.questions.base import Questions, question


class WordQuestions(Questions):
    @question
    def show(
        self,
        phrase: str,
        *,
        top: Annotated[int, Option("N", "How many (default 20; 10,000 with --save)", whole(1, 10**7))] = 20,
        newest: Annotated[bool, flag("The newest first")] = False,
        exact: Annotated[bool, flag("Respect case and accents")] = False,
        in_: In = "",
    ) -> "late.counts.Hits":
        """The documents that use a word or phrase, or any of `a|b`, oldest first."""
        return late.counts.show(self._selected(in_), phrase, top, newest, exact)

    @question
    def ngrams(
        self,
        n: Annotated[int, Option("N", "", whole(1, 5))] = 1,
        *,
        top: Top = 15,
        content: Content = False,
        starting: Annotated[str, Option("TEXT", "Only words that start with this, such as # or @")] = "",
        in_: In = "",
    ) -> "late.counts.CommonNgrams":
        """The commonest words, or runs of `n` words."""
        return late.counts.ngrams(self._selected(in_), n, top, content, starting)

    @question
    def cloud(self, selection: str = "", *, top: Top = 70, in_: In = "") -> "late.counts.CommonWords":
        """The commonest words, without stop words."""
        return late.counts.cloud(self._selected(in_, selection), top)

    @question
    def trend(
        self,
        *phrases: str,
        by: Annotated[
            str | None, choice("The length of a period (default: by the span of the dates)", "hour", *STEPS)
        ] = None,
        per: Annotated[
            str, choice("Uses per million words, or the share of documents", "words", "documents")
        ] = "words",
        in_: In = "",
    ) -> "late.counts.Trend":
        """Uses per million words or the share of documents, period by period."""
        return late.counts.trend(self._selected(in_), phrases, by, per)

    @question
    def collocates(
        self, word: str, *, top: Top = 15, content: Content = False, in_: In = ""
    ) -> "late.counts.Collocates":
        """The words found near a word or phrase more than chance would have it."""
        return late.counts.collocates(self._selected(in_), word, top, content)

    @question
    def compare(
        self,
        *sides: str,
        top: Top = 12,
        stop_words: Annotated[bool, flag("List stop words too, which show style more than subject")] = False,
        in_: In = "",
    ) -> "late.counts.Comparison":
        """The words that set two selections apart, or one from the rest."""
        return late.counts.compare(self._selected(in_), sides, top, stop_words)

    @checked
    def alias(
        self, name: str = "", *others: str, remove: Annotated[bool, flag("Undo it")] = False
    ) -> "late.aliases.Aliases":
        """One name for several words or phrases or, as `author=NAME`, for several authors. Lists them all."""
        return late.aliases.alias(self.opened, name, others, remove)

    @checked
    def ignore(self, *words: str, remove: Annotated[bool, flag("Undo it")] = False) -> "late.aliases.Ignored":
        """Keep words out of labels, clouds, stories and comparisons. Lists them all."""
        return late.aliases.ignore(self.opened, words, remove)

"""Questions about mood."""

from typing import Annotated

from wordshell.corpora.options import Option, lower_case, whole
from wordshell.models import late
from wordshell.models.options import DEFAULT_LEXICON, In, Language, LexiconName, Top, checked
from wordshell.models.questions.base import Questions, question


class MoodQuestions(Questions):
    @question
    def sentiment(
        self,
        selection: str = "",
        *,
        by: Annotated[
            str,
            Option(
                "lang|author",
                "A line for each of these, for any column, or for word=a|b",
                lower_case,
                choices=("lang", "author"),
            ),
        ] = "lang",
        lexicon: LexiconName = DEFAULT_LEXICON,
        top: Annotated[int, Option("N", "How many groups, the largest first", whole(1, 100))] = 6,
        in_: In = "",
    ) -> "late.mood.Sentiment":
        """Daily happiness, with a smooth line for each group."""
        return late.mood.sentiment(self.opened, self._selected(in_, selection), by, str(lexicon), top)

    @question
    def why(
        self, *sides: str, top: Top = 15, lexicon: LexiconName = DEFAULT_LEXICON, in_: In = ""
    ) -> "late.mood.Why":
        """The words that made a selection happier or sadder than the rest, or than another."""
        return late.mood.why(self.opened, self._selected(in_), sides, str(lexicon), top)

    @checked
    def score(
        self, text: str, *, lexicon: LexiconName = DEFAULT_LEXICON, lang: Language = None
    ) -> "late.mood.TextScore":
        """As `Library.score`, but by this corpus's meaning model if it has one."""
        return late.mood.score(text, str(lexicon), lang, self.opened)

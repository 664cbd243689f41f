"""Commands about the words of the text itself."""

from wordshell.corpora.selections import Selection
from wordshell.corpora.tokens import words
from wordshell.models.counts.concordance import in_context, uses_in
from wordshell.repl.declaring import command
from wordshell.repl.parameters import Phrase, Top, Within
from wordshell.repl.session import Session
from wordshell.repl.views.result import Concordance, Quotation, Result, counted

FAMILY = "Words"
WHOLE_TEXT_BYTES = 2000


def absence(selection: Selection, phrase: str) -> str:
    corpus = selection.corpus
    unknown = [word for word in words(phrase) if word not in corpus.vocabulary]
    hint = corpus.vocabulary.did_you_mean(unknown[0]) if unknown else ""
    return (
        f"'{phrase.strip()}' is not in {corpus.name}{f' where {selection.text}' if selection else ''}.{hint}"
    )


@command()
def show(session: Session, phrase: Phrase, *, within: Within, top: Top = 20) -> Result:
    """Lines of the original text that use a word or phrase.

    A trailing * matches any ending.

        show new york
    """
    corpus = within.corpus
    positions, length = uses_in(within, phrase)
    rows, lines = [], []
    for use in in_context(corpus, positions[:top], length):
        date, author = corpus.date_of(use.document), corpus.author_of(use.document)
        offsets = corpus.documents.texts.offsets
        is_short = offsets[use.document + 1] - offsets[use.document] <= WHOLE_TEXT_BYTES
        text = corpus.documents.texts[use.document] if is_short else use.before + use.match + use.after
        rows.append({"date": date, "author": author, "text": text, "match": use.match})
        lines.append(Quotation(" ".join(filter(None, (date, author))), use.before, use.match, use.after))
    notes = [f"The first {top:,}; --top N shows more."] if len(positions) > top else []
    notes += [] if rows else [absence(within, phrase)]
    title = f"{counted(len(positions), 'use')} of {phrase.strip()}"
    return Result(title, rows, {"count": len(positions)}, [Concordance(lines)], notes)

"""The command that says what happened."""

from typing import Any

from wordshell.models import Dataset
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import command
from wordshell.repl.language.parameters import Sel
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Concordance, Prose, Quotation, View


@command(Dataset.stories)
def stories(call: Call, selection: Sel, **options: Any) -> Reply:
    """What happened: bursts of words that belong together, with dates and a typical document.

    The strongest come first, each with its number of documents.
    `show WORD --in FIRST..LAST` lists a story's documents.

        stories
        stories 2013
    """
    found = call.dataset.stories(selection, **options)
    if not found.rows:
        nothing = "No stories: no word is used in a burst that stands out from chance."
        return Reply.of(found, "Stories", notes=[nothing])
    views: list[View] = []
    for row, example in zip(found.rows, found.examples, strict=True):
        dates = "..".join(dict.fromkeys([row.first_date, row.last_date]))
        views.append(Prose(f"{dates}  {', '.join(row.words)} ({row.documents:,})", "bold"))
        views.append(Concordance([Quotation("", "", "", example)]))
    return Reply.of(found, "Stories", *views)

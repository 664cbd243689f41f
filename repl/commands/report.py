"""The command that makes a page to send."""

from contextlib import suppress
from typing import Annotated, Any

from wordshell.corpora.wording import counted
from wordshell.models import Dataset, NotTrained, UserError
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import Param, command
from wordshell.repl.language.parameters import Sel
from wordshell.repl.output.reply import Reply


def _build_topics(call: Call) -> None:
    """If they are missing and can be built. The rest of a report is worth having without them."""
    with suppress(UserError):
        try:
            call.workspace.dataset().topics(top=1)
        except NotTrained as missing:
            call.workspace.provide(missing)


@command(Dataset.report, saves=False)
def report(
    call: Call,
    file: Annotated[str, Param("FILE.html", kind="path", required=True)],
    selection: Sel,
    **options: Any,
) -> Reply:
    """One web page to send: overview, people, mood, topics and stories, with quotes.

    The page needs no network. Phone numbers and e-mail addresses are always masked. --anonymous numbers
    people and chats, and leaves out quotes, other columns, and words that are blocked, uncommon or
    written like names.

        report summary.html
        report year.html 2013 --title "Our year" --anonymous
    """
    call.needs_force = True
    _build_topics(call)
    found = call.dataset.report(file, selection, **options)
    written = found.summary
    notes = [f"It covers {counted(written.documents, 'document')}: {', '.join(written.sections)}."]
    if written.anonymous:
        notes.append("A non-member's name can stay if it is always in lower case; `block WORD` hides it.")
    return Reply.of(found, f"Wrote {written.file}", notes=notes)

"""The command that finds names of the same kind."""

from typing import Any

from wordshell.corpora.wording import counted
from wordshell.models import Dataset
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import command
from wordshell.repl.language.parameters import Phrase
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Prose, table


@command(Dataset.competitors)
def competitors(call: Call, name: Phrase, **options: Any) -> Reply:
    """Names of the same kind, such as rival firms, each with a sentence that lists both.

    A name that only one list has may be there by chance, so read its sentence.

        competitors mckinsey
    """
    found = call.dataset.competitors(name, **options)
    title, uses = f"Named beside {name.strip()}", counted(found.summary.uses, "use")
    if not found.rows:
        return Reply.of(found, title, Prose(f"None of its {uses} is in a list of names. Try `similar`."))
    listing = table(found.rows, ("name", "word"), ("lists", "together", ","), ("for example", "example"))
    return Reply.of(
        found, title, listing, Prose(f"From {counted(found.summary.lists, 'list')} in {uses}.", "dim")
    )

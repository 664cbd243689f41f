"""What many replies say alike: which documents they rest on, and how to read them."""

from typing import Any

from wordshell.corpora.selecting.terms import Term
from wordshell.corpora.wording import counted
from wordshell.models import Dataset, Result
from wordshell.repl.call import Call
from wordshell.repl.output.shapes import Prose


def titled(title: str, selection: str, documents: int) -> str:
    return f"{title}{f' in {selection}' if selection else ''} ({counted(documents, 'document')})"


def title_with_scope(call: Call, title: str, found: Result[Any, Any]) -> str:
    selected = Dataset(call.library, call.workspace.name).where(found.selection)
    return titled(title, found.selection, selected.summary.documents)


def read_line(*selections: str, word: str = "") -> str:
    terms = [*selections, Term.of("word", [word]).text if word else ""]
    return f"read {','.join(filter(None, terms))}"


def how_to_read(what: str, *lines: str) -> Prose:
    return Prose(f"{what}: {' or '.join(f'`{line}`' for line in lines)}", "dim")

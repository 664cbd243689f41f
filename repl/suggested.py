"""Three questions that suit a corpus, each with the line that answers it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from wordshell.corpora.errors import UserError
from wordshell.models.leads import Leads, leads
from wordshell.repl.language.declaring import COMMANDS
from wordshell.repl.session import Session


def _questions(found: Leads) -> Iterator[tuple[str, str]]:
    """The best first."""
    if found.is_chat:
        yield "tally author", "Who talks most?"
    elif found.column:
        yield f"tally {found.column}", f"How do size and mood differ by {found.column}?"
    if found.has_topics and found.period:
        yield f"topics {found.period}", f"What marked {found.period}?"
    elif found.has_topics and found.group:
        yield f"topics {found.group}", f"What sets {found.group.partition('=')[2]} apart?"
    elif found.has_topics:
        yield "topics", "What is it about?"
    if found.subject and found.period:
        yield f"trend {found.subject}", f"When did {found.subject} come up?"
    if found.subject_has_vector:
        yield f"similar {found.subject}", f"Which words are used like {found.subject}?"
    elif found.subject:
        yield f"show {found.subject}", f"What is said of {found.subject}?"
    yield "ngrams 1 --content", "Which words are commonest?"
    yield "info", "What is in it?"
    yield "help", "What else can I ask?"


def suggest_questions(session: Session, name: str) -> list[tuple[str, str]]:
    """Lines with their questions. Tab on an empty line then offers them."""
    with suppress(UserError):
        if name == session.workspace.name and (found := leads(session.library.opened[name])):
            known = (pair for pair in _questions(found) if pair[0].split()[0] in COMMANDS)
            session.suggested = list(islice(known, 3))
            return session.suggested
    return []

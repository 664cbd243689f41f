"""Commands that ask the word vectors."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from wordshell.corpora.errors import UserError
from wordshell.models.vectors.space import UnknownWord, Vectors
from wordshell.repl.declaring import Param, Takes, command
from wordshell.repl.grammar import Item, expression, expression_text, has_sign
from wordshell.repl.parameters import Top
from wordshell.repl.session import Session
from wordshell.repl.views.result import Result, bars, counted

FAMILY = "Vectors"


def _why_unknown(session: Session, name: str, vectors: Vectors, word: str) -> str:
    workspace = session.workspace
    corpus = workspace.ready_corpus(name)
    if corpus and word in corpus.vocabulary:
        seen = counted(int(corpus.vocabulary.counts[corpus.vocabulary.id(word)]), "time")
        return f"'{word}' is seen {seen}, too rare for a vector: `show` it or lower `--min-count`."
    hint = vectors.vocabulary.did_you_mean(word)
    for other in workspace.store.names():
        with suppress(UserError):
            if (
                (found := workspace.ready_model("vectors", Vectors, other))
                and word in found.vocabulary
                and other != name
            ):
                return f"'{word}' is not in {name}.{hint} It is in {other}: `use {other}`."
    return f"'{word}' is not in {name}.{hint}"


@contextmanager
def asking(session: Session, name: str | None = None) -> Iterator[Vectors]:
    """A corpus's vectors, with advice about any word that they lack."""
    name = name or session.workspace.name
    vectors = session.workspace.model("vectors", Vectors, name)
    try:
        yield vectors
    except UnknownWord as unknown:
        raise UserError(_why_unknown(session, name, vectors, unknown.word)) from None


@command()
def similar(
    session: Session,
    items: Annotated[list[Item], Param("WORD...", takes=Takes.ITEMS, completes="word", required=True)],
    *,
    top: Top = 10,
) -> Result:
    """The nearest words to each word, or to an expression.

    A line of words with + or - between them is an expression, and needs no command.

        similar tiktok
        tiktok - instagram
    """
    queries = [expression(items)] if has_sign(items) else [[(1, item.value)] for item in items]
    with asking(session) as vectors:
        rows = [
            {"query": expression_text(terms), **vars(neighbour)}
            for terms in queries
            for neighbour in vectors.nearest(terms, top)
        ]
    title = f"Nearest to {', '.join(map(expression_text, queries))}"
    return Result(title, rows, views=[bars(rows, "word", "similarity", ".2f", "query")])

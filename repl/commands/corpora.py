"""Commands that list, switch, describe and remove corpora."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.pointer import TEXT
from wordshell.corpora.samples import SAMPLES
from wordshell.corpora.selections import Selection
from wordshell.corpora.wording import counted, listed
from wordshell.models.catalogue import DEFAULT_MODELS
from wordshell.models.topics.names import names_within
from wordshell.repl import faults
from wordshell.repl.declaring import WITHIN, Param, Takes, command
from wordshell.repl.describing import LISTED, built_models, describe, model_facts
from wordshell.repl.parameters import CorpusName, Force, whole
from wordshell.repl.request import Request
from wordshell.repl.session import Session
from wordshell.repl.views.result import Result
from wordshell.repl.views.shapes import Facts, Table


@command(
    "rows `file, documents, words, distinct_words`; summary `documents, words, first_date, last_date, "
    "authors, chats, languages, skipped, warnings, models`"
)
def info(
    session: Session,
    selection: Annotated[str, Param("SEL", takes=Takes.SELECTION, completes="selection")],
    *,
    within: Annotated[str, replace(WITHIN, takes=Takes.SELECTION)] = "",
    top: Annotated[
        int, Param("N", "How many authors, chats and files to name", parse=whole(1, 10**6))
    ] = LISTED,
) -> Result:
    """Size, dates, authors, languages, skipped records and models.

    With a selection, it describes only those documents.

        info
        info 2013
    """
    if session.workspace.is_imported():
        models = built_models(session, session.workspace.name)
        summary = {
            "documents": 0,
            "words": 0,
            "models": {kind: meta["chosen"] for kind, meta in models.items()},
        }
        return Result("Imported, without text", summary=summary, views=[Facts(model_facts(models))])
    return describe(session, session.selection().narrowed(within).narrowed(selection).require_text(), top)


def _size(session: Session, name: str) -> dict[str, Any]:
    try:
        corpus = session.workspace.ready_corpus(name)
        models = list(built_models(session, name))
    except UserError as error:
        return {"name": name, "documents": None, "words": None, "models": [], "problem": str(error)}
    return {
        "name": name,
        "documents": len(corpus) if corpus else None,
        "words": corpus.words if corpus else None,
        "models": models,
    }


@command("rows `name, documents, words, models`", uses_corpus=False)
def corpora(session: Session) -> Result:
    """List the stored corpora."""
    stored = session.workspace.store.names()
    rows = [_size(session, name) for name in stored]
    cells = [
        (
            ("* " if row["name"] == session.workspace.name else "  ") + row["name"],
            *("" if row[key] is None else f"{row[key]:,}" for key in ("documents", "words")),
            row.get("problem") or ", ".join(row["models"]),
        )
        for row in rows
    ]
    notes = [f"`use {name}` opens {about}." for name, about in SAMPLES.items() if name not in stored]
    return Result(
        "Corpora", rows, views=[Table(("  name", "documents", "words", "models"), cells)], notes=notes
    )


@command("as `corpora`")
def use(session: Session, name: CorpusName) -> Result:
    """Make a corpus the current one.

    The samples `social` and `union` are built on first use.

        use union
    """
    workspace = session.workspace
    stored = workspace.store[workspace.existing(name)]
    stored.pointer()
    workspace.use(stored.name)
    session.stand(None)
    if session.interactive:
        workspace.store.remember(stored.name)
        if not (stored.exists() or workspace.jobs.active(stored.name)):
            workspace.start(Request(stored.name, models=list(DEFAULT_MODELS)))
            return Result(notes=[f"Training {stored.name} in the background: {SAMPLES[stored.name]}."])
    elif not stored.exists():
        workspace.corpus()
    return Result(rows=[_size(session, stored.name)], notes=[f"Using {stored.name}."])


def _copies_of(session: Session, name: str) -> list[str]:
    copies = []
    for other in session.workspace.store.names():
        with suppress(UserError):
            text = session.workspace.store[other].part(TEXT)
            if text and text.meta.get("copy_of") == name:
                copies.append(other)
    return copies


@command("as `corpora`", uses_corpus=False, replayable=False)
def remove(session: Session, name: CorpusName, *, force: Force = False) -> Result:
    """Delete everything stored for a corpus. Your own files are not touched."""
    workspace = session.workspace
    stored = workspace.store[workspace.existing(name)]
    if not stored.exists():
        raise UserError(f"Nothing is stored for {stored.name} yet. `cancel` stops it loading.")
    session.permit(f"Delete {stored.name} with its text, models and learned words?", force)
    row = _size(session, stored.name)
    for job in workspace.jobs.active(stored.name):
        job.cancel()
        job.over.wait()
    # Lines typed while it was current, and tracebacks, may quote its text.
    session.history.forget_corpus(stored.name)
    faults.log_file(workspace.store.home).unlink(missing_ok=True)
    workspace.forget(stored.name)
    is_gone = stored.remove()
    workspace.store.remember()
    workspace.store.tidy()
    notes = [f"Removed {stored.name}."]
    if not is_gone:
        notes.append("Another shell has some of its files open. They go when wordshell next starts.")
    if copies := _copies_of(session, stored.name):
        for copy in filter(None, map(workspace.ready_corpus, copies)):
            # A copy made by release 1.0.0 has topic names with words of the text that it left out.
            with suppress(UserError), workspace.store[copy.name].editing_notes() as own:
                own.topic_names = names_within(copy.vocabulary, own.topic_names)
        notes.append(
            f"Its text is still in {listed(copies)}, copied by `train --as`; `remove` takes one at a time."
        )
    return Result(rows=[row], notes=notes, corpus=stored.name)


@command("summary `selection, documents`", saves=False)
def where(
    session: Session,
    selection: Annotated[str, Param("SELECTION|off", takes=Takes.SELECTION, completes="selection")],
) -> Result:
    """Set, show or clear the standing selection.

    Other selections narrow it. Training ignores it.

        where 2013..2015, lang=es
        where off
    """
    if selection.lower() == "off":
        session.stand(None)
    elif selection:
        session.stand(Selection(session.workspace.corpus(), selection).require_text())
    chosen = session.selection()
    documents = int(chosen.mask.sum())
    title = f"{counted(documents, 'document')} selected" if chosen else "No standing selection"
    return Result(
        title, summary={"selection": chosen.text or None, "documents": documents}, selection=chosen.text
    )

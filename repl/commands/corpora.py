"""Commands that list, switch, describe and remove corpora."""

from typing import Annotated, Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.options import Option, whole
from wordshell.corpora.samples import SAMPLES
from wordshell.corpora.wording import counted
from wordshell.models import DEFAULT_MODELS, Dataset, Force, Library
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import Param, Takes, command
from wordshell.repl.language.parameters import CorpusName, Sel
from wordshell.repl.output.corpus_facts import LISTED, described
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import table


@command(Dataset.info, draws=False)
def info(
    call: Call,
    selection: Sel,
    *,
    top: Annotated[int, Option("N", "How many authors, chats and files to name", whole(1, 10**6))] = LISTED,
    **options: Any,
) -> Reply:
    """Size, dates, authors, languages, skipped records and models.

    With a selection, it describes only those documents.

        info
        info 2013
    """
    return described(call.dataset.info(selection, **options), top)


@command(Library.corpora, uses_corpus=False)
def corpora(call: Call) -> Reply:
    """List the stored corpora."""
    found, current = call.library.corpora(), call.workspace.name
    listing = table(
        found.rows,
        ("  name", lambda row: ("* " if row.name == current else "  ") + row.name),
        ("documents", "documents", ","),
        ("words", "words", ","),
        ("models", lambda row: getattr(row, "problem", row.models)),
    )
    stored = {row.name for row in found.rows}
    notes = [f"`use {name}` opens {about}." for name, about in SAMPLES.items() if name not in stored]
    return Reply.of(found, "Corpora", listing, notes=notes)


@command(Library.corpora, draws=False)
def use(call: Call, name: CorpusName) -> Reply:
    """Make a corpus the current one.

    The samples `social` and `union` are built on first use.

        use union
    """
    workspace = call.workspace
    stored = workspace.store[workspace.existing(name)]
    stored.pointer()  # A newer format is refused before it becomes the current corpus.
    workspace.use(stored.name, remember=call.interactive)
    call.session.set_selection(None)
    if workspace.jobs.active(stored.name) and not stored.exists():
        return Reply(notes=[f"Using {stored.name}."])
    if call.interactive and not stored.exists():
        workspace.start(call.library.plan.missing(stored.name, *DEFAULT_MODELS))
        return Reply(notes=[f"Training {stored.name} in the background: {SAMPLES[stored.name]}."])
    if not stored.exists():
        workspace.wait(workspace.start(call.library.plan.missing(stored.name)))
    return Reply.of(call.library.corpora(stored.name), notes=[f"Using {stored.name}."])


@command(Library.remove, uses_corpus=False, replayable=False, draws=False)
def remove(call: Call, name: CorpusName, *, force: Force = False) -> Reply:
    """Delete everything stored for a corpus. Your own files are not touched."""
    name = call.workspace.existing(name)
    if call.workspace.jobs.active(name) and not call.workspace.store[name].exists():
        raise UserError(f"Nothing is stored for {name} yet. `cancel` stops it loading.")
    for job in call.workspace.jobs.active(name) if force else ():
        job.cancel()
        job.over.wait()
    found = call.library.remove(name, force=force)
    call.workspace.forget(name)
    return Reply.of(found, notes=[f"Removed {name}."])


@command(Dataset.where, saves=False)
def where(
    call: Call, selection: Annotated[str, Param("SELECTION|off", kind="selection", takes=Takes.SELECTION)]
) -> Reply:
    """Set, show or clear the standing selection.

    Other selections narrow it. Training ignores it.

        where 2013..2015, lang=es
        where off
    """
    everything = call.workspace.dataset()
    chosen = (
        everything
        if selection.lower() == "off"
        else everything.select(selection)
        if selection
        else call.dataset
    )
    found = chosen.where()
    call.session.set_selection(chosen if found.selection else None)
    size = f"{counted(found.summary.documents, 'document')} selected"
    return Reply.of(found, size if found.selection else "No standing selection")

"""Commands that read text and train models."""

from dataclasses import replace
from typing import Annotated, Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.inputs import READERS_VERSION, default_name, find_paths, fingerprint
from wordshell.corpora.options import LoadOptions
from wordshell.corpora.pointer import TEXT
from wordshell.corpora.selections import Selection
from wordshell.models.catalogue import DEFAULT_MODELS, with_extensions
from wordshell.repl.build_options import (
    LOADING_OPTIONS,
    RESOURCE_OPTIONS,
    TRAINING_OPTIONS,
    model_names,
    take_loading,
    take_resources,
)
from wordshell.repl.declaring import Param, Takes, command
from wordshell.repl.describing import describe
from wordshell.repl.grammar import UsageError
from wordshell.repl.job_news import finish, load_notes
from wordshell.repl.parameters import As, Force, flag
from wordshell.repl.request import LOADING, Request
from wordshell.repl.session import Session
from wordshell.repl.views.result import Result

Paths = Annotated[list[str], Param("PATH...", takes=Takes.VALUES, completes="path", required=True)]


def claim(session: Session, name: str, force: bool) -> bool:
    """Whether something called `name` is to be replaced, which the user must agree to."""
    session.workspace.store[name].check_writable()
    session.forces = True  # When the line is run again, the name will be taken.
    taken = session.workspace.store[name].exists() or bool(session.workspace.jobs.active(name))
    if taken:
        session.permit(
            f"A corpus called {name} exists (--as gives this one another name). Replace it, and what you "
            "taught it if this is other text?",
            force,
        )
    return taken


def _loading(
    session: Session, patterns: list[str], name: str | None, loading: dict[str, Any], force: bool
) -> Request:
    paths = find_paths(patterns)
    stored = session.workspace.store[name or default_name(paths)]
    request = Request(stored.name, [str(path) for path in paths], loading=loading)
    coming = any(
        (j.request.paths, j.request.loading) == (request.paths, loading)
        for j in session.workspace.jobs.active(stored.name)
    )
    try:
        meta = text.meta if (text := stored.part(TEXT)) else {}
    except UserError:
        if not (force or session.interactive):
            raise
        stored.pointer()  # Damaged text can be replaced, but not a newer format.
        meta = {}
    same = meta.get("inputs") == fingerprint(paths, LoadOptions(**loading))
    may_differ = "added" in meta or meta.get("readers") != READERS_VERSION
    if coming or (same and not (force and may_differ)):
        session.terminal.note(f"{stored.name} already holds this input, so it is not read again.")
        return Request(stored.name)
    return replace(request, replaces=claim(session, stored.name, force))


def make_current(session: Session, name: str) -> None:
    session.workspace.use(name)
    session.workspace.store.remember(name)


@command("as `info`", options=(*LOADING_OPTIONS, *RESOURCE_OPTIONS))
def load(session: Session, paths: Paths, *, as_: As = None, force: Force = False, **given: Any) -> Result:
    """Read files, folders, globs or archives into a corpus.

    The corpus becomes the current one. The same input again is reused.

        load chats/*.txt --as chats
    """
    request = _loading(session, paths, as_, take_loading(given), force)
    if request.brings_text:
        job = session.workspace.start(replace(request, **take_resources(given)))
        session.workspace.wait(job)
        job.announced.add(LOADING)
    make_current(session, request.name)
    return describe(session, Selection(session.workspace.corpus()))


@command("rows `model, seconds`", options=(*TRAINING_OPTIONS, *LOADING_OPTIONS, *RESOURCE_OPTIONS))
def train(
    session: Session,
    paths: Annotated[list[str], Param("PATH...", takes=Takes.VALUES, completes="path")],
    *,
    as_: As = None,
    within: Annotated[
        str,
        Param("SELECTION", "With --as: copy only these documents", Takes.SELECTION, completes="selection"),
    ] = "",
    only: Annotated[
        list[str] | None,
        Param("MODELS", "Some of vectors,topics,predictor", parse=model_names, choices=DEFAULT_MODELS),
    ] = None,
    reset: Annotated[bool, flag("Forget the remembered settings first")] = False,
    force: Force = False,
    **given: Any,
) -> Result:
    """Load, if paths are given, then build models in the background.

    Builds what is missing or has new settings, and remembers the settings for the corpus. With --as and no
    path it works on a copy of the current corpus.

        train --topics 12
        train --as wide --window 10 --only vectors
        train export.zip
    """
    workspace = session.workspace
    loading = take_loading(given)
    resources = take_resources(given)
    if given.get("cbow") and given.setdefault("method", "word2vec") != "word2vec":
        raise UsageError("--cbow is a kind of --method word2vec.")
    if "method" in given:
        given.setdefault("cbow", False)
    if within and (paths or not as_):
        raise UsageError("--in trains on a copy of the current corpus, so it needs --as NAME and no path.")
    if loading and not paths:
        raise UsageError(
            f"--{next(iter(loading)).replace('_', '-')} is about reading files, so it needs a PATH."
        )
    if paths:
        request = _loading(session, paths, as_, loading, force)
    elif as_ and (within or as_.lower() != workspace.name):
        source = workspace.corpus()
        name = workspace.store[as_].name
        Selection(source, within).require_text()
        request = Request(name, copy_of=source.name, selection=within, replaces=claim(session, name, force))
    else:
        request = Request(workspace.name)
    starts_afresh = reset or (paths and request.brings_text)
    remembered = {} if starts_afresh else workspace.store[request.copy_of or request.name].pointer().settings
    models = with_extensions(only or DEFAULT_MODELS, given, remembered)
    request = replace(request, **resources, models=models, settings=given, reset=reset)
    job = workspace.start(request)
    if session.interactive:
        result = Result(
            notes=[f"Job {job.number}: training {request.name} in the background. Ask away meanwhile."]
        )
    else:
        result = finish(session, job)
    if paths:
        make_current(session, request.name)
    elif as_:
        workspace.use(request.name)
    return result


@command("as `info`, and summary `added`", options=(*LOADING_OPTIONS, *RESOURCE_OPTIONS))
def add(session: Session, paths: Paths, **given: Any) -> Result:
    """Read more text into the current corpus, and rebuild its models.

    Messages that it already has are skipped, even if a contact was renamed or the time zone changed.

        add newer-export.zip
    """
    workspace = session.workspace
    found = [str(path) for path in find_paths(paths)]
    name = workspace.corpus(session.name_to_change()).name
    state = workspace.store[name].pointer()
    had = [kind for kind in DEFAULT_MODELS if kind in (*state.parts, *state.retired)]
    models = with_extensions(had, {}, state.settings)
    job = workspace.start(
        Request(name, found, adds=True, loading=take_loading(given), models=models, **take_resources(given))
    )
    if session.interactive:
        return Result(notes=[f"Job {job.number}: adding to {name} in the background."])
    workspace.wait(job)
    result = describe(session, Selection(workspace.corpus()))
    result.summary["added"] = (job.addition or {}).get("added")
    result.notes += load_notes(session, job) + list(job.refused.values())
    return result

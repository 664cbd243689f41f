"""Commands that read text and train models, and those that manage that work."""

import codecs
from dataclasses import fields, replace
from typing import Annotated, Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.inputs import default_name, find_paths, fingerprint
from wordshell.corpora.options import LoadOptions
from wordshell.corpora.selections import Selection
from wordshell.corpora.store import TEXT
from wordshell.models.catalogue import DEFAULT_MODELS, MODELS
from wordshell.repl.commands.corpora import describe, report_facts
from wordshell.repl.declaring import Param, Takes, command
from wordshell.repl.grammar import UsageError
from wordshell.repl.jobs import Job
from wordshell.repl.parameters import Force, byte_size, decimal, flag, whole
from wordshell.repl.request import LOADING, Request
from wordshell.repl.session import Session
from wordshell.repl.views.result import Result, Table


def _encoding(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise ValueError("an encoding such as utf-8, cp1252 or shift_jis") from None


def _zone(name: str) -> str:
    import zoneinfo

    zones = {zone.lower(): zone for zone in zoneinfo.available_timezones()}
    if name.lower() not in zones:
        raise ValueError("a time zone such as Europe/Madrid or UTC")
    return zones[name.lower()]


def _model_names(text: str) -> list[str]:
    names = text.lower().split(",")
    if not set(names) <= set(DEFAULT_MODELS):
        raise ValueError(f"some of {','.join(DEFAULT_MODELS)}")
    return [name for name in MODELS if name in names]


def _topic_count(text: str) -> int | str:
    return "auto" if text.lower() == "auto" else whole(2, 500)(text)


LOADING_OPTIONS = (
    Param("COLUMN", "The column of text; join several with commas", name="text"),
    Param("COLUMN", "The column of dates", name="date"),
    Param("COLUMN", "The column of authors", name="author"),
    flag("Read 03/04/2021 as 3 April", "day_first"),
    flag("Read 03/04/2021 as March 4", "month_first"),
    Param("NAME", "The files' encoding, if it is detected wrongly", parse=_encoding, name="encoding"),
    Param("NAME", "The files' format, if it is detected wrongly", parse=str.lower, name="format"),
    Param("ZONE", "Where epoch and UTC times were written (default: here)", parse=_zone, name="timezone"),
    Param("SHARE", "Keep this share of each file, such as 0.1", parse=decimal(1e-6, 1), name="sample"),
    flag("Drop documents with swear words or slurs", "drop_profane"),
    flag("Keep only the first of documents with the same text", "unique"),
    Param("N", "The seed of all random choices (default 0)", parse=whole(0, 2**32 - 1), name="seed"),
)
RESOURCE_OPTIONS = (
    Param("N", "Cores to use (default: all)", parse=whole(1, 1024), name="threads"),
    Param("SIZE", "Memory to stay within (default: 3/4 of the machine's)", parse=byte_size, name="memory"),
    Param("ADDRESS", "A Dask scheduler to send shards of the text to", name="cluster"),
)
TRAINING_OPTIONS = (
    Param("", "Vectors: how they are made (default svd)", choices=("svd", "word2vec", "pmi"), name="method"),
    flag("Vectors: word2vec by CBOW, not skip-gram", "cbow"),
    Param("N", "Vectors: dimensions", parse=whole(2, 1000), name="dim"),
    Param(
        "N",
        "Vectors: words on each side (default 5); for pmi, the whole width (8)",
        parse=whole(1, 50),
        name="window",
    ),
    Param("N", "Vectors: uses that a word needs", parse=whole(1, 10**9), name="min_count"),
    Param(
        "N|auto", "Topics: how many; auto runs a sweep", parse=_topic_count, choices=("auto",), name="topics"
    ),
    Param("", "Topics: labmt keeps only its rated words", choices=("common", "labmt"), name="vocabulary"),
    Param("", "Topics: what to fit them to", choices=("day", "document"), name="unit"),
    Param("N", "Predictor: the longest n-gram (default 5)", parse=whole(1, 8), name="order"),
    flag("Predictor: also train the small neural network", "neural"),
    Param("SIZE", "Predictor: drop rare n-grams to fit, as in 20MB", parse=byte_size, name="prune"),
    Param("SHARE", "Predictor: keep documents aside for `evaluate`", parse=decimal(0, 0.9), name="holdout"),
)

Paths = Annotated[list[str], Param("PATH...", takes=Takes.VALUES, completes="path", required=True)]
As = Annotated[str | None, Param("NAME", "The corpus's name (default: the file's)")]


def _take_loading(given: dict[str, Any]) -> dict[str, Any]:
    """Remove the options about reading. The seed serves training too."""
    names = [field.name for field in fields(LoadOptions) if field.name != "seed"]
    loading = {name: given.pop(name) for name in names if name in given}
    if "sample" in loading:
        loading["seed"] = given.get("seed", 0)
    if loading.get("day_first") and loading.get("month_first"):
        raise UsageError("Give either --day-first or --month-first.")
    return loading


def take_resources(given: dict[str, Any]) -> dict[str, Any]:
    return {option.name: given.pop(option.name) for option in RESOURCE_OPTIONS if option.name in given}


def claim(session: Session, name: str, force: bool) -> bool:
    """Whether something called `name` is to be replaced, which the user must agree to."""
    taken = session.workspace.store[name].exists() or bool(session.workspace.jobs.active(name))
    if taken:
        session.permit(
            f"A corpus called {name} exists (--as gives this one another name). Replace it?", force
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
    text = stored.part(TEXT)
    same = text and text.meta["inputs"] == fingerprint(paths, LoadOptions(**loading))
    if coming or (text and same and not (force and "added" in text.meta)):
        session.terminal.note(f"{stored.name} already holds this input, so it is not read again.")
        return Request(stored.name)
    return replace(request, replaces=claim(session, stored.name, force))


def make_current(session: Session, name: str) -> None:
    session.workspace.use(name)
    session.workspace.store.remember(name)


def finish(session: Session, job: Job) -> Result:
    session.workspace.wait(job)
    if job.refused and not job.finished.keys() - {LOADING}:
        raise UserError(" ".join(job.refused.values()))
    rows = [
        {"model": task, "seconds": seconds or 0.0}
        for task, seconds in job.finished.items()
        if task != LOADING
    ]
    cells = [(task, "up to date" if s is None else f"{s:.1f} s") for task, s in job.finished.items()]
    notes = load_notes(session, job) + list(job.refused.values())
    return Result("Trained", rows, views=[Table(("", ""), cells)], notes=notes, corpus=job.request.name)


def load_notes(session: Session, job: Job) -> list[str]:
    """What a job's loading found, unless that has been said."""
    corpus = session.workspace.ready_corpus(job.request.name)
    if LOADING not in job.finished or LOADING in job.announced or corpus is None:
        return []
    job.announced.add(LOADING)
    if job.request.sample or job.request.copy_of:
        return []
    size = f"{corpus.name}: {len(corpus):,} documents, {corpus.words:,} words."
    size += f" {job.addition['added']:,} of the documents are new." if job.addition else ""
    return [size, *(f"{name}: {value}" for name, value in report_facts(corpus, job.addition))]


@command("as `info`", options=(*LOADING_OPTIONS, *RESOURCE_OPTIONS))
def load(session: Session, paths: Paths, *, as_: As = None, force: Force = False, **given: Any) -> Result:
    """Read files, folders, globs or archives into a corpus.

    The corpus becomes the current one. The same input again is reused.

        load chats/*.txt --as chats
    """
    request = _loading(session, paths, as_, _take_loading(given), force)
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
        Param("MODELS", "Some of vectors,topics,predictor", parse=_model_names, choices=DEFAULT_MODELS),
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
    workspace, loading, resources = session.workspace, _take_loading(given), take_resources(given)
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
        source, name = workspace.corpus(), workspace.store[as_].name
        Selection(source, within).require_text()
        request = Request(name, copy_of=source.name, selection=within, replaces=claim(session, name, force))
    else:
        request = Request(workspace.name)
    models = only or list(DEFAULT_MODELS)
    request = replace(request, **resources, models=models, settings=given, reset=reset)
    remembered = (
        {}
        if reset or (paths and request.brings_text)
        else workspace.store[request.copy_of or request.name].state()["settings"]
    )
    if given.get("neural") or (remembered.get("neural") and "predictor" in request.models):
        request.models = [kind for kind in MODELS if kind in (*request.models, "predictor", "neural")]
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
    workspace, found = session.workspace, [str(path) for path in find_paths(paths)]
    name = workspace.corpus(session.name_to_change()).name
    models = [kind for kind in MODELS if kind in workspace.store[name].state()["parts"] and kind != "sweep"]
    job = workspace.start(
        Request(name, found, adds=True, loading=_take_loading(given), models=models, **take_resources(given))
    )
    if session.interactive:
        return Result(notes=[f"Job {job.number}: adding to {name} in the background."])
    workspace.wait(job)
    result = describe(session, Selection(workspace.corpus()))
    result.summary["added"] = (job.addition or {}).get("added")
    result.notes += load_notes(session, job) + list(job.refused.values())
    return result


@command("rows `job, corpus, status, progress`", uses_corpus=False, replayable=False)
def jobs(session: Session) -> Result:
    """List background work."""
    rows, cells = [], []
    for job in session.workspace.jobs.all:
        progress = 1.0 if job.status == "done" else job.fraction
        rows.append(
            {"job": job.number, "corpus": job.request.name, "status": job.status, "progress": progress}
        )
        detail = (
            job.describe()
            if job.status == "running"
            else job.error or f"{job.request.name}: {', '.join(job.finished)}"
        )
        cells.append((str(job.number), job.status, detail))
    return Result("Jobs" if rows else "No jobs", rows, views=[Table(("", "", ""), cells)] if rows else [])


@command(saves=False, uses_corpus=False, replayable=False)
def wait(session: Session) -> Result:
    """Wait for background work. Ctrl-C stops the wait, not the work."""
    results = [finish(session, job) for job in session.workspace.jobs.active()]
    for earlier in results[:-1]:
        session.terminal.show("wait", earlier, session.workspace.name)
    return results[-1] if results else Result(notes=["No job is running."])


@command(saves=False, uses_corpus=False, replayable=False)
def cancel(
    session: Session, number: Annotated[int | None, Param("N", parse=whole(1, 10**6))] = None
) -> Result:
    """Stop job N, or all jobs. Models that are finished stay."""
    chosen = [job for job in session.workspace.jobs.active() if number in (None, job.number)]
    if number and not chosen:
        raise UserError(f"Job {number} is not running. See `jobs`.")
    for job in chosen:
        job.cancel()
    for job in chosen:
        job.over.wait()
        job.announced.add("end")
    session.workspace.store.clear_debris()
    return Result(notes=[f"Cancelled job {job.number}." for job in chosen] or ["No job is running."])

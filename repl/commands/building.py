"""Commands that read text and train models."""

from dataclasses import replace
from typing import Annotated, Any

from wordshell.models import (
    LOADING,
    LOADING_OPTIONS,
    PRETRAINED_OPTIONS,
    RESOURCE_OPTIONS,
    TRAINING_OPTIONS,
    Dataset,
    Library,
    Request,
)
from wordshell.repl.call import Call
from wordshell.repl.jobs.news import finish, load_notes
from wordshell.repl.language.declaring import Param, Takes, command
from wordshell.repl.language.parameters import Paths
from wordshell.repl.output.corpus_facts import described
from wordshell.repl.output.reply import Reply


def _with_download_settled(call: Call, request: Request) -> Request:
    """Announce a download that --pretrained has agreed to. Any other needs a yes at the prompt."""
    if not (download := call.library.plan.download(request)):
        return request
    if request.may_download:
        call.terminal.note(f"Getting {download} from Hugging Face, once. Your text stays here.")
    elif call.interactive and call.terminal.confirm(f"Download {download} from Hugging Face?"):
        return replace(request, may_download=True)
    return request


@command(Library.load, LOADING_OPTIONS, RESOURCE_OPTIONS, draws=False)
def load(call: Call, paths: Paths, **options: Any) -> Reply:
    """Read files, folders, globs or archives into a corpus.

    The corpus becomes the current one. The same input again is reused.

        load chats/*.txt --as chats
    """
    request = call.library.plan.load(paths, **options)
    call.needs_force |= request.brings_text
    if request.brings_text:
        job = call.workspace.start(request, options.get("force", False))
        call.workspace.wait(job)
        job.announced.add(LOADING)
    call.workspace.use(request.name, remember=True)
    reply = described(call.workspace.dataset().info())
    if request.reuses_input:
        reply.notes.append(f"{request.name} already holds this input, so it is not read again.")
    return reply


@command(Dataset.train, PRETRAINED_OPTIONS, TRAINING_OPTIONS, LOADING_OPTIONS, RESOURCE_OPTIONS, draws=False)
def train(
    call: Call, paths: Annotated[list[str], Param("PATH...", kind="path", takes=Takes.VALUES)], **options: Any
) -> Reply:
    """Load, if paths are given, then build models in the background.

    Builds what is missing or has new settings, and remembers the settings for the corpus. With --as and no
    path it works on a copy of the current corpus. --pretrained adds a sentence encoder, for search by sense,
    finer mood and topics across languages, and a language model, for prediction.

        train --topics 12
        train --as wide --window 10 --only vectors
        train export.zip
    """
    workspace = call.workspace
    is_copy = bool(options.get("name")) and not paths
    current = workspace.dataset().name if is_copy else workspace.name  # A copy waits for its source's text.
    request = call.library.plan.train(current, paths or None, **options)
    call.needs_force |= request.brings_text
    job = workspace.start(_with_download_settled(call, request), options.get("force", False))
    if call.interactive:
        reply = Reply(
            notes=[f"Job {job.number}: training {request.name} in the background. Ask away meanwhile."]
        )
    else:
        reply = finish(call.session, job)
    if paths or is_copy:
        workspace.use(request.name, remember=bool(paths))
    reply.ignored_selection = call.session.where
    return reply


@command(Dataset.add, LOADING_OPTIONS, RESOURCE_OPTIONS, draws=False)
def add(call: Call, paths: Paths, **options: Any) -> Reply:
    """Read more text into the current corpus.

    Messages that it already has are skipped, even if a contact was renamed or the time zone changed.
    New ones are counted and given topics and a mood at once. Vectors and topics are fitted again when
    a tenth of the text is new to them, or by `train`.

        add newer-export.zip
    """
    dataset = call.dataset_to_change()
    job = call.workspace.start(
        _with_download_settled(call, call.library.plan.add(dataset.name, paths, **options))
    )
    if call.interactive:
        return Reply(notes=[f"Job {job.number}: adding to {dataset.name} in the background."])
    call.workspace.wait(job)
    reply = described(dataset.after_adding(job.log))
    reply.notes[:0] = load_notes(call.session, job)
    return reply

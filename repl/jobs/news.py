"""What a job has to say: as the reply to waiting for it, or as notices at the prompt."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from wordshell.corpora.errors import UserError
from wordshell.models.building.answers import training_result
from wordshell.models.building.request import LOADING
from wordshell.repl.jobs.running import Job
from wordshell.repl.output.corpus_facts import report_facts
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Facts, Prose, Table
from wordshell.repl.session import Session
from wordshell.repl.suggested import suggest_questions


def finish(session: Session, job: Job) -> Reply:
    session.workspace.wait(job)
    cells = [
        (task, "up to date" if seconds is None else f"{seconds:.1f} s")
        for task, seconds in job.log.finished.items()
    ]
    reply = Reply.of(training_result(job.request, job.log), "Trained", Table(("", ""), cells))
    if questions := suggest_questions(session, job.request.name):
        reply.views = [*reply.views, Prose("Try:", "dim"), Facts(questions)]
    reply.notes[:0] = load_notes(session, job)
    return reply


def load_notes(session: Session, job: Job) -> list[str]:
    """What a job's loading found, unless that has been said."""
    corpus = session.library.opened[job.request.name].ready_corpus()
    if LOADING not in job.log.finished or LOADING in job.announced or corpus is None:
        return []
    job.announced.add(LOADING)
    if job.request.sample or job.request.copy_of:
        return []
    size = f"{corpus.name}: {len(corpus):,} documents, {corpus.words:,} words."
    if added := job.log.added:
        size += f" {added.documents:,} of the documents are new."
    facts = report_facts(added.report if added else corpus.meta["report"])
    return [size, *(f"{name}: {value}" for name, value in facts)]


def untold_news(session: Session) -> Iterator[tuple[Callable[[str], None], str]]:
    """What jobs have done that nobody has been told."""
    terminal = session.terminal
    for job in session.workspace.jobs.all:
        if LOADING in job.log.finished and LOADING not in job.announced:
            with suppress(UserError):
                yield from ((terminal.note, note) for note in load_notes(session, job))
        if job.over.is_set() and "end" not in job.announced:
            job.announced.add("end")
            yield from ((terminal.note, message) for message in job.log.refused.values())
            if job.error:
                yield terminal.error, f"Job {job.number} failed. {job.error}"
            elif "sweep" in job.log.finished:
                yield terminal.note, f"The sweep of {job.request.name} is done: `sweep` shows it."
            elif done := [task for task in job.log.finished if task != LOADING]:
                yield terminal.note, f"{job.request.name} is ready: {', '.join(done)}."
                # A sample trains behind the banner, which has its own things to try.
                questions = [] if job.request.sample else suggest_questions(session, job.request.name)
                width = max((len(line) for line, _ in questions), default=0)
                yield from ((terminal.note, f"  {line:{width}}  {asked}") for line, asked in questions)

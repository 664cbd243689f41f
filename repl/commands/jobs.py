"""Commands that manage background work."""

from dataclasses import dataclass
from typing import Annotated

from wordshell.corpora.errors import UserError
from wordshell.corpora.options import whole
from wordshell.repl.call import Call
from wordshell.repl.jobs.news import finish
from wordshell.repl.jobs.running import Job
from wordshell.repl.language.declaring import Param, command
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import table


@dataclass(frozen=True)
class JobRow:
    job: int
    corpus: str
    status: str
    progress: float


def _detail(job: Job) -> str:
    if job.status == "running":
        return job.describe()
    return job.error or f"{job.request.name}: {', '.join(job.log.finished)}"


@command(uses_corpus=False, replayable=False)
def jobs(call: Call) -> Reply:
    """List background work.

    In JSON each row has `job, corpus, status, progress`.
    """
    every = call.workspace.jobs.all
    if not every:
        return Reply("No jobs")
    rows = [
        JobRow(job.number, job.request.name, job.status, 1.0 if job.status == "done" else job.fraction)
        for job in every
    ]
    return Reply("Jobs", [table(every, ("", "number"), ("", "status"), ("", _detail))], rows=rows)


@command(saves=False, uses_corpus=False, replayable=False)
def wait(call: Call) -> Reply:
    """Wait for background work. Ctrl-C stops the wait, not the work."""
    replies = [finish(call.session, job) for job in call.workspace.jobs.active()]
    for earlier in replies[:-1]:
        call.terminal.show("wait", earlier, call.workspace.name)
    return replies[-1] if replies else Reply(notes=["No job is running."])


@command(saves=False, uses_corpus=False, replayable=False)
def cancel(call: Call, number: Annotated[int | None, Param("N", parse=whole(1, 10**6))] = None) -> Reply:
    """Stop job N, or all jobs. Models that are finished stay."""
    chosen = [job for job in call.workspace.jobs.active() if number in (None, job.number)]
    if number and not chosen:
        raise UserError(f"Job {number} is not running. See `jobs`.")
    for job in chosen:
        job.cancel()
    for job in chosen:
        job.over.wait()
        job.announced.add("end")
    call.workspace.store.tidy()
    return Reply(notes=[f"Cancelled job {job.number}." for job in chosen] or ["No job is running."])

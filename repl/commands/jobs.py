"""Commands that manage background work."""

from typing import Annotated

from wordshell.corpora.errors import UserError
from wordshell.repl.declaring import Param, command
from wordshell.repl.job_news import finish
from wordshell.repl.parameters import whole
from wordshell.repl.session import Session
from wordshell.repl.views.result import Result
from wordshell.repl.views.shapes import Table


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
    session.workspace.store.tidy()
    return Result(notes=[f"Cancelled job {job.number}." for job in chosen] or ["No job is running."])

"""Background jobs: each is a worker process, followed by a thread of the shell."""

import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from wordshell.corpora.compute.memory import default_memory, over_the_cap, smaller_job
from wordshell.corpora.store.home import Store
from wordshell.models.building.request import LOADING, BuildLog, Progress, Request
from wordshell.models.registry import MODELS
from wordshell.repl.jobs.messages import Failed, Message, Started, decoded

if TYPE_CHECKING:
    import subprocess

MEMORY_CHECK_SECONDS = 0.01
LOADING_COST = 3.0  # beside the models' costs


@dataclass
class Job:
    number: int
    request: Request
    task: str = ""
    stage: str = "starting"
    fraction: float = 0.0
    log: BuildLog = field(default_factory=BuildLog)
    error: str | None = None
    cancelled: bool = False
    announced: set[str] = field(default_factory=set)
    started: float = field(default_factory=time.monotonic)
    over: threading.Event = field(default_factory=threading.Event)
    process: "subprocess.Popen[bytes] | None" = None

    @property
    def status(self) -> str:
        if not self.over.is_set():
            return "running"
        return "cancelled" if self.cancelled else "failed" if self.error else "done"

    @property
    def seconds_left(self) -> float | None:
        elapsed = time.monotonic() - self.started
        return elapsed * (1 - self.fraction) / self.fraction if self.fraction > 0.05 else None

    def will_bring(self, task: str) -> bool:
        settled = task in self.log.finished or task in self.log.refused or self.over.is_set()
        return task in self.request.tasks and not settled

    def describe(self) -> str:
        task = f"{self.task}, " if self.task not in ("", LOADING) else ""
        left = ""
        if (seconds := self.seconds_left) is not None:
            left = f", {seconds / 60:.0f} min left" if seconds > 100 else f", {seconds:.0f} s left"
        return f"{self.request.name}: {task}{self.stage} {self.fraction:.0%}{left}"

    def take(self, message: Message) -> None:
        if isinstance(message, Failed):
            self.error = message.reason
        elif isinstance(message, Progress):
            self.task, self.stage = message.task, message.stage
            costs = {
                task: MODELS[task].cost if task in MODELS else LOADING_COST
                for task in (*self.request.tasks, self.task)
            }
            done = sum(costs[task] for task in (*self.log.finished, *self.log.refused))
            done += message.fraction * costs[self.task]
            self.fraction = max(self.fraction, min(done / sum(costs.values()), 0.99))
        elif not isinstance(message, Started):
            self.log.record(message)

    def cancel(self) -> None:
        self.cancelled = True
        if self.process:
            self.process.kill()


def _watch_memory(job: Job, pid: int) -> None:
    """Stop the worker once its resident memory passes the job's cap. From outside, as it may hold the GIL."""
    import psutil

    cap = job.request.resources.memory or default_memory()
    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        while worker.memory_info().rss <= cap:
            if job.over.wait(MEMORY_CHECK_SECONDS):
                return
        job.error = over_the_cap(cap, job.stage)
        worker.kill()


def worker_events(job: Job, home: Path) -> Iterator[Message]:
    import subprocess

    # A session of its own keeps the terminal's Ctrl-C away. -P keeps the user's files from being imported.
    command = [sys.executable, "-P", "-m", "wordshell.repl.jobs.worker"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
    ) as child:
        assert child.stdin and child.stdout
        job.process = child
        if job.cancelled:
            child.kill()
        with suppress(BrokenPipeError), child.stdin:
            child.stdin.write(json.dumps([os.getpid(), str(home), job.request.as_json()]).encode())
        for event in (decoded(line) for line in child.stdout if line.endswith(b"\n")):
            if isinstance(event, Started):
                threading.Thread(target=_watch_memory, args=(job, event.pid), daemon=True).start()
                continue
            yield event
            if isinstance(event, Failed):
                child.kill()
                break
        if child.wait() and not (job.cancelled or job.error):
            cause = "crashed. Nothing stored was lost."
            if child.returncode == -9:
                cause = "was killed, most likely for want of memory. Nothing stored was lost. "
                cause += f"Close other programs, or {smaller_job(job.stage)}."
            yield Failed(f"The worker {cause}")


class Jobs:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.all: list[Job] = []

    def active(self, name: str | None = None) -> list[Job]:
        return [job for job in self.all if not job.over.is_set() and name in (None, job.request.name)]

    def start(self, request: Request) -> Job:
        job = Job(len(self.all) + 1, request)
        earlier = self.active(request.name)
        self.all.append(job)
        threading.Thread(target=self._follow, args=(job, earlier), daemon=True).start()
        return job

    def _follow(self, job: Job, earlier: list[Job]) -> None:
        try:
            for other in earlier:
                job.stage = f"waiting for job {other.number}"
                while not (job.cancelled or other.over.wait(0.05)):
                    pass
            job.started = time.monotonic()
            for event in () if job.cancelled else worker_events(job, self.home):
                job.take(event)
            if job.error:
                Store(self.home)[job.request.name].tidy()
        except OSError as error:
            job.error = None if job.cancelled else f"Could not run a worker: {error}."
        finally:
            job.over.set()

    def cancel_all(self) -> None:
        for job in (active := self.active()):
            job.cancel()
        for job in active:
            job.over.wait(5)

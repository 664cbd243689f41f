"""Background jobs: each is a worker process, followed by a thread of the shell."""

import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordshell.corpora.memory import default_memory
from wordshell.corpora.store import Store
from wordshell.repl.request import LOADING, Request

if TYPE_CHECKING:
    import subprocess

MEMORY_CHECK_SECONDS = 0.01
EVENTS = {"pid", "progress", "finished", "addition", "refused", "failed"}
# Roughly how the time of a job divides, for its percentage.
TASK_WEIGHTS = {LOADING: 3.0, "vectors": 3.0, "predictor": 0.6, "topics": 2.0, "neural": 40.0}


@dataclass
class Job:
    number: int
    request: Request
    task: str = ""
    stage: str = "starting"
    fraction: float = 0.0
    finished: dict[str, float | None] = field(default_factory=dict)  # seconds, or None if already up to date
    refused: dict[str, str] = field(default_factory=dict)
    addition: dict[str, Any] | None = None  # what `add` found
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
        settled = task in self.finished or task in self.refused or self.over.is_set()
        return task in self.request.tasks and not settled

    def describe(self) -> str:
        task = f"{self.task}, " if self.task not in ("", LOADING) else ""
        left = ""
        if (seconds := self.seconds_left) is not None:
            left = f", {seconds / 60:.0f} min left" if seconds > 100 else f", {seconds:.0f} s left"
        return f"{self.request.name}: {task}{self.stage} {self.fraction:.0%}{left}"

    def take(self, event: dict[str, Any]) -> None:
        if "progress" in event:
            self.task, self.stage, done = event["progress"]
            weights = {task: TASK_WEIGHTS.get(task, 3.0) for task in (*self.request.tasks, self.task)}
            behind = sum(weights[task] for task in (*self.finished, *self.refused))
            self.fraction = max(
                self.fraction, min((behind + done * weights[self.task]) / sum(weights.values()), 0.99)
            )
        elif "finished" in event:
            self.finished.update([event["finished"]])
        elif "addition" in event:
            self.addition = event["addition"]
        elif "refused" in event:
            self.refused.update([event["refused"]])
        else:
            self.error = event["failed"]

    def cancel(self) -> None:
        self.cancelled = True
        if self.process:
            self.process.kill()


def _watch_memory(job: Job, pid: int) -> None:
    """Stop the worker once its resident memory passes the job's cap. From outside, as it may hold the GIL."""
    import psutil

    cap = job.request.memory or default_memory()
    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        while worker.memory_info().rss <= cap:
            if job.over.wait(MEMORY_CHECK_SECONDS):
                return
        job.error = f"The job passed its --memory of {cap / 1e9:.2g} GB while {job.stage}, and was stopped. "
        job.error += f"Nothing stored was lost. Raise --memory, or {_smaller_job(job)}."
        worker.kill()


def _smaller_job(job: Job) -> str:
    if job.stage in ("starting", "reading", "sorting"):  # A sample is drawn after all has been read.
        return "load fewer or smaller files"
    return "load a part of the text with --sample"


def _event(line: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        event = json.loads(line)
        if isinstance(event, dict) and len(event) == 1 and event.keys() <= EVENTS:
            return event
    said = line.decode(errors="replace").strip()[:80]
    return {"failed": f"Something in this Python installation wrote '{said}' among the worker's reports."}


def worker_events(job: Job, home: Path) -> Iterator[dict[str, Any]]:
    import subprocess

    # A session of its own keeps the terminal's Ctrl-C away. -P keeps the user's files from being imported.
    command = [sys.executable, "-P", "-m", "wordshell.repl.worker"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
    ) as child:
        assert child.stdin and child.stdout
        job.process = child
        if job.cancelled:
            child.kill()
        with suppress(BrokenPipeError), child.stdin:
            child.stdin.write(json.dumps([os.getpid(), str(home), asdict(job.request)]).encode())
        for event in (_event(line) for line in child.stdout if line.endswith(b"\n")):
            if "pid" in event:
                threading.Thread(target=_watch_memory, args=(job, event["pid"]), daemon=True).start()
                continue
            yield event
            if "failed" in event:
                child.kill()
                break
        if child.wait() and not (job.cancelled or job.error):
            cause = "crashed. Nothing stored was lost."
            if child.returncode == -9:
                cause = "was killed, most likely for want of memory. Nothing stored was lost. "
                cause += f"Close other programs, or {_smaller_job(job)}."
            yield {"failed": f"The worker {cause}"}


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

"""Which corpus is current, and getting what it lacks: by waiting for a job, or by asking and starting one."""

from dataclasses import replace

from wordshell.corpora.errors import NeedsForce, UserError
from wordshell.corpora.samples import SAMPLES
from wordshell.corpora.store.pointer import INDEX
from wordshell.models.building.request import LOADING, Request
from wordshell.models.dataset import Dataset
from wordshell.models.library import Library
from wordshell.models.opened import NotTrained
from wordshell.models.registry import MEANING
from wordshell.repl.faults import explain
from wordshell.repl.jobs.running import Job, Jobs
from wordshell.repl.output.terminal import Terminal

FIRST_CORPUS = "social"


class Workspace:
    def __init__(self, library: Library, terminal: Terminal) -> None:
        self.library, self.store, self.terminal = library, library.store, terminal
        self.jobs = Jobs(self.store.home)
        # Settled now, so that what another shell loads later never changes which corpus this one means.
        recent = filter(self.knows, reversed(self.store.recently_used()))
        self._chosen = [next(recent, None) or [*self.store.names(), FIRST_CORPUS][0]]
        self._stored_name: str | None = None  # the corpus that was current, and stored, after the last line
        self._has_offered_pretrained = False
        self.named = False  # whether this run has said which corpus it means

    def knows(self, name: str) -> bool:
        return name in SAMPLES or bool(self.jobs.active(name)) or self.store[name].exists()

    @property
    def name(self) -> str:
        """The corpus last chosen, unless loading it failed or it was removed."""
        return next(filter(self.knows, reversed(self._chosen)), FIRST_CORPUS)

    def _removed_elsewhere(self) -> str | None:
        """The corpus that was current, if it has gone and no other has been chosen since."""
        stored = self._stored_name
        latest = next((name for name in reversed(self._chosen) if name == stored or self.knows(name)), None)
        return stored if stored and stored == latest and not self.knows(stored) else None

    def check_current(self) -> None:
        """Refuse to move on to another corpus unnoticed when another shell has removed this one."""
        gone, self._stored_name = self._removed_elsewhere(), None
        if gone:
            self.forget(gone)
            raise UserError(
                f"Another shell has removed {gone}, so nothing was run. The corpus is now {self.name}."
            )

    def note_current(self) -> None:
        """A removal that no line has run into yet is kept for the first that needs the corpus."""
        if not self._removed_elsewhere():
            self._stored_name = self.name if self.store[self.name].exists() else None

    def existing(self, name: str) -> str:
        """The name of a corpus that is stored, on its way, or a sample."""
        return name.lower() if self.knows(name.lower()) else self.library.opened.existing(name).name

    def use(self, name: str, remember: bool = False) -> None:
        """With `remember`, the next run starts with it too."""
        self._chosen.append(name := self.existing(name))
        self.named = True
        if remember:
            self.store.remember(name)

    def return_to(self, name: str) -> None:
        self._chosen.append(name)

    def forget(self, name: str) -> None:
        self._chosen = [chosen for chosen in self._chosen if chosen != name] or self.store.names()[:1]
        self.named = False

    def offer_pretrained(self, gain: str) -> list[str]:
        """A note, once in a run at the prompt, unless the current corpus has pretrained models on the way."""
        is_needless = MEANING.name in self.store[self.name].pointer().parts or any(
            job.will_bring(MEANING.name) for job in self.jobs.active(self.name)
        )
        if self._has_offered_pretrained or is_needless or not self.terminal.interactive:
            return []
        self._has_offered_pretrained = True
        from wordshell.models.pretrained.download import download_size, is_fetched
        from wordshell.models.pretrained.encoder import DEFAULT_ENCODER

        megabytes = download_size(DEFAULT_ENCODER) / 1e6  # It is pinned, so the hub is not asked.
        cost = "" if is_fetched(DEFAULT_ENCODER) else f", after one download of {megabytes:,.0f} MB"
        return [f"`train --pretrained` {gain}{cost}."]

    def explain(self, error: BaseException) -> str:
        return explain(error, self.store.home)

    def start(self, request: Request, force: bool = False) -> Job:
        """Start a job. If one that is running brings the same text, this one leaves that to it."""
        coming = [job.request for job in self.jobs.active(request.name) if job.will_bring(LOADING)]
        if request.brings_text and not request.adds and coming:
            if request.inputs and any(
                (other.inputs, other.loading) == (request.inputs, request.loading) for other in coming
            ):
                request = replace(request, inputs=None, reuses_input=True)
            elif not force:
                raise NeedsForce(f"A corpus called {request.name} is being loaded. Replace it?")
        is_missing = not (request.brings_text or coming or self.store[request.name].exists())
        return self.jobs.start(replace(request, sample=is_missing and request.name in SAMPLES))

    def wait(self, job: Job, task: str | None = None) -> None:
        """Show progress until the job has done `task`, or all its tasks. Its failure becomes ours."""
        self.terminal.follow(job, lambda: not job.will_bring(task) if task else job.over.is_set())
        if task in job.log.finished:
            return
        if job.over.is_set() and (task is None or job.error):
            job.announced.add("end")
        if job.error or job.cancelled:
            raise UserError(job.error or f"Job {job.number} was cancelled.")
        if task in job.log.refused:
            raise UserError(job.log.refused[task])

    def _await(self, name: str, task: str) -> None:
        for job in self.jobs.active(name):
            if job.will_bring(task):
                self.wait(job, task)

    def dataset(self, name: str | None = None) -> Dataset:
        """A corpus, by default the current one, once any text that is on its way has come."""
        name = self.existing(name) if name else self.name
        self._await(name, LOADING)
        return Dataset(self.library, name)

    def provide(self, missing: NotTrained) -> None:
        """Wait for the job that builds what is missing, or start one."""
        name, model = missing.corpus, missing.model
        if any(job.will_bring(model) for job in self.jobs.active(name)):
            self._await(name, model)
            return
        pointer = self.store[name].pointer()
        was_built = model == INDEX or model in pointer.parts
        asks = self.terminal.interactive and name not in SAMPLES and not was_built
        if asks and not self.terminal.confirm(f"{name} has no {model} yet. Build now?", default=True):
            raise UserError(f"Not built. `train --only {model}` builds it in the background.")
        self.wait(self.start(self.library.plan.missing(name, model)), None if model == INDEX else model)

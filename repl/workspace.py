"""Which corpus is current, and its models: opened when stored, awaited when training, built when missing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from wordshell.corpora.bundles import Bundle
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.pointer import INDEX, TEXT
from wordshell.corpora.samples import SAMPLES
from wordshell.corpora.store import Store
from wordshell.corpora.wording import did_you_mean
from wordshell.repl import faults
from wordshell.repl.jobs import Job, Jobs
from wordshell.repl.request import LOADING, Request
from wordshell.repl.terminal import Terminal

FIRST_CORPUS = "social"
M = TypeVar("M")


class Workspace:
    def __init__(self, home: Path, terminal: Terminal) -> None:
        self.store = Store(home)
        self.jobs = Jobs(home)
        self.terminal = terminal
        # Settled now, so that what another shell loads later never changes which corpus this one means.
        self._chosen = [FIRST_CORPUS, *self.store.names()[:1], *self.store.recently_used()]
        self._chosen = [self.name]
        self._stored_name: str | None = None  # the corpus that was current, and stored, after the last line
        self.named = False  # whether this run has said which corpus it means
        self._made: dict[tuple[str, str], tuple[Sequence[object], Any]] = {}

    def knows(self, name: str) -> bool:
        return name in SAMPLES or bool(self.jobs.active(name)) or self.store[name].exists()

    @property
    def name(self) -> str:
        """The corpus last chosen, unless loading it failed or it was removed."""
        return next(filter(self.knows, reversed(self._chosen)), FIRST_CORPUS)

    def is_imported(self) -> bool:
        """Whether the current corpus is models from another tool, without text."""
        stored = self.store[self.name]
        return stored.exists() and not (stored.part(TEXT) or self.jobs.active(stored.name))

    def check_current(self) -> None:
        """Refuse to move on to another corpus unnoticed when another shell has removed this one."""
        gone, self._stored_name = self._stored_name, None
        if gone and gone in self._chosen and not self.knows(gone):
            self.forget(gone)
            raise UserError(
                f"Another shell has removed {gone}, so nothing was run. The corpus is now {self.name}."
            )

    def note_current(self) -> None:
        self._stored_name = self.name if self.store[self.name].exists() else None

    def existing(self, name: str) -> str:
        if not self.knows(name := name.lower()):
            names = sorted({*self.store.names(), *SAMPLES})
            raise UserError(f"There is no corpus '{name}'.{did_you_mean(name, names) or ' See `corpora`.'}")
        return name

    def use(self, name: str) -> None:
        self._chosen.append(self.existing(name))
        self.named = True

    def restoring(self) -> Callable[[], None]:
        """A function that makes the current corpus current again."""
        name = self.name
        return lambda: self._chosen.append(name)

    def forget(self, name: str) -> None:
        self._chosen = [chosen for chosen in self._chosen if chosen != name]
        self._chosen = self._chosen or [other for other in self.store.names() if other != name][:1]
        self._made.clear()
        self.named = False

    def explain(self, error: BaseException) -> str:
        return faults.explain(error, self.store.home)

    def start(self, request: Request) -> Job:
        """Start a job. A sample that it needs is loaded on the way."""
        stored_or_coming = self.store[request.name].exists() or self.jobs.active(request.name)
        request.sample = request.name in SAMPLES and not (request.brings_text or stored_or_coming)
        return self.jobs.start(request)

    def wait(self, job: Job, task: str | None = None) -> None:
        """Show progress until the job has done `task`, or all its tasks. Its failure becomes ours."""
        self.terminal.follow(job, lambda: not job.will_bring(task) if task else job.over.is_set())
        if task in job.finished:
            return
        if job.over.is_set() and (task is None or job.error):
            job.announced.add("end")
        if job.error or job.cancelled:
            raise UserError(job.error or f"Job {job.number} was cancelled.")
        if task in job.refused:
            raise UserError(job.refused[task])

    def _await(self, name: str, task: str) -> None:
        for job in self.jobs.active(name):
            if job.will_bring(task):
                self.wait(job, task)

    def _kept(self, name: str, key: str, make: Callable[..., M], *inputs: object) -> M:
        """`make(*inputs)`, kept for as long as it is asked for with the very same inputs."""
        known = self._made.get((name, key))
        if known is None or any(old is not new for old, new in zip(known[0], inputs, strict=True)):
            known = self._made[name, key] = inputs, make(*inputs)
        made: M = known[1]
        return made

    def _corpus_of(self, name: str, text: Bundle | None, index: Bundle | None) -> Corpus | None:
        return self._kept(name, TEXT, partial(Corpus, name), text, index) if text and index else None

    def ready_corpus(self, name: str | None = None) -> Corpus | None:
        name = name or self.name
        return self._corpus_of(name, *self.store[name].parts(TEXT, INDEX))

    def corpus(self, name: str | None = None) -> Corpus:
        name = name or self.name
        self._await(name, LOADING)
        if self.ready_corpus(name) is None and (self.store[name].part(TEXT) or not self.store[name].exists()):
            self.wait(self.start(Request(self.existing(name))))
        if (corpus := self.ready_corpus(name)) is None:
            raise UserError(f"{name} is an imported model and has no text. `use` another corpus for this.")
        return corpus

    def derived(self, key: str, make: Callable[..., M], *inputs: object) -> M:
        """`make(corpus, *inputs)`: something cheap enough to compute when asked, kept until they change."""
        corpus = self.corpus()
        return self._kept(corpus.name, key, make, corpus, *inputs)

    def ready_model(self, kind: str, make: Callable[[Bundle, Any], M], name: str | None = None) -> M | None:
        """`make(bundle, corpus)` if the model is there now. The corpus is None for an imported model."""
        name = name or self.name
        model, text, index = self.store[name].parts(kind, TEXT, INDEX)
        corpus = self._corpus_of(name, text, index)
        if model is None or (corpus is None and "imported" not in model.meta):
            return None
        return self._kept(name, kind, make, model, corpus)

    def model(self, kind: str, make: Callable[[Bundle, Any], M], name: str | None = None) -> M:
        name = name or self.name
        self._await(name, LOADING)
        if self.ready_model(kind, make, name) is None:
            self._await(name, kind)
        if self.ready_model(kind, make, name) is None:
            stored = self.store[name]
            if stored.exists() and stored.part(TEXT) is None:
                raise UserError(f"{name} is an imported model, with no text to build {kind} from.")
            asks = self.terminal.interactive and name not in SAMPLES
            if asks and not self.terminal.confirm(f"{name} has no {kind} yet. Build now?", default=True):
                raise UserError(f"Not built. `train --only {kind}` builds it in the background.")
            self.wait(self.start(Request(name, models=[kind])), kind)
        if (model := self.ready_model(kind, make, name)) is None:
            raise UserError(f"Another shell changed {name} meanwhile. Ask again.")
        return model

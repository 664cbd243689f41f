"""What a build is asked to do, and what it reports. Both can travel to another process as JSON."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from wordshell.corpora.compute.work import Resources
from wordshell.corpora.ingest.inputs import Files, Inputs
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.ingest.report import StoredReport

LOADING = "text"  # as a task, beside the models' names


@dataclass
class Request:
    name: str
    # At most one source of new text.
    inputs: Inputs | None = None
    sample: bool = False
    copy_of: str | None = None
    selection: str = ""  # of the corpus that is copied
    replaces: bool = False  # the user has agreed to lose what is stored under this name
    adds: bool = False  # the inputs join the text, and do not replace it
    reuses_input: bool = False  # the corpus has the inputs already, so they were dropped from the request
    loading: LoadOptions = field(default_factory=LoadOptions)
    models: dict[str, dict[str, Any]] = field(default_factory=dict)  # each with changes to its settings
    reset: bool = False
    pretrained: bool | None = None  # None leaves it as the corpus remembers
    may_download: bool = False  # the user has just agreed to it; never remembered
    resources: Resources = field(default_factory=Resources)

    @property
    def brings_text(self) -> bool:
        return bool(self.inputs or self.sample or self.copy_of)

    @property
    def tasks(self) -> list[str]:
        return [LOADING, *self.models] if self.brings_text else list(self.models)

    def as_json(self) -> dict[str, Any]:
        paths = list(map(str, self.inputs.paths)) if isinstance(self.inputs, Files) else None
        return asdict(self) | {"inputs": paths}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> Self:
        inputs = content["inputs"] and Files(list(map(Path, content["inputs"])))
        loading, resources = LoadOptions(**content["loading"]), Resources(**content["resources"])
        return replace(cls(**content), inputs=inputs, loading=loading, resources=resources)


@dataclass(frozen=True)
class Progress:
    task: str
    stage: str
    fraction: float  # of the task

    def __str__(self) -> str:
        return f"{self.task}: {self.stage} {self.fraction:.0%}"


@dataclass(frozen=True)
class Finished:
    task: str
    seconds: float | None  # None if it was up to date


@dataclass(frozen=True)
class Refused:
    task: str
    reason: str


@dataclass(frozen=True)
class Added:
    documents: int
    report: StoredReport  # of the new files alone


Event = Progress | Finished | Refused | Added
OnProgress = Callable[[Progress], object] | None


@dataclass
class BuildLog:
    """What a build has done so far."""

    finished: dict[str, float | None] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    added: Added | None = None

    def record(self, event: Event) -> None:
        match event:
            case Finished(task, seconds):
                self.finished[task] = seconds
            case Refused(task, reason):
                self.refused[task] = reason
            case Added():
                self.added = event

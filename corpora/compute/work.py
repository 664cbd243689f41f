"""What a long computation may use (cores, memory) and how it reports progress."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from wordshell.corpora.compute.memory import default_memory
from wordshell.corpora.compute.releasing import release_freed
from wordshell.corpora.options import Checked, Option, byte_size, whole

T = TypeVar("T")
R = TypeVar("R")


def usable_cores() -> int:
    import joblib

    return int(joblib.cpu_count())


@dataclass(frozen=True)
class Resources(Checked):
    """What a user may say about the means for a build."""

    threads: Annotated[int | None, Option("N", "Cores to use (default: all)", whole(1, 1024))] = None
    memory: Annotated[
        int | None,
        Option("SIZE", "Stop the job if it uses more than this (default: 3/4 of the machine's)", byte_size),
    ] = None
    cluster: Annotated[str | None, Option("ADDRESS", "A Dask scheduler to send shards of the text to")] = None


@dataclass
class Work:
    threads: int = field(default_factory=usable_cores)
    memory: int = field(default_factory=default_memory)
    cluster_threads: int = 0
    scratch: Path | None = None  # where nameless temporary files go
    on_progress: Callable[[str, float], None] = lambda stage, fraction: None
    _stage: tuple[str, float, float] = ("", 0.0, 0.0)

    def stage(self, name: str, start: float, stop: float) -> None:
        """Begin a stage that takes the task from `start` to `stop`, as fractions of its time."""
        self._stage = name, start, stop
        release_freed()
        self.advance(0.0)

    def advance(self, fraction: float) -> None:
        name, start, stop = self._stage
        self.on_progress(name, start + (stop - start) * min(fraction, 1.0))

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self.threads)

    def in_place(self, function: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """Run a kernel that shares memory with its caller over `items`, on all cores.

        joblib polls for results every 10 ms, which is longer than a whole pass of several kernels.
        """
        return list(self._pool.map(function, items))

    def in_place_with_progress(self, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        return list(self._counted(self._pool.map(function, items), len(items)))

    def shards(
        self, function: Callable[..., R], arguments: Iterable[Sequence[Any]], count: int
    ) -> Iterator[R]:
        """Run a pure function of each shard through joblib, here or on a cluster. Results come in order."""
        from joblib import Parallel, delayed

        where: dict[str, Any] = {"n_jobs": self.threads, "backend": "threading"}
        if self.cluster_threads:
            where = {"n_jobs": max(self.cluster_threads, 2)}  # With one job, joblib would run it here.
        run = Parallel(**where, return_as="generator", batch_size=1)
        # Dask would keep the only copy of an argument on one worker, and lose it with that worker.
        return self._counted(run(delayed(partial(function, *shard))() for shard in arguments), count)

    def _counted(self, results: Iterable[R], count: int) -> Iterator[R]:
        for done, result in enumerate(results, 1):
            self.advance(done / count)
            yield result

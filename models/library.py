"""The store of corpora, as a program uses it. It never prints, asks or starts a background job."""

import os
from collections.abc import Iterator
from typing import Annotated, Any

from wordshell.corpora.options import Option, whole
from wordshell.corpora.store.history import CommandHistory
from wordshell.corpora.store.home import Store, home_folder
from wordshell.models import late
from wordshell.models.building.planning import Planner, Sources
from wordshell.models.building.request import BuildLog, OnProgress, Request
from wordshell.models.dataset import Dataset
from wordshell.models.opened import OpenStore
from wordshell.models.options import (
    DEFAULT_LEXICON,
    FilePath,
    Force,
    Language,
    LexiconName,
    ModelName,
    Name,
    Only,
    Reset,
    checked,
)
from wordshell.models.registry import MODELS


class Library:
    """The shell's own store, or the one in `home`."""

    def __init__(self, home: FilePath | None = None) -> None:
        self.store = Store(home_folder(home))
        self.history = CommandHistory(self.store.home)
        self.opened = OpenStore(self.store)
        self.plan = Planner(self.opened)

    def __repr__(self) -> str:
        return f"Library({str(self.store.home)!r})"

    def __getitem__(self, name: str) -> Dataset:
        return self.use(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.store.names())

    def build(self, request: Request, progress: OnProgress = None) -> BuildLog:
        """Carry out a request from `plan` in this process."""
        return late.builder.build(self.store, request, progress)

    def use(self, name: str, *, progress: OnProgress = None) -> Dataset:
        """A stored corpus or a sample.

        Parts that are damaged, or that a new release outdates, are rebuilt.
        """
        opened = self.opened.existing(name)
        if not opened.is_imported():
            outdated = opened.stored.pointer().parts.keys() & MODELS.keys() - opened.built_models().keys()
            if opened.ready_corpus() is None:
                outdated |= opened.built_models().keys()
            if outdated or opened.ready_corpus() is None:
                self.build(self.plan.missing(opened.name, *outdated), progress)
        return Dataset(self, opened.name)

    @checked
    def load(
        self,
        sources: Sources,
        *,
        name: Name = None,
        force: Force = False,
        progress: OnProgress = None,
        **options: Any,
    ) -> Dataset:
        """Read a path, several, or a DataFrame into a corpus. The same input again is reused."""
        request = self.plan.load(sources, name=name, force=force, **options)
        if request.brings_text:
            self.build(request, progress)
        self.store.remember(request.name)
        return self.use(request.name)

    @checked
    def train(
        self,
        sources: Sources,
        *,
        name: Name = None,
        only: Only = None,
        reset: Reset = False,
        force: Force = False,
        progress: OnProgress = None,
        **options: Any,
    ) -> "late.training.Training":
        """Load, and then build the models. The result's `corpus` is the name to `use`."""
        request = self.plan.train(None, sources, name=name, only=only, reset=reset, force=force, **options)
        log = self.build(request, progress)
        self.store.remember(request.name)
        return late.training.training_result(request, log)

    @checked
    def import_(
        self,
        kind: ModelName,
        file: FilePath,
        *,
        name: Name = None,
        limit: Annotated[int, Option("N", "Vectors: read only the first N", whole(1, 10**9))] = 500_000,
        force: Force = False,
    ) -> "late.exchange.Imported":
        """Read a model made by another tool, as a corpus without text."""
        return late.exchange.import_model(self.store, kind, os.fspath(file), name, limit, force)

    def corpora(self, *names: str) -> "late.listing.CorpusList":
        """The size and models of these corpora, or of all that are stored."""
        return late.listing.listed_corpora(map(self.opened.existing, names) if names else self.opened)

    @checked
    def remove(self, name: str, *, force: Force = False) -> "late.listing.CorpusList":
        """Delete everything stored for a corpus."""
        return late.listing.remove(self.opened, self.history, name, force)

    @checked
    def score(
        self, text: str, *, lexicon: LexiconName = DEFAULT_LEXICON, lang: Language = None
    ) -> "late.mood.TextScore":
        """The happiness of a text, word by word."""
        return late.mood.score(text, str(lexicon), lang)

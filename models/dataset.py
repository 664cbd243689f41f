"""One corpus, or a selection of it, with a method for each of the shell's commands."""

import os
from dataclasses import replace
from typing import Annotated, Any, cast

from wordshell.corpora.ingest.paths import find_paths
from wordshell.corpora.options import Option, choice, flag
from wordshell.corpora.selecting.terms import terms_text
from wordshell.models import late
from wordshell.models.building.planning import Sources
from wordshell.models.building.request import BuildLog, OnProgress
from wordshell.models.options import (
    FilePath,
    Force,
    In,
    ModelName,
    Name,
    Only,
    Reset,
    TopicRange,
    With,
    checked,
)
from wordshell.models.questions.base import question
from wordshell.models.questions.mood import MoodQuestions
from wordshell.models.questions.prediction import PredictionQuestions
from wordshell.models.questions.reading import ReadingQuestions
from wordshell.models.questions.report import ReportQuestions
from wordshell.models.questions.topics import TopicQuestions
from wordshell.models.questions.vectors import VectorQuestions
from wordshell.models.questions.words import WordQuestions
from wordshell.models.registry import VECTORS
from wordshell.models.warnings import NotBuilt


class Dataset(
    ReadingQuestions,
    WordQuestions,
    VectorQuestions,
    TopicQuestions,
    MoodQuestions,
    PredictionQuestions,
    ReportQuestions,
):
    """A method has its command's name, and a keyword its option's: `in_` is --in, and `name` is --as."""

    # Building

    @checked
    def train(
        self,
        *,
        name: Name = None,
        in_: Annotated[
            str, Option("SELECTION", "With --as: copy only these documents", kind="selection")
        ] = "",
        only: Only = None,
        reset: Reset = False,
        force: Force = False,
        progress: OnProgress = None,
        **options: Any,
    ) -> "late.training.Training":
        """Build the models that are missing or have new settings. With `name`, on a copy of the selection."""
        copied = terms_text(self.select(in_).terms)
        request = self.library.plan.train(
            self.name, name=name, in_=copied, only=only, reset=reset, force=force, **options
        )
        return late.training.training_result(request, self.library.build(request, progress))

    def add(self, sources: Sources, *, progress: OnProgress = None, **options: Any) -> "late.info.Info":
        """Read more text, skipping what the corpus has. A model is refitted once a tenth is new to it."""
        log = self.library.build(self.library.plan.add(self.name, sources, **options), progress)
        return self.after_adding(log)

    def after_adding(self, log: BuildLog) -> "late.info.Info":
        """What `add` returns, for a build that ran elsewhere."""
        found = late.info.info(self.opened, (), log.added.documents if log.added else 0)
        return replace(
            found, corpus=self.name, warnings=[NotBuilt(*refusal) for refusal in log.refused.items()]
        )

    @question
    def sweep(
        self, /, span: TopicRange = None, *, progress: OnProgress = None, **resources: Any
    ) -> "late.topics.SweepCurves":
        """Fit many numbers of topics, and give the curves that choose between them."""
        if request := self.library.plan.sweep(self.name, cast(tuple[int, int] | None, span), **resources):
            late.training.training_result(request, self.library.build(request, progress))
        return late.topics.sweep(self.opened)

    # The corpus

    @question
    def info(self, selection: str = "", *, in_: In = "") -> "late.info.Info":
        """Size, dates, authors, languages, skipped records and models."""
        return late.info.info(self.opened, self.select(in_).select(selection).terms)

    @question
    def where(self, selection: str = "") -> "late.info.Selected":
        """How many documents a selection picks. `select` gives them to ask about."""
        return late.info.selected(self._selected(selection))

    # Checking and exchange

    @question
    def evaluate(
        self, kind: ModelName, *files: FilePath, with_: With = None, progress: OnProgress = None
    ) -> "late.vectors.VectorScores | late.prediction.PredictorScores":
        """Score the vectors or the predictor on test files."""
        paths = find_paths([os.fspath(file) for file in files])
        if kind == VECTORS.name:
            return late.vectors.evaluate(self.opened, paths)
        return late.prediction.evaluate(self.opened, self.predictor(with_, personal=False), paths, progress)

    @question
    def export(
        self,
        kind: ModelName,
        file: FilePath,
        *,
        format: Annotated[
            str | None, choice("Vectors (default: binary for .bin, else text)", "text", "binary", "glove")
        ] = None,
        everything: Annotated[bool, flag("Leave nothing out, private or not")] = False,
        force: Force = False,
    ) -> "late.exchange.Exported":
        """Write a model for other tools, without what could identify someone."""
        return late.exchange.export_model(self.opened, kind, os.fspath(file), format, everything, force)

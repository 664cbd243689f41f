"""What `predict`, `complete`, `generate` and `evaluate predictor` return."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from wordshell.corpora.compute.work import Work
from wordshell.corpora.documents import Documents
from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.inputs import Files
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.models.building.request import OnProgress, Progress
from wordshell.models.opened import OpenCorpus
from wordshell.models.predictor import evaluation
from wordshell.models.predictor.assembly import assemble as assemble
from wordshell.models.predictor.holdout import held_out
from wordshell.models.predictor.suggestions.explaining import explained
from wordshell.models.predictor.suggestions.generating import continued
from wordshell.models.predictor.suggestions.suggesting import Predictor, Suggestion
from wordshell.models.registry import PREDICTOR
from wordshell.models.results import Result
from wordshell.models.warnings import Caveat, CorpusRepeats, TestSampled

MOST_HELD_OUT_WORDS = 30_000
TRAINED_ON = 0.2  # the share of sentences also in the corpus, beyond which that is no coincidence


@dataclass(frozen=True)
class Mixture:
    weights: dict[str, float]  # by corpus


class Suggestions(Result[Suggestion, Mixture]):
    pass


def _mixture(predictor: Predictor) -> Mixture:
    return Mixture({source.name: source.weight for source in predictor.sources})


def predict(predictor: Predictor, text: str, top: int, explain: bool) -> Suggestions:
    found = predictor.suggest(text + " ", top)
    if explain:
        history = predictor.history_of(text)
        found = [explained(predictor, history, suggestion) for suggestion in found]
    return Suggestions(found, _mixture(predictor))


def complete(predictor: Predictor, text: str, top: int) -> Suggestions:
    return Suggestions(predictor.complete(text, top), _mixture(predictor))


@dataclass(frozen=True)
class GeneratedText:
    text: str


class Generated(Result[None, GeneratedText]):
    pass


def generate(predictor: Predictor, text: str, words: int, temperature: float, seed: int) -> Generated:
    return Generated([], GeneratedText(continued(predictor, text, words, temperature, seed)))


@dataclass(frozen=True, kw_only=True)
class PredictorScores(Result[None, evaluation.Evaluation]):
    share_trained_on: float


def _held_out_texts(opened: OpenCorpus) -> tuple[list[str], int]:
    """One in so many of the documents that training kept aside, and that number."""
    corpus, settings = opened.corpus(), PREDICTOR.built_with(opened.model(PREDICTOR).ngrams.bundle)
    if not settings.holdout:
        raise UserError("Nothing was kept aside. Give a FILE, or `train --holdout 0.1` first.")
    aside = np.flatnonzero(held_out(corpus, settings.holdout, settings.seed))
    step = int(corpus.lengths[aside].sum()) // MOST_HELD_OUT_WORDS + 1
    return [corpus.documents.texts[document] for document in aside[::step].tolist()], step


def _texts_of(paths: Sequence[Path]) -> list[str]:
    from wordshell.corpora.ingest.load import load_text

    return list(Documents.stored(load_text(Files(paths), LoadOptions(day_first=True), Work())).texts)


def evaluate(
    opened: OpenCorpus, predictor: Predictor, paths: Sequence[Path], progress: OnProgress
) -> PredictorScores:
    texts, step = (_texts_of(paths), 1) if paths else _held_out_texts(opened)

    def with_progress() -> Iterator[str]:
        for done, text in enumerate(texts):
            if progress and done % (len(texts) // 100 + 1) == 0:
                progress(Progress("predictor", "typing", done / len(texts)))
            yield text

    # Held-out text is in its own corpus once. More often, and a repeat of it was trained on.
    shares = [
        evaluation.share_in_corpus(
            source.corpus, texts, least=2 if source.name == opened.name and not paths else 1
        )
        for source in predictor.sources
        if source.corpus
    ]
    seen = max(shares, default=0.0)
    scores = replace(evaluation.evaluate(predictor, with_progress()), trained_on=seen > TRAINED_ON)
    warnings: list[Caveat] = [TestSampled(step)] if step > 1 else []
    if scores.trained_on and not paths and len(predictor.sources) == 1:
        warnings.append(CorpusRepeats())
    return PredictorScores([], scores, warnings=warnings, share_trained_on=seen)

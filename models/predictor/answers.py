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
from wordshell.models.registry import LANGUAGE, PREDICTOR
from wordshell.models.results import Result
from wordshell.models.topics.settings import BUILT_IN
from wordshell.models.warnings import Caveat, CorpusRepeats, NotBuilt, TestSampled

MOST_HELD_OUT_WORDS = 30_000
MOST_WITH_LANGUAGE_MODEL = 5_000  # about two minutes' worth
TRAINED_ON = 0.2  # the share of sentences also in the corpus, beyond which that is no coincidence


@dataclass(frozen=True)
class Mixture:
    weights: dict[str, float]  # by corpus
    model: str  # the language model that took part, or "built-in"
    continuation: str  # several words, from the best suggestion on, if they are likely enough


class Suggestions(Result[Suggestion, Mixture]):
    pass


def _caveats(predictor: Predictor) -> list[Caveat]:
    if not (lost := predictor.lost_language_model):
        return []
    reason = f"{lost} has changed or left this computer, so it took no part. `train --pretrained` mends that."
    return [NotBuilt(LANGUAGE.name, reason)]


def _suggestions(predictor: Predictor, text: str, found: list[Suggestion]) -> Suggestions:
    weights = {source.name: source.weight for source in predictor.sources}
    mixture = Mixture(weights, predictor.language_model or BUILT_IN, predictor.continuation(text))
    return Suggestions(found, mixture, warnings=_caveats(predictor))


def predict(predictor: Predictor, text: str, top: int, explain: bool) -> Suggestions:
    found = predictor.suggest(text + " ", top)
    if explain:
        found = [explained(predictor, text, suggestion) for suggestion in found]
    return _suggestions(predictor, text + " ", found)


def complete(predictor: Predictor, text: str, top: int) -> Suggestions:
    return _suggestions(predictor, text, predictor.complete(text, top))


@dataclass(frozen=True)
class GeneratedText:
    text: str
    model: str


class Generated(Result[None, GeneratedText]):
    pass


def generate(predictor: Predictor, text: str, words: int, temperature: float, seed: int) -> Generated:
    made = GeneratedText(
        continued(predictor, text, words, temperature, seed), predictor.language_model or BUILT_IN
    )
    return Generated([], made, warnings=_caveats(predictor))


@dataclass(frozen=True, kw_only=True)
class PredictorScores(Result[None, evaluation.Evaluation]):
    share_trained_on: float


def _held_out_texts(opened: OpenCorpus, most_words: int) -> tuple[list[str], int]:
    """One in so many of the documents that training kept aside, and that number."""
    corpus, settings = opened.corpus(), PREDICTOR.built_with(opened.model(PREDICTOR).ngrams.bundle)
    if not settings.holdout:
        raise UserError("Nothing was kept aside. Give a FILE, or `train --holdout 0.1` first.")
    aside = np.flatnonzero(held_out(corpus, settings.holdout, settings.seed))
    step = int(corpus.lengths[aside].sum()) // most_words + 1
    return [corpus.documents.texts[document] for document in aside[::step].tolist()], step


def _texts_of(paths: Sequence[Path]) -> list[str]:
    from wordshell.corpora.ingest.load import load_text

    return list(Documents.stored(load_text(Files(paths), LoadOptions(day_first=True), Work())).texts)


def evaluate(
    opened: OpenCorpus, predictor: Predictor, paths: Sequence[Path], progress: OnProgress
) -> PredictorScores:
    most_words = MOST_WITH_LANGUAGE_MODEL if predictor.pretrained else MOST_HELD_OUT_WORDS
    texts, step = (_texts_of(paths), 1) if paths else _held_out_texts(opened, most_words)
    if predictor.pretrained and step == 1:
        texts, step = evaluation.sampled(texts, most_words)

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
    return PredictorScores([], scores, warnings=warnings + _caveats(predictor), share_trained_on=seen)

"""What can be built from a corpus, in the order of building."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from importlib import import_module
from typing import Any

from wordshell.corpora.bundles import Bundle
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.work import Work
from wordshell.models.settings import (
    NetworkSettings,
    PredictorSettings,
    SweepSettings,
    TopicSettings,
    VectorSettings,
    settings_for,
)


@dataclass(frozen=True)
class ModelKind:
    settings: type[Any]
    trainer: str  # a module with `train(corpus, settings, work)`, imported late because it imports numba

    def wanted(self, remembered: Mapping[str, Any]) -> dict[str, Any]:
        return asdict(settings_for(self.settings, remembered))

    def is_current(self, built: Bundle | None, remembered: Mapping[str, Any]) -> bool:
        return built is not None and (
            "imported" in built.meta or built.meta["settings"] == self.wanted(remembered)
        )

    def train(self, corpus: Corpus, remembered: Mapping[str, Any], work: Work) -> Bundle:
        bundle: Bundle = import_module(self.trainer).train(
            corpus, settings_for(self.settings, remembered), work
        )
        return bundle


MODELS = {
    "vectors": ModelKind(VectorSettings, "wordshell.models.vectors.training"),
    "predictor": ModelKind(PredictorSettings, "wordshell.models.predictor.training"),
    "topics": ModelKind(TopicSettings, "wordshell.models.topics.training"),
    "neural": ModelKind(NetworkSettings, "wordshell.models.predictor.network_training"),
    "sweep": ModelKind(SweepSettings, "wordshell.models.topics.sweep"),
}
DEFAULT_MODELS = ("vectors", "predictor", "topics")

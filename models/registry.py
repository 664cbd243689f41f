"""The kinds of model: how each is set, trained and opened, and what it needs."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.growth import Growth
from wordshell.corpora.options import Checked, options_of
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.meaning.settings import MeaningSettings
from wordshell.models.metadata import ModelMeta, Unseen, model_meta
from wordshell.models.predictor.settings import LanguageSettings, NetworkSettings, PredictorSettings
from wordshell.models.topics.settings import SweepMeta, SweepSettings, TopicSettings
from wordshell.models.vectors.settings import VectorSettings

if TYPE_CHECKING:
    from wordshell.models.meaning.model import Meaning
    from wordshell.models.predictor.language.layer import LanguageLayer
    from wordshell.models.predictor.layers import NgramLayer
    from wordshell.models.predictor.neural.network import Network
    from wordshell.models.topics.model import Topics
    from wordshell.models.vectors.space import Vectors

Settings = TypeVar("Settings", bound=Checked)
Model = TypeVar("Model")
# A corpus's remembered settings, by MODEL.FIELD. A bare FIELD, as 1.0.0 wrote it, serves every model.
StoredSettings = Mapping[str, Any]
MOST_UNSEEN_SHARE = 0.1  # of a corpus's words. Beyond it, `add` trains a model again.


@dataclass(frozen=True)
class ModelKind(Generic[Settings, Model]):
    name: str
    settings: type[Settings]
    # These are named here and imported late, because trainers import numba.
    trainer: str  # (corpus, settings, work, **inputs) -> Bundle
    opener: str  # (bundle, corpus) -> Model
    extender: str = ""  # (bundle, growth, work, **inputs) -> Bundle | None; without one, `add` trains it
    based_on: "ModelKind[Any, Any] | None" = None  # the model whose settings it shares
    switch: str = ""  # the setting of that model which asks for this one
    cost: float = 3.0  # its time beside other tasks, for a job's percentage
    is_pretrained: bool = False  # built only for a corpus that has `--pretrained` switched on

    @property
    def field_names(self) -> list[str]:
        return [entry.name for entry in fields(cast(Any, self.settings))]

    def _key(self, name: str) -> str:
        owner = self.based_on if self.based_on and name in self.based_on.field_names else self
        return f"{owner.name}.{name}"

    def remembered(self, stored: StoredSettings) -> Settings:
        bare = {name: stored[name] for name in self.field_names if name in stored}
        own = {name: stored[self._key(name)] for name in self.field_names if self._key(name) in stored}
        return self.settings(**bare | own)

    def remembering(self, settings: Settings, stored: StoredSettings) -> StoredSettings:
        return {**stored, **{self._key(name): value for name, value in vars(settings).items()}}

    def built_with(self, built: Bundle) -> Settings:
        return self.settings(**model_meta(built).get("settings", {}))

    def is_current(self, built: Bundle | None, settings: Settings) -> bool:
        return built is not None and ("imported" in model_meta(built) or self.built_with(built) == settings)

    def is_switched_on(self, stored: StoredSettings) -> bool:
        """Whether the model that it is based on asks for it."""
        return bool(self.based_on and getattr(self.based_on.remembered(stored), self.switch, False))

    def train(self, corpus: Corpus, settings: Settings, work: Work, **inputs: Any) -> Bundle:
        started = time.perf_counter()
        trained: Bundle = resolve_name(f"wordshell.models.{self.trainer}")(corpus, settings, work, **inputs)
        about = ModelMeta(settings=vars(settings), seconds=round(time.perf_counter() - started, 2))
        return Bundle(trained.arrays, {**trained.meta, **about})

    def extend(self, earlier: Bundle, growth: Growth, work: Work, **inputs: Any) -> Bundle | None:
        """The model carried over to the grown corpus, or None if it has to be trained again."""
        so_far = model_meta(earlier).get("unseen", Unseen(documents=0, words=0))
        unseen = Unseen(
            documents=so_far["documents"] + len(growth.new_documents),
            words=so_far["words"] + growth.new_words,
        )
        is_outgrown = unseen["words"] > MOST_UNSEEN_SHARE * growth.after.words
        if not self.extender or is_outgrown or not growth.keeps_words_and_languages:
            return None
        extended = resolve_name(f"wordshell.models.{self.extender}")(earlier, growth, work, **inputs)
        return Bundle(extended.arrays, {**extended.meta, "unseen": unseen}) if extended else None

    def open(self, built: Bundle, corpus: Corpus | None) -> Model:
        model: Model = resolve_name(f"wordshell.models.{self.opener}")(built, corpus)
        return model


VECTORS: ModelKind[VectorSettings, "Vectors"] = ModelKind(
    "vectors", VectorSettings, "vectors.training:train", "vectors.space:Vectors", "vectors.extending:extend"
)
PREDICTOR: ModelKind[PredictorSettings, "NgramLayer"] = ModelKind(
    "predictor",
    PredictorSettings,
    "predictor.ngram.training:train",
    "predictor.assembly:open_ngrams",
    cost=0.6,
)
MEANING: ModelKind[MeaningSettings, "Meaning"] = ModelKind(
    "meaning",
    MeaningSettings,
    "meaning.training:train",
    "meaning.model:Meaning",
    cost=30.0,
    is_pretrained=True,
)
TOPICS: ModelKind[TopicSettings, "Topics"] = ModelKind(
    "topics",
    TopicSettings,
    "topics.fitting.training:train",
    "topics.model:Topics",
    "topics.fitting.extending:extend",
    cost=2.0,
)
NETWORK: ModelKind[NetworkSettings, "Network"] = ModelKind(
    "neural",
    NetworkSettings,
    "predictor.neural.training:train",
    "predictor.neural.network:Network",
    "predictor.neural.extending:extend",
    based_on=PREDICTOR,
    switch="neural",
    cost=40.0,
)
LANGUAGE: ModelKind[LanguageSettings, "LanguageLayer"] = ModelKind(
    "language",
    LanguageSettings,
    "predictor.language.training:train",
    "predictor.language.layer:LanguageLayer",
    "predictor.language.extending:extend",
    based_on=PREDICTOR,
    switch="language_model",
    cost=10.0,
)
SWEEP: ModelKind[SweepSettings, SweepMeta] = ModelKind(
    "sweep", SweepSettings, "topics.fitting.sweep:train", "topics.model:open_sweep", based_on=TOPICS
)

# In the order of building.
MODELS: dict[str, ModelKind[Any, Any]] = {
    kind.name: kind for kind in (VECTORS, PREDICTOR, LANGUAGE, MEANING, TOPICS, NETWORK, SWEEP)
}
MAIN_MODELS = tuple(name for name, kind in MODELS.items() if not kind.based_on)
DEFAULT_MODELS = tuple(name for name in MAIN_MODELS if not MODELS[name].is_pretrained)
TRAINING_OPTIONS = {
    name: option for kind in MODELS.values() for name, option in options_of(kind.settings).items()
}


def extensions_of(kind: ModelKind[Any, Any]) -> list[ModelKind[Any, Any]]:
    """The models that a setting of this one switches on."""
    return [other for other in MODELS.values() if other.based_on is kind and other.switch]

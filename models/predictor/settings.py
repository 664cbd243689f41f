"""What a user may say about the predictor, and what is stored about it."""

from dataclasses import dataclass, field
from typing import Annotated, TypedDict

from wordshell.corpora.options import SEED, Checked, Option, byte_size, decimal, flag, whole
from wordshell.models.metadata import ModelMeta

DEFAULT_LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M"


@dataclass(frozen=True)
class PredictorSettings(Checked):
    order: Annotated[int, Option("N", "Predictor: the longest n-gram (default 5)", whole(1, 8))] = 5
    # The n-grams are the same with the network or without it.
    neural: Annotated[bool, flag("Predictor: also train the small neural network")] = field(
        default=False, compare=False
    )
    language_model: Annotated[
        str | None,
        Option("NAME|FOLDER", "Predictor: a language model other than the default", kind="path"),
    ] = field(default=None, compare=False)
    prune: Annotated[
        int | None, Option("SIZE", "Predictor: drop rare n-grams to fit, as in 20MB", byte_size)
    ] = None
    holdout: Annotated[
        float, Option("SHARE", "Predictor: keep documents aside for `evaluate`", decimal(0, 0.9))
    ] = 0.0
    seed: Annotated[int, SEED] = 0


@dataclass(frozen=True)
class NetworkSettings(Checked):
    """As the predictor has them."""

    order: int = 5
    holdout: float = 0.0
    seed: int = 0


@dataclass(frozen=True)
class LanguageSettings(Checked):
    """As the predictor has them, with the identity of the model's weights, which the builder fills in."""

    language_model: str | None = None
    prune: int | None = None
    holdout: float = 0.0
    seed: int = 0
    identity: str | None = None


class PredictorDetails(TypedDict, total=False):
    order: int
    least_uses: int
    pruned_to: int  # bytes
    holdout: float
    # Of an imported model.
    ngrams: int
    unusable: int  # n-grams with <unk>, or whose context is missing


class PredictorMeta(ModelMeta):
    chosen: PredictorDetails
    unknown: float  # the probability of any one word never seen


class NetworkDetails(TypedDict):
    words: int
    hidden: int
    size: int  # bytes
    weight: float


class LanguageDetails(TypedDict):
    model: str
    weight: float


class LanguageMeta(ModelMeta):
    chosen: LanguageDetails
    identity: str  # of the model's weights
    counted_words: int  # the size of the n-grams' vocabulary


class NetworkMeta(ModelMeta):
    chosen: NetworkDetails

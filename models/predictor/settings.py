"""What a user may say about the predictor, and what is stored about it."""

from dataclasses import dataclass, field
from typing import Annotated, TypedDict

from wordshell.corpora.options import SEED, Checked, Option, byte_size, decimal, flag, whole
from wordshell.models.metadata import ModelMeta


@dataclass(frozen=True)
class PredictorSettings(Checked):
    order: Annotated[int, Option("N", "Predictor: the longest n-gram (default 5)", whole(1, 8))] = 5
    # The n-grams are the same with the network or without it.
    neural: Annotated[bool, flag("Predictor: also train the small neural network")] = field(
        default=False, compare=False
    )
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


class NetworkMeta(ModelMeta):
    chosen: NetworkDetails

"""What a user may say about training. None means: choose from the corpus."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, TypeVar


@dataclass(frozen=True)
class VectorSettings:
    method: str = "svd"
    cbow: bool = False
    dim: int | None = None
    window: int | None = None
    min_count: int | None = None
    seed: int = 0


@dataclass(frozen=True)
class TopicSettings:
    topics: int | Literal["auto"] | None = None
    unit: str | None = None
    vocabulary: str = "common"
    seed: int = 0


@dataclass(frozen=True)
class SweepSettings:
    fewest: int = 5
    most: int = 60
    unit: str | None = None
    vocabulary: str = "common"
    seed: int = 0


@dataclass(frozen=True)
class PredictorSettings:
    order: int = 5
    prune: int | None = None  # bytes
    holdout: float = 0.0
    seed: int = 0


@dataclass(frozen=True)
class NetworkSettings:
    order: int = 5
    holdout: float = 0.0
    seed: int = 0


S = TypeVar("S", bound=VectorSettings | TopicSettings | SweepSettings | PredictorSettings | NetworkSettings)


def settings_for(kind: type[S], remembered: Mapping[str, Any]) -> S:
    return kind(**{field.name: remembered[field.name] for field in fields(kind) if field.name in remembered})

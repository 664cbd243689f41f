"""What a user may say about topics, and what is stored about them. None means: choose from the corpus."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from wordshell.corpora.options import SEED, Checked, Option, choice, whole
from wordshell.models.metadata import ModelMeta

SWEEP_SHARE = 0.5  # of the progress of building topics with `auto`


def _topic_count(value: Any) -> int | str:
    return "auto" if str(value).lower() == "auto" else whole(2, 500)(value)


@dataclass(frozen=True)
class TopicSettings(Checked):
    topics: Annotated[
        int | Literal["auto"] | None,
        Option("N|auto", "Topics: how many; auto runs a sweep", _topic_count, choices=("auto",)),
    ] = None
    unit: Annotated[str | None, choice("Topics: what to fit them to", "day", "document")] = None
    vocabulary: Annotated[str, choice("Topics: labmt keeps only its rated words", "common", "labmt")] = (
        "common"
    )
    tree: Annotated[str, choice("Topics: how they are joined into clusters", "ward", "published")] = "ward"
    seed: Annotated[int, SEED] = 0
    swept: int | None = None  # the sweep's pick, which the builder fills in for `auto`


@dataclass(frozen=True)
class SweepSettings(Checked):
    fewest: int = 5
    most: int = 60
    # As the topics have them.
    unit: str | None = None
    vocabulary: str = "common"
    seed: int = 0


class TopicDetails(TypedDict):
    topics: int
    unit: str
    words: int
    fitted_on: NotRequired[float]  # the share of the text, if not all


class TopicMeta(ModelMeta):
    chosen: TopicDetails
    names_left_out: list[str]


class SweepPoint(TypedDict):
    topics: int
    distance: float
    top_ten: float
    nearest: float
    perplexity: float
    distinct: int


SweepDetails = TypedDict("SweepDetails", {"from": int, "to": int, "best": int})


class SweepMeta(ModelMeta):
    chosen: SweepDetails
    curves: list[SweepPoint]

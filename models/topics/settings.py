"""What a user may say about topics, and what is stored about them. None means: choose from the corpus."""

from dataclasses import dataclass
from math import log
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from wordshell.corpora.options import SEED, Checked, Option, choice, whole
from wordshell.models.metadata import ModelMeta

SWEEP_SHARE = 0.5  # of the progress of building topics with `auto`
ENOUGH_OF_THE_GAIN = 0.97
BUILT_IN = "built-in"  # the model of a result that no pretrained one had a part in


def _topic_count(value: Any) -> int | str:
    return "auto" if str(value).lower() == "auto" else whole(2, 500)(value)


@dataclass(frozen=True)
class TopicSettings(Checked):
    topics: Annotated[
        int | Literal["auto"] | None,
        Option("N|auto", "Topics: how many; auto runs a sweep", _topic_count, choices=("auto",)),
    ] = None
    unit: Annotated[str | None, choice("Topics: what to fit them to", "day", "speaker", "document")] = None
    topic_method: Annotated[
        str | None,
        choice(
            "Topics: fit them to words, even with --pretrained (default kmeans for short posts, else lda)",
            "lda",
            "kmeans",
        ),
    ] = None
    vocabulary: Annotated[str, choice("Topics: labmt keeps only its rated words", "common", "labmt")] = (
        "common"
    )
    tree: Annotated[str, choice("Topics: how they are joined into clusters", "ward", "published")] = "ward"
    seed: Annotated[int, SEED] = 0
    swept: int | None = None  # the sweep's pick, which the builder fills in for `auto`
    encoder_identity: str | None = None  # of the meaning that they are fitted to, which the builder fills in
    ignored: int = 0  # a checksum of the ignored words, so that `train` notices a change in them


@dataclass(frozen=True)
class SweepSettings(Checked):
    fewest: int = 5
    most: int = 60
    # As the topics have them.
    unit: str | None = None
    topic_method: str | None = None
    vocabulary: str = "common"
    seed: int = 0
    encoder_identity: str | None = None


class TopicDetails(TypedDict):
    topics: int
    unit: str
    method: NotRequired[str]
    encoder: NotRequired[str]  # the pretrained model, if one was used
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


SweepDetails = TypedDict("SweepDetails", {"from": int, "to": int, "best": int, "encoder": NotRequired[str]})


class SweepMeta(ModelMeta):
    chosen: SweepDetails
    curves: list[SweepPoint]


def first_good_fit(curves: list[SweepPoint]) -> SweepPoint:
    """The smallest fit that predicts nearly as well as any."""
    losses = [log(point["perplexity"]) for point in curves]
    enough = losses[0] - ENOUGH_OF_THE_GAIN * (losses[0] - min(losses)) + 1e-12
    return next(point for point, loss in zip(curves, losses, strict=True) if loss <= enough)

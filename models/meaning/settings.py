"""What a user may say about meaning, and what is stored about it."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from wordshell.corpora.options import Checked, Option, whole
from wordshell.models.metadata import ModelMeta


def _document_count(value: Any) -> int | str:
    return "all" if str(value).lower() == "all" else whole(100, 10**9)(value)


@dataclass(frozen=True)
class MeaningSettings(Checked):
    encoder: Annotated[
        str | None, Option("NAME|FOLDER", "Meaning: a sentence encoder other than the default", kind="path")
    ] = None
    encode: Annotated[
        int | Literal["all"] | None,
        Option(
            "N|all",
            "Meaning: texts for the encoder to read; the rest are estimated (default: two minutes' worth)",
            _document_count,
            choices=("all",),
        ),
    ] = None
    identity: str | None = None  # of the encoder's weights, which the builder fills in


class MeaningDetails(TypedDict):
    encoder: str
    dimensions: int
    fitted_on: NotRequired[float]  # the share of the documents that the encoder read, if not all


class MeaningMeta(ModelMeta):
    chosen: MeaningDetails
    encoder_identity: str
    is_early: bool  # published from a first sample, while the encoder reads on

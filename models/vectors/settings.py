"""What a user may say about vectors, and what is stored about them. None means: choose from the corpus."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Self, TypedDict

from wordshell.corpora.errors import UsageError
from wordshell.corpora.options import SEED, Checked, Option, choice, flag, whole
from wordshell.models.metadata import ModelMeta


@dataclass(frozen=True)
class VectorSettings(Checked):
    method: Annotated[str, choice("Vectors: how they are made (default svd)", "svd", "word2vec", "pmi")] = (
        "svd"
    )
    cbow: Annotated[bool, flag("Vectors: word2vec by CBOW, not skip-gram")] = False
    dim: Annotated[int | None, Option("N", "Vectors: dimensions", whole(2, 1000))] = None
    window: Annotated[
        int | None,
        Option("N", "Vectors: words on each side (default 5); for pmi, the whole width (8)", whole(1, 50)),
    ] = None
    min_count: Annotated[int | None, Option("N", "Vectors: uses that a word needs", whole(1, 10**9))] = None
    seed: Annotated[int, SEED] = 0

    def changed(self, **changes: Any) -> Self:
        """Asking for CBOW means word2vec, and naming a method ends an earlier CBOW."""
        if changes.get("cbow") and changes.setdefault("method", "word2vec") != "word2vec":
            raise UsageError("--cbow is a kind of --method word2vec.")
        if "method" in changes:
            changes.setdefault("cbow", False)
        return replace(self, **changes)


class VectorDetails(TypedDict, total=False):
    method: str
    min_count: int
    window: int
    kind: str  # of word2vec
    epochs: int
    documents_too_short_for_a_window: int
    dim: int
    entries: int


class VectorMeta(ModelMeta):
    chosen: VectorDetails

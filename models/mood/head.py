"""The mood head: a linear map from one pretrained encoder's vectors to people's ratings."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wordshell.corpora.compute.arrays import Array

HEAD_FILE = Path(__file__).with_name("head_data") / "head.toml"
WORD_LISTS = "word lists"  # the name of what answers where no encoder does


@dataclass(frozen=True)
class Head:
    """A lean is a rating from -4 to 4, which is happiness less its neutral 5."""

    encoder: str
    identity: str
    weights: Array
    bias: float
    negative_below: float
    positive_above: float

    def suits(self, name: str, identity: str) -> bool:
        """A copy in a folder has the identity; a conversion on another processor may have only the name."""
        return name == self.encoder or identity == self.identity

    def leans(self, vectors: Array) -> Array:
        return np.asarray(vectors @ self.weights + self.bias)


@cache
def shipped_head() -> Head:
    fitted = tomllib.loads(HEAD_FILE.read_text("utf-8"))
    fitted["weights"] = np.array(fitted["weights"], np.float32)
    return Head(**fitted)

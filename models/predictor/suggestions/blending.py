"""One probability from many: the corpora's, the language model's, and over them the personal layer's."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.models.predictor.layers import History, Layer, unpaused
from wordshell.models.predictor.suggestions.personal import Personal

if TYPE_CHECKING:
    from wordshell.models.predictor.language.forecast import Forecast

WEIGHING_WORDS = 3


@dataclass
class Source:
    name: str
    layer: Layer
    corpus: Corpus | None
    weight: float = 1.0


@dataclass(eq=False)
class Blend:
    sources: list[Source]
    personal: Personal = field(default_factory=Personal)

    def __post_init__(self) -> None:
        self.weights = lru_cache(maxsize=64)(self._weights)

    def _weights(self, history: History) -> Array:
        """The fitted weights, moved towards whichever corpus explains the last few words better."""
        history = unpaused(history)
        weights = np.array([source.weight for source in self.sources])
        for at in range(max(len(history) - WEIGHING_WORDS, 1), len(history)) if len(weights) > 1 else ():
            layers = (source.layer for source in self.sources)
            weights *= np.sqrt(
                [layer.probabilities(history[:at], history[at : at + 1])[0] + 1e-7 for layer in layers]
            )
        return np.asarray(weights / weights.sum())

    def shares(self, history: History, forecast: "Forecast | None") -> Array:
        """Each source's weight and, last, the forecast's, which takes a part of each."""
        weights = self.weights(history)
        if forecast is None:
            return weights
        taken = weights * [forecast.weight, *[forecast.usual_weight] * (len(weights) - 1)]
        return np.append(weights - taken, taken.sum())

    def probabilities(
        self, history: History, words: Sequence[str], forecast: "Forecast | None" = None
    ) -> Array:
        parts = [source.layer.probabilities(history, words) for source in self.sources]
        parts += [forecast.probabilities(words)] if forecast else []
        chances = parts[0] if len(parts) == 1 else self.shares(history, forecast) @ parts
        return self.personal.adjust(history, words, chances)

    def unknown(self, history: History) -> float:
        return float(self.weights(history) @ [source.layer.unknown(history) for source in self.sources])

    def mass(self, history: History, prefix: str, forecast: "Forecast | None") -> float:
        """The probability of all the words that start with `prefix`."""
        masses = [source.layer.mass(history, prefix) for source in self.sources]
        masses += [forecast.mass(prefix)] if forecast else []
        return self.personal.adjust_mass(history, prefix, float(self.shares(history, forecast) @ masses))

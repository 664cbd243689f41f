"""The small neural network as it is asked, alone and mixed with Kneser-Ney.

The embeddings of the last few words, and the mean of those before, go through one hidden layer to a vector
that is scored against the same embeddings. A pause before the next word gives that layer another bias.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.vocabulary import UNKNOWN
from wordshell.models.metadata import model_meta
from wordshell.models.predictor.layers import PAUSE, History, NgramLayer, unpaused

NEAR_WORDS, FAR_WORDS = 4, 8
EVIDENCE_LEVELS = 11


def evidence_of(ngrams: NgramLayer, history: History) -> int:
    """What the n-grams know here: their longest matching context, and whether it has many followers."""
    if history[-1] == PAUSE:
        return EVIDENCE_LEVELS - 1  # They do not see it.
    levels = ngrams.ngrams.levels(ngrams.context(history))
    return 2 * (min(len(levels), 5) - 1) + (len(levels[-1].keys) > 3)


class Network:
    def __init__(self, bundle: Bundle, corpus: Corpus) -> None:
        self.weights = bundle.arrays
        self.meta = model_meta(bundle)
        self.vocabulary = corpus.vocabulary
        # The last row stands for all the rarer words, which share its probability by their counts.
        self.rare = len(self.weights["embeddings"]) - 1
        self._rare_uses = max(int(self.vocabulary.counts[self.rare :].sum()), 1)
        self.distribution = lru_cache(maxsize=16)(self._distribution)

    def fits(self, ngrams: Bundle) -> bool:
        """Whether the two were trained on the same text. If not, held-out text would leak into a test."""
        return all(
            model_meta(ngrams)["settings"][key] == value for key, value in self.meta["settings"].items()
        )

    def _distribution(self, history: History) -> Array:
        weights = self.weights
        ids = self.vocabulary.ids(unpaused(history)[-NEAR_WORDS - FAR_WORDS :])
        ids = np.where((ids == UNKNOWN) | (ids > self.rare), self.rare, ids)
        rows = weights["embeddings"][np.concatenate([np.zeros(NEAR_WORDS + FAR_WORDS - len(ids), int), ids])]
        inputs = np.concatenate([rows[:FAR_WORDS].mean(axis=0), rows[FAR_WORDS:].ravel()])
        bias = np.array([1, history[-1] == PAUSE], np.float32) @ weights["hidden_bias"]
        hidden = np.maximum(inputs @ weights["into_hidden"] + bias, 0)
        logits = weights["embeddings"] @ (hidden @ weights["out_of_hidden"]) + weights["word_bias"][:, 0]
        odds = np.exp(logits - logits.max())
        return np.asarray(odds / odds.sum())

    def probabilities(self, history: History, words: Sequence[str]) -> Array:
        return self.of_ids(history, self.vocabulary.ids(words))

    def of_ids(self, history: History, ids: Array) -> Array:
        shares = np.where(ids >= self.rare, self.vocabulary.counts[ids] / self._rare_uses, ids != UNKNOWN)
        return np.asarray(self.distribution(history)[np.minimum(ids, self.rare)] * shares)


class NeuralLayer:
    def __init__(self, ngrams: NgramLayer, network: Network) -> None:
        self.ngram_layer, self.network, self.vocabulary = ngrams, network, ngrams.vocabulary

    def network_weight(self, history: History) -> float:
        return float(self.network.weights["mixture"][evidence_of(self.ngram_layer, history)])

    def candidates(self, history: History, prefix: str, count: int) -> list[str]:
        vocabulary = self.network.vocabulary
        chances = self.network.distribution(history)
        ids = vocabulary.starting_with(prefix) if prefix else np.arange(1, self.network.rare)
        ids = ids[ids < self.network.rare]
        own = (vocabulary.words[id] for id in ids[best(chances[ids], count)].tolist())
        return list(dict.fromkeys([*self.ngram_layer.candidates(history, prefix, count), *own]))

    def probabilities(self, history: History, words: Sequence[str]) -> Array:
        weight = self.network_weight(history)
        counted = self.ngram_layer.probabilities(history, words)
        return np.asarray(
            (1 - weight) * counted + weight * self.network.probabilities(history, words) * (counted > 0)
        )

    def mass(self, history: History, prefix: str) -> float:
        own = self.network.of_ids(history, self.network.vocabulary.starting_with(prefix)).sum()
        weight = self.network_weight(history)
        return float((1 - weight) * self.ngram_layer.mass(history, prefix) + weight * own)

    def unknown(self, history: History) -> float:
        return (1 - self.network_weight(history)) * self.ngram_layer.unknown(history)

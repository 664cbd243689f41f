"""What a language model expects of one word. Every key within that word only narrows it down."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.vocabulary import UNKNOWN
from wordshell.models.predictor.language.lexicon import Lexicon, forms_of


class Spelled(NamedTuple):
    spelling: str
    probability: float


@dataclass(frozen=True, eq=False)
class Forecast:
    lexicon: Lexicon
    context: tuple[int, ...]  # tokens
    is_spaced: bool  # a space comes before the word
    next_tokens: Array  # the model's own probabilities
    per_claim: Array  # for each token, the probability that a claim of 1 on it is given
    chances: Array  # by the lexicon's ids
    scale: float  # from the model's probabilities to `chances`
    word_share: float  # the probability that a word comes next, and no punctuation
    end_share: float  # that the sentence ends
    weight: float  # against the corpus that it was fitted to
    usual_weight: float  # against any other
    written: Collection[str]  # the words of the text so far
    # Words of the text so far and words that were spelled out, which overrule `chances`.
    extra: dict[str, Spelled]
    # By prefix, the same forecast with more words spelled out.
    refined: dict[str, "Forecast"] = field(default_factory=dict)

    def best_ids(self, prefix: str, count: int) -> list[int]:
        start, stop = self.lexicon.vocabulary.prefix_ranks(prefix)
        ids = start + best(self.chances[start:stop], count)
        return list(ids[self.chances[ids] > 0].tolist())

    def candidates(self, prefix: str, count: int) -> list[str]:
        extra = [word for word in self.extra if word.startswith(prefix)]
        extra.sort(key=lambda word: -self.extra[word].probability)
        return [self.lexicon.vocabulary.words[id] for id in self.best_ids(prefix, count)] + extra[:count]

    def listed_probability(self, word: str) -> float:
        id = self.lexicon.vocabulary.id(word)
        return 0.0 if id == UNKNOWN else float(self.chances[id])

    def probabilities(self, words: Sequence[str]) -> Array:
        extra = self.extra
        return np.array([extra[w].probability if w in extra else self.listed_probability(w) for w in words])

    def mass(self, prefix: str) -> float:
        start, stop = self.lexicon.vocabulary.prefix_ranks(prefix)
        return float(self.chances[start:stop].sum(dtype=float)) + sum(
            spelled.probability - self.listed_probability(word)
            for word, spelled in self.extra.items()
            if word.startswith(prefix)
        )

    def likeliest_form(self, id: int) -> tuple[str, int]:
        """A listed word's spelling here, and its first token."""
        spaced = int(self.is_spaced)
        tokens = self.lexicon.first_tokens[spaced, :, id]
        case = int(np.argmax(self.per_claim[tokens] * self.lexicon.claims[spaced, :, id]))
        return forms_of(self.lexicon.vocabulary.spellings[id])[case], int(tokens[case])

    def spelling(self, word: str) -> str | None:
        """None unless the model has seen all of the word, which it needs to tell `may` from `May`."""
        if word in self.extra:
            return self.extra[word].spelling
        if self.lexicon.is_one_token(word):
            return self.likeliest_form(self.lexicon.vocabulary.id(word))[0]
        return None

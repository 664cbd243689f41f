"""Word vectors as they are stored and asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordshell.corpora.arrays import Array, best
from wordshell.corpora.bundles import Bundle
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.tokens import fold, words
from wordshell.corpora.vocabulary import UNKNOWN, Vocabulary, vocabulary_arrays

NEIGHBOURHOOD = 300
# Words rarer than one in this many are near anything by chance. They have vectors but are not offered.
RELIABLE_RARITY, RELIABLE_COUNT = 500_000, 20


class UnknownWord(UserError):
    def __init__(self, word: str) -> None:
        super().__init__(f"'{word}' has no vector.")
        self.word = word


@dataclass(frozen=True)
class Neighbour:
    word: str
    similarity: float
    count: int | None


def vectors_bundle(
    entries: Sequence[str], spellings: Sequence[str], counts: Array, rows: Array, meta: dict[str, Any]
) -> Bundle:
    """`rows` is scaled in place."""
    norms = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    rows /= np.maximum(norms, 1e-20)[:, None]
    return Bundle({**vocabulary_arrays(entries, spellings, counts), "units": rows, "norms": norms}, meta)


def unit(vector: Array) -> Array:
    scaled: Array = vector / max(float(np.linalg.norm(vector)), 1e-20)
    return scaled


class Vectors:
    def __init__(self, bundle: Bundle, corpus: Corpus | None = None) -> None:
        self.bundle, self.corpus = bundle, corpus
        self.vocabulary = Vocabulary(bundle.arrays)
        self.units, self.norms = bundle.arrays["units"], bundle.arrays["norms"]
        counts = self.vocabulary.counts
        least = min(int(counts.sum()) // RELIABLE_RARITY, RELIABLE_COUNT)
        self.reliable = len(counts) - int(counts[::-1].searchsorted(least))

    def entries(self, term: str) -> list[int]:
        """The entry for a word or phrase, or else one for each of its parts."""
        parts = words(term.replace("_", " ")) or [fold(term)]
        for form in (fold(term), " ".join(parts), " ".join(parts).removesuffix("'s")):
            if (entry := self.vocabulary.id(form)) != UNKNOWN and self.norms[entry]:
                return [entry]
        if len(parts) == 1:
            raise UnknownWord(parts[0])
        return [entry for part in parts for entry in self.entries(part)]

    def label(self, term: str) -> str:
        return " ".join(self.vocabulary.spellings[entry] for entry in self.entries(term))

    def vector(self, term: str, raw: bool = False) -> Array:
        entries = self.entries(term)
        if raw:
            total: Array = self.norms[entries] @ self.units[entries]
            return total
        return unit(self.units[entries].sum(axis=0))

    def direction(self, terms: Sequence[tuple[int, str]], raw: bool = False) -> Array:
        """The unit vector of a signed sum of terms."""
        return unit(np.sum([sign * self.vector(term, raw) for sign, term in terms], axis=0))

    def neighbours(self, cosines: Array, ranked: Array) -> list[Neighbour]:
        spellings, counts = self.vocabulary.spellings, self.vocabulary.counts
        return [Neighbour(spellings[e], float(cosines[e]), int(counts[e]) or None) for e in ranked.tolist()]

    def offered(self, scores: Array, operands: Sequence[int]) -> Array:
        """`scores` of the reliable entries, without the operands and whatever is no answer."""
        hidden = self.norms[: len(scores)] == 0
        if (stop := self.bundle.arrays.get("is_stop_word")) is not None and not stop[list(operands)].any():
            hidden |= stop[: len(scores)]
        hidden[[operand for operand in operands if operand < len(scores)]] = True
        return np.where(hidden, -np.inf, scores)

    def nearest(self, terms: Sequence[tuple[int, str]], count: int, raw: bool = False) -> list[Neighbour]:
        """The entries nearest to a signed sum of terms. `raw` is the textbook: every word, operands too."""
        direction = self.direction(terms, raw)
        if np.linalg.norm(direction) < 0.5 or (len(terms) > 1 and np.allclose(direction, 0)):
            raise UserError("Those terms cancel out, so nothing is near the result.")
        if raw:
            cosines = self.units @ direction
            return self.neighbours(cosines, best(cosines, count))
        units = self.units[: self.reliable]
        operands = [entry for _, term in terms for entry in self.entries(term)]
        cosines = units @ direction
        scores = self.offered(cosines, operands)
        if len(terms) > 1 and sum(sign for sign, _ in terms) <= 0:
            # A bare difference is mostly noise, so only what is near its left side is ranked.
            closeness = self.offered(units @ self.direction([t for t in terms if t[0] > 0]), operands)
            near = best(closeness, max(count, min(NEIGHBOURHOOD, len(units) // 40)))
            return self.neighbours(cosines, near[best(scores[near], count)])
        return self.neighbours(cosines, best(scores, count))

"""Word vectors as they are stored and asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from typing import cast

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.tokenizer import fold, words
from wordshell.corpora.vocabulary import UNKNOWN, Vocabulary, vocabulary_arrays
from wordshell.models.vectors.settings import VectorMeta

NEIGHBOURHOOD = 300
MANY_DOCUMENTS = 500
LEAST_DOCUMENTS = 3
SAMPLED_USES, SENTENCE_REACH, LEAST_MEETINGS = 3000, 12, 3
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
    entries: Sequence[str], spellings: Sequence[str], counts: Array, rows: Array, meta: VectorMeta
) -> Bundle:
    """`rows` is scaled in place."""
    norms = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    rows /= np.maximum(norms, 1e-20)[:, None]
    return Bundle({**vocabulary_arrays(entries, spellings, counts), "units": rows, "norms": norms}, meta)


def unit(vector: Array) -> Array:
    scaled: Array = vector / max(float(np.linalg.norm(vector)), 1e-20)
    return scaled


def multiplicative(added: Sequence[Array], taken: Sequence[Array]) -> Array:
    """3CosMul (Levy and Goldberg 2014), from each candidate's cosines to the terms."""
    top, bottom = (reduce(np.multiply, [(cosines + 1) / 2 for cosines in side]) for side in (added, taken))
    return np.asarray(top / (bottom + 1e-3))


def additive(added: Sequence[Array], taken: Sequence[Array]) -> Array:
    """3CosAdd."""
    return np.asarray(reduce(np.add, added) - reduce(np.add, taken))


class Vectors:
    def __init__(self, bundle: Bundle, corpus: Corpus | None = None) -> None:
        self.bundle, self.corpus = bundle, corpus
        self.vocabulary = Vocabulary(bundle.arrays)
        self.units, self.norms = bundle.arrays["units"], bundle.arrays["norms"]
        # Each scores higher than the other on analogies with its kind of vectors.
        self.analogy_ranking = (
            multiplicative if cast(VectorMeta, bundle.meta)["chosen"].get("method") == "svd" else additive
        )
        counts = self.vocabulary.counts
        least = min(int(counts.sum()) // RELIABLE_RARITY, RELIABLE_COUNT)
        self.reliable = len(counts) - int(counts[::-1].searchsorted(least))

    def _synonyms(self, term: str) -> list[int]:
        """The entries of all the names of an alias, the commonest first."""
        naming = self.corpus.naming if self.corpus else None
        if not (naming and naming.alias_of(term)):
            return []
        found = self.vocabulary.ids(" ".join(words(name)) for name in naming.synonyms(term)).tolist()
        return sorted(entry for entry in found if entry != UNKNOWN and self.norms[entry])

    def entries(self, term: str) -> list[int]:
        """The entry for a word or phrase, or else one for each of its parts. An alias has its commonest."""
        if synonyms := self._synonyms(term):
            return synonyms[:1]
        parts = words(term.replace("_", " ")) or [fold(term)]
        for form in (fold(term), " ".join(parts), " ".join(parts).removesuffix("'s")):
            if (entry := self.vocabulary.id(form)) != UNKNOWN and self.norms[entry]:
                return [entry]
        if len(parts) == 1:
            raise UnknownWord(parts[0])
        return [entry for part in parts for entry in self.entries(part)]

    def label(self, term: str) -> str:
        return " ".join(self.vocabulary.spellings[entry] for entry in self.entries(term))

    def count(self, term: str) -> int:
        """The uses that the term's vector rests on: those of its rarest part. 0 in imported vectors."""
        return int(self.vocabulary.counts[self.entries(term)].min())

    def vector(self, term: str, raw: bool = False) -> Array:
        entries = self.entries(term)
        if raw:
            total: Array = self.norms[entries] @ self.units[entries]
            return total
        return unit(self.units[entries].sum(axis=0))

    def direction(self, terms: Sequence[tuple[int, str]], raw: bool = False) -> Array:
        """The unit vector of a signed sum of terms."""
        total = np.sum([sign * self.vector(term, raw) for sign, term in terms], axis=0)
        if np.linalg.norm(total) < 1e-6:
            raise UserError("Those terms cancel out, so nothing is near the result.")
        return unit(total)

    def neighbours(self, cosines: Array, ranked: Iterable[int]) -> list[Neighbour]:
        spellings, counts = self.vocabulary.spellings, self.vocabulary.counts
        return [Neighbour(spellings[e], float(cosines[e]), int(counts[e]) or None) for e in ranked]

    def best_answers(self, scores: Array, operands: Sequence[int], count: int) -> list[int]:
        """The best of the reliable entries, without the operands, phrases made with them, and fragments."""
        arrays, size = self.bundle.arrays, len(scores)
        hidden = self.norms[:size] == 0
        for kind in arrays.keys() & {"is_stop_word", "is_symbol", "is_fragment"}:
            hidden |= arrays[kind][:size] & ~arrays[kind][list(operands)].any()
        names = self.vocabulary.words
        asked = [f" {names[operand]} " for operand in operands]
        ranked = best(np.where(hidden, -np.inf, scores), 2 * count + 50).tolist()
        padded = ((entry, f" {names[entry]} ") for entry in ranked)
        unrelated = (
            entry for entry, name in padded if not any(term in name or name in term for term in asked)
        )
        return list(islice(filter(self._is_widespread, unrelated), count))

    def uses_of(self, entry: int) -> Array:
        """Where an entry is in the corpus, in no particular order."""
        assert self.corpus
        return self.corpus.find_exactly(self.vocabulary.words[entry].split(" "))

    def _is_widespread(self, entry: int) -> bool:
        """One post that repeats a word must not make it a neighbour. A few books are exempt."""
        if not self.corpus or len(self.corpus) < MANY_DOCUMENTS:
            return True
        uses = self.uses_of(entry)
        documents = self.corpus.documents_at(uses[:: len(uses) // SAMPLED_USES + 1])
        return len(set(documents.tolist())) >= LEAST_DOCUMENTS

    def nearest(self, terms: Sequence[tuple[int, str]], count: int, raw: bool = False) -> list[Neighbour]:
        """The entries nearest to a signed sum of terms. `raw` is the textbook: every word, operands too."""
        direction = self.direction(terms, raw)
        if raw:
            cosines = self.units @ direction
            return self.neighbours(cosines, best(cosines, count).tolist())
        units = self.units[: self.reliable]
        operands = [entry for _, term in terms for entry in self._synonyms(term) or self.entries(term)]
        added, taken = ([self.vector(term) for sign, term in terms if sign == side] for side in (1, -1))
        if len(added) > len(taken) > 0 and self.analogy_ranking is multiplicative:
            scores = multiplicative(*([units @ vector for vector in side] for side in (added, taken)))
        elif len(added) > len(taken):
            scores = units @ direction
        else:
            scores = self._contrast(terms, operands, count)
        return self.neighbours(scores, self.best_answers(scores, operands, count))

    def contexts(self, positions: Array, length: int, reach: int) -> Array:
        """The entries, stop words aside, found around an even sample of these uses."""
        assert self.corpus
        ids = self.corpus.around(positions[:: len(positions) // SAMPLED_USES + 1], length, reach)
        entries = self.bundle.arrays["entry_of_word"][ids[~self.corpus.is_stop_word[ids]]]
        return np.asarray(entries[entries >= 0])

    def _contrast(self, terms: Sequence[tuple[int, str]], operands: list[int], count: int) -> Array:
        """A bare difference is mostly noise, so it only reorders words that are near its left side.

        Near means in the space and, where the text is at hand, in the same sentences too.
        """
        units = self.units[: self.reliable]
        left, right = (
            self.direction([(1, term) for sign, term in terms if sign == side]) for side in (1, -1)
        )
        near = np.array(
            self.best_answers(units @ left, operands, max(count, min(NEIGHBOURHOOD, len(units) // 40))), int
        )
        if self.corpus:
            found = (self.corpus.find(self.label(term)) for sign, term in terms if sign > 0)
            met = np.concatenate([self.contexts(*uses, SENTENCE_REACH) for uses in found])
            confirmed = near[np.bincount(met, minlength=len(units))[near] >= LEAST_MEETINGS]
            near = confirmed if len(confirmed) >= 2 * count else near
        scores = np.full(len(units), -np.inf)
        scores[near] = units[near] @ unit(left - right)
        return scores

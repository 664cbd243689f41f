"""Ranking documents by sense, with a pretrained encoder's vectors."""

from functools import lru_cache
from string import ascii_lowercase
from typing import TYPE_CHECKING

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.models.meaning.model import Meaning
from wordshell.models.reading.conversations import passages_around
from wordshell.models.reading.rankers import CONTEXT_MESSAGES, Ranker, fused, ranked, relatedness
from wordshell.models.vectors.space import unit

if TYPE_CHECKING:
    from wordshell.models.pretrained.encoder import Encoder

# Chosen on the even documents of the two sets in benchmarks/answers_find.py.
MEANING_WEIGHT = 2.0
FEEDBACK_HITS, FEEDBACK_SHARE = 10, 1.2  # the share is of the other rankers' weight, were the hits perfect
RERANKED_DOCUMENTS = 100
SHORT_MESSAGE_WORDS = 4  # at most; such a message seldom says what it is about
REREAD_DOCUMENTS = 30  # a few tens of milliseconds, if they are messages
NONSENSE_TEXTS = 12


@lru_cache(maxsize=1)
def _nonsense(encoder: "Encoder") -> Array:
    """Where the encoder puts random letters, and so whatever it cannot read: odd names, codes and typos."""
    rng, letters = np.random.default_rng(0), list(ascii_lowercase)
    texts = [
        " ".join("".join(rng.choice(letters, rng.integers(4, 9))) for _ in range(1 + number % 3))
        for number in range(NONSENSE_TEXTS)
    ]
    return unit(encoder.encode(texts).mean(axis=0))


class MeaningRanker:
    """The cosine of the query's vector and the document's, about the corpus's centre.

    It is never more than their plain cosine, since two texts are not alike just for being unlike the corpus.
    """

    name, weight = "meaning", MEANING_WEIGHT

    def __init__(self, meaning: Meaning, text: str, in_chat: bool, unknown: float) -> None:
        """`unknown` is the share of the text's words that the corpus lacks, which may be nonsense."""
        self.meaning, self._in_chat = meaning, in_chat
        self._query = meaning.encoder.encode([text])[0]
        self._direction = unit(self._query - meaning.centre)
        if unknown:  # The direction is left shorter, so that what is mostly nonsense is near nothing.
            nonsense = unit(_nonsense(meaning.encoder) - meaning.centre)
            self._direction -= unknown * max(float(self._direction @ nonsense), 0) * nonsense
        self._exact: dict[int, Array] = {}

    def candidates(self, mask: Array, count: int) -> Array:
        meaning = self.meaning
        products = meaning.project(self._direction) - meaning.centre @ self._direction
        return best(np.where(mask, products / meaning.distances_from_centre, -np.inf), count)

    def _cosines(self, vectors: Array) -> Array:
        centred = vectors - self.meaning.centre
        about_centre = centred @ self._direction / np.maximum(np.linalg.norm(centred, axis=1), 1e-3)
        return np.asarray(np.minimum(about_centre, vectors @ self._query))

    def _of_talk_around(self, documents: Array) -> Array:
        passages = passages_around(self.meaning.corpus, documents, CONTEXT_MESSAGES)
        sums = np.array([self.meaning.vectors(passage).sum(axis=0) for passage in passages])
        return relatedness(self._cosines(sums / np.linalg.norm(sums, axis=1, keepdims=True)))

    def scores(self, documents: Array) -> Array:
        """A very short message of a chat scores between itself and the talk around it."""
        vectors = self.meaning.vectors(documents)
        for row, document in enumerate(documents.tolist()):
            vectors[row] = self._exact.get(document, vectors[row])
        scores = relatedness(self._cosines(vectors))
        is_short = (self.meaning.corpus.lengths[documents] <= SHORT_MESSAGE_WORDS) & (scores > 0)
        if self._in_chat and is_short.any():
            scores[is_short] = (scores[is_short] + self._of_talk_around(documents[is_short])) / 2
        return scores

    def reread(self, documents: Array) -> None:
        """Score these by the encoder's own vectors from now on, where they had estimates."""
        self._exact |= zip(documents.tolist(), self.meaning.exact_vectors(documents), strict=True)


class FeedbackRanker:
    """Likeness to the best hits so far (Rocchio 1971), which say more of the subject than a query does."""

    name = "feedback"

    def __init__(self, meaning: Meaning, hits: Array, scores: Array, weight: float) -> None:
        self._meaning, self.weight = meaning, weight
        self._direction = unit(scores @ self._about_centre(hits))

    def _about_centre(self, documents: Array) -> Array:
        centred = self._meaning.vectors(documents) - self._meaning.centre
        return np.asarray(centred / self._meaning.distances_from_centre[documents, None])

    def candidates(self, mask: Array, count: int) -> Array:
        """None of its own, since a hit should itself have to do with the query."""
        return np.empty(0, np.int64)

    def scores(self, documents: Array) -> Array:
        return relatedness(self._about_centre(documents) @ self._direction)


def best_documents(rankers: list[Ranker], mask: Array, count: int) -> tuple[Array, Array]:
    """As `fused`. With meaning, the encoder reads the leading documents, and they are ranked again."""
    by_meaning = next((ranker for ranker in rankers if isinstance(ranker, MeaningRanker)), None)
    if by_meaning is None:
        return fused(rankers, mask, count)
    leading = fused(rankers, mask, max(count, RERANKED_DOCUMENTS))[0]
    by_meaning.reread(leading[:REREAD_DOCUMENTS])
    leading, scores = ranked(rankers, np.sort(leading), len(leading))
    # Weak hits say little of the subject, and must not lend each other a high score.
    strength = scores[:FEEDBACK_HITS].sum() / FEEDBACK_HITS
    weight = FEEDBACK_SHARE * strength * sum(ranker.weight for ranker in rankers)
    feedback = FeedbackRanker(by_meaning.meaning, leading[:FEEDBACK_HITS], scores[:FEEDBACK_HITS], weight)
    return ranked([*rankers, feedback], np.sort(leading), count)

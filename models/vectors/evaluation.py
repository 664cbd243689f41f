"""Scoring vectors on word pairs rated by people and on analogies."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.errors import UserError
from wordshell.corpora.readers.tables.rated_words import rated_words, word_rows
from wordshell.corpora.text.tokenizer import fold
from wordshell.models.vectors.space import Vectors

ANALOGY_WORDS = 30_000


@dataclass(frozen=True)
class Score:
    measure: str
    score: float
    covered: float  # the share of the set whose words all have vectors
    questions: int


def _ranks(values: Array) -> Array:
    """Equal values share their mean rank. scipy.stats has this, but takes a second to import."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(np.cumsum(counts) - (counts - 1) / 2)[places]


def score_pairs(vectors: Vectors, pairs: Sequence[tuple[str, str, float]]) -> Score:
    entries = vectors.vocabulary.ids(word for a, b, _ in pairs for word in (a, b)).reshape(-1, 2)
    covered = (entries >= 0).all(axis=1)
    cosines = np.einsum("ij,ij->i", *(vectors.units[side] for side in entries[covered].T))
    ratings = np.array([rating for *_, rating in pairs])[covered]
    varied = all(len(np.unique(side)) > 1 for side in (cosines, ratings))
    score = float(np.corrcoef(_ranks(cosines), _ranks(ratings))[1, 0]) if varied else np.nan
    return Score("Spearman", score, covered.mean(), len(pairs))


def score_analogies(vectors: Vectors, questions: Sequence[Sequence[str]]) -> Score:
    """a is to b as c is to d, among the commonest single words."""
    single = (
        entry
        for entry, word in enumerate(vectors.vocabulary.words.between(0, 3 * ANALOGY_WORDS))
        if " " not in word
    )
    candidates = np.array(list(islice(single, ANALOGY_WORDS)))
    entries = vectors.vocabulary.ids(word for question in questions for word in question).reshape(-1, 4)
    covered = np.isin(entries, candidates).all(axis=1)
    places = candidates.searchsorted(entries[covered])
    right = 0
    units = vectors.units[candidates]
    for start in range(0, len(places), 1000):
        batch = places[start : start + 1000]
        asked = np.unique(batch[:, :3])
        cosines = dict(zip(asked.tolist(), units[asked] @ units.T, strict=True))
        for a, b, c, d in batch.tolist():
            scores = vectors.analogy_ranking([cosines[b], cosines[c]], [cosines[a]])
            scores[[a, b, c]] = -np.inf
            right += int(scores.argmax() == d)
    return Score("accuracy", right / len(places) if len(places) else np.nan, covered.mean(), len(questions))


def evaluate(vectors: Vectors, path: Path) -> Score:
    """Rows hold two words and a rating, or four words."""
    rows = [list(map(fold, row)) for row in word_rows(path)]
    if pairs := rated_words(rows, 2):
        return score_pairs(vectors, [(a, b, rating) for (a, b), rating in pairs])
    if analogies := [words for row in rows if len(words := list(filter(None, row))) == 4]:
        return score_analogies(vectors, analogies)
    raise UserError(f"{path.name} needs lines of two words and a rating, or of the four words of an analogy.")

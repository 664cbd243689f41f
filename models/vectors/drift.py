"""A word's neighbours, period by period. All periods share one trained space, so they can be compared."""

from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.selecting.periods import Periods
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.counts.concordance import uses_in
from wordshell.models.vectors.doubt import NO_SPREAD, clear_excess
from wordshell.models.vectors.space import Vectors, unit

LEAST_USES = 10
REACH = 5
# The test of change reads about this many documents, shared among the periods, which bounds its time.
TESTED_DOCUMENTS, LEAST_TESTED = 6000, 30


@dataclass
class PeriodNeighbours:
    period: str
    count: int
    top_words: list[str]  # empty where the word is too rare
    documents: int
    changed: bool = False  # its contexts clearly differ from those of the other periods


def _context_directions(vectors: Vectors, positions: Array, length: int) -> Array:
    """(uses, dimensions): the direction of the words around each use, for the uses that have any."""
    corpus = vectors.corpus
    assert corpus
    sums = np.zeros((len(positions), vectors.units.shape[1]), np.float32)
    for offsets in (-1 - np.arange(REACH), length + np.arange(REACH)):
        ids = corpus.tokens.take(positions[:, None] + offsets, mode="clip")
        entries = vectors.bundle.arrays["entry_of_word"][ids]
        in_sentence = np.logical_and.accumulate(ids != BOUNDARY, axis=1)
        counted = in_sentence & ~corpus.is_stop_word[ids] & (entries >= 0)
        sums += (vectors.units[np.maximum(entries, 0)] * counted[:, :, None]).sum(axis=1)
    norms = np.linalg.norm(sums, axis=1)
    return np.asarray(sums[norms > 0] / norms[norms > 0, None])


def changed_periods(vectors: Vectors, uses_by_period: list[Array], length: int) -> list[bool]:
    """Whether each period's mean context is further from the rest than with the dates dealt at random.

    Give one use for each document, as those of one document are not independent. Chance moves the mean
    of few documents far, so a thin period has to differ by more.
    """
    most = max(TESTED_DOCUMENTS // len(uses_by_period), LEAST_TESTED)
    groups = [_context_directions(vectors, uses[:: len(uses) // most + 1], length) for uses in uses_by_period]
    pooled = np.concatenate(groups, dtype=np.float64)
    total = len(pooled)
    if total < 2:
        return [False] * len(groups)
    mean = pooled.mean(axis=0)
    centred = pooled - mean
    variance = max(np.square(centred).sum(), NO_SPREAD) / (total - 1)
    needed = clear_excess(centred, tests=len(groups))
    changed = []
    for group in groups:
        # The expected square of a sum of so many rows, drawn without replacement.
        by_chance = variance * len(group) * (total - len(group)) / total
        square = np.square((group - mean).sum(axis=0)).sum()
        changed.append(bool(by_chance > 0 and square / by_chance > needed))
    return changed


def neighbours_by_period(
    vectors: Vectors, selection: Selection, term: str, periods: Periods, top: int
) -> list[PeriodNeighbours]:
    """The entries nearest to the mean of the word's contexts, less the mean context of any word."""
    corpus = selection.corpus
    arrays = vectors.bundle.arrays
    operands = vectors.entries(term)
    is_word = term.lower() in corpus.vocabulary
    positions, length = uses_in(selection, term if is_word else term.replace("_", " "))
    period_of_use = periods.of_document[corpus.documents_at(positions)]

    @cache
    def periods_using(entry: int) -> set[int]:
        documents = corpus.documents_at(np.sort(vectors.uses_of(entry)))
        return set(np.unique(periods.of_document[documents]).tolist())

    found, means, first_uses = [], [], []
    for period in np.unique(period_of_use[period_of_use >= 0]).tolist():
        uses = positions[period_of_use == period]
        documents, firsts = np.unique(corpus.documents_at(uses), return_index=True)
        found.append(PeriodNeighbours(periods.labels[period], len(uses), [], len(documents)))
        entries = vectors.contexts(uses, length, REACH)
        if found[-1].count >= LEAST_USES and len(entries):
            entries, counts = np.unique(entries, return_counts=True)
            mean = (counts / counts.sum()).astype(np.float32) @ vectors.units[entries]
            means.append((found[-1], period, unit(mean - arrays["average_context"])))
            first_uses.append(uses[firsts])
    if means:
        for (neighbours, *_), changed in zip(
            means, changed_periods(vectors, first_uses, length), strict=True
        ):
            neighbours.changed = changed
        cosines = np.array([mean for *_, mean in means]) @ vectors.units[: vectors.reliable].T
        for (neighbours, period, _), scores in zip(means, cosines, strict=True):
            # The space is shared, so it also holds words that the period never used.
            near = vectors.best_answers(scores, operands, 3 * top)
            used = (entry for entry in near if period in periods_using(entry))
            neighbours.top_words = [vectors.vocabulary.spellings[entry] for entry in islice(used, top)]
    return found

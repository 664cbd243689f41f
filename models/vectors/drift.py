"""A word's neighbours, period by period. All periods share one trained space, so they can be compared."""

from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from wordshell.corpora.selecting.periods import Periods
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.counts.concordance import uses_in
from wordshell.models.vectors.space import Vectors, unit

LEAST_USES = 10
REACH = 5


@dataclass
class PeriodNeighbours:
    period: str
    count: int
    top_words: list[str]  # empty where the word is too rare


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

    found, means = [], []
    for period in np.unique(period_of_use[period_of_use >= 0]).tolist():
        uses = positions[period_of_use == period]
        found.append(PeriodNeighbours(periods.labels[period], len(uses), []))
        entries = vectors.contexts(uses, length, REACH)
        if found[-1].count >= LEAST_USES and len(entries):
            entries, counts = np.unique(entries, return_counts=True)
            mean = (counts / counts.sum()).astype(np.float32) @ vectors.units[entries]
            means.append((found[-1], period, unit(mean - arrays["average_context"])))
    if means:
        cosines = np.array([mean for *_, mean in means]) @ vectors.units[: vectors.reliable].T
        for (neighbours, period, _), scores in zip(means, cosines, strict=True):
            # The space is shared, so it also holds words that the period never used.
            near = vectors.best_answers(scores, operands, 3 * top)
            used = (entry for entry in near if period in periods_using(entry))
            neighbours.top_words = [vectors.vocabulary.spellings[entry] for entry in islice(used, top)]
    return found

"""A word's neighbours, period by period. All periods share one trained space, so they can be compared."""

from dataclasses import dataclass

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
    found, means = [], []
    for period in np.unique(period_of_use[period_of_use >= 0]).tolist():
        uses = positions[period_of_use == period]
        found.append(PeriodNeighbours(periods.labels[period], len(uses), []))
        entries = vectors.contexts(uses, length, REACH)
        if found[-1].count >= LEAST_USES and len(entries):
            entries, counts = np.unique(entries, return_counts=True)
            mean = (counts / counts.sum()).astype(np.float32) @ vectors.units[entries]
            means.append((found[-1], unit(mean - arrays["average_context"])))
    if means:
        cosines = np.array([mean for _, mean in means]) @ vectors.units[: vectors.reliable].T
        for (neighbours, _), scores in zip(means, cosines, strict=True):
            neighbours.top_words = [
                vectors.vocabulary.spellings[e] for e in vectors.best_answers(scores, operands, top)
            ]
    return found

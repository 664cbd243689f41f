"""One word may burst for two events in a row, as a name does for a storm and then for a person."""

import numpy as np

from wordshell.models.stories.bursts import Burst, Scan
from wordshell.models.stories.company import Company

# These were set by reading the bursts of news and forum headlines.
LEAST_PART, LEAST_PART_SHARE = 12, 0.15  # of the burst's documents
OWN_WORD = 0.3  # of a part's documents must have one word, or it is a mere tail
MOST_LIKENESS = 0.12  # The phases of one event are more alike than this.


def split(scan: Scan, burst: Burst) -> list[Burst]:
    """Cut at the day before and after which the word keeps the least alike company, if that is unlike."""
    documents = burst.documents
    least = max(LEAST_PART, LEAST_PART_SHARE * len(documents))
    cuts = np.flatnonzero(np.diff(scan.corpus.days[documents])) + 1
    cuts = cuts[(cuts >= least) & (len(documents) - cuts >= least)]
    if not len(cuts):
        return [burst]
    company = Company(scan, documents)
    kept = (company.belongs & (company.ids != burst.word))[company.places]
    if not kept.any():
        return [burst]
    ids, columns = np.unique(company.places[kept], return_inverse=True)
    between_cuts = np.zeros((len(cuts) + 1, len(ids)))
    np.add.at(between_cuts, (documents[cuts].searchsorted(company.users[kept], "right"), columns), 1)
    before = between_cuts.cumsum(axis=0)[:-1]
    after = between_cuts.sum(axis=0) - before
    own_word = np.minimum(before.max(axis=1) / cuts, after.max(axis=1) / (len(documents) - cuts))
    norms = np.linalg.norm(before, axis=1) * np.linalg.norm(after, axis=1)
    likeness = np.where(own_word >= OWN_WORD, (before * after).sum(axis=1) / norms.clip(1), 1)
    if likeness.min() > MOST_LIKENESS:
        return [burst]
    return [burst.narrowed(part) for part in np.split(documents, [cuts[likeness.argmin()]])]

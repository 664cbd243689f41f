"""Which topics are clearly larger in one of two selections."""

from statistics import NormalDist

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.topics.model import Topics

FALSE_ALARMS = 0.05  # over all the topics together
FEWEST_DAYS, MOST_GROUPS = 10, 5000


def _groups(model: Topics, mask: Array) -> Array:
    """Each document's day, since one day's are not independent. With few days, each stands alone."""
    corpus = model.corpus
    groups = np.arange(len(corpus))
    days = corpus.days.astype(np.int64)
    if len(np.unique(days[mask[: corpus.dated]])) >= FEWEST_DAYS:
        groups[: corpus.dated] = days
    return groups % MOST_GROUPS


def clear_differences(model: Topics, first: Array, second: Array) -> Array:
    """Which topics' shares differ beyond chance, by the variance of a ratio over groups of documents."""
    groups = _groups(model, first | second)
    sides = [model.grouped(np.where(mask, groups, -1), MOST_GROUPS) for mask in (first, second)]
    if not all(words.any() for words in sides):
        return np.zeros(len(model), bool)
    # Departures are from the shares of both together, or a side of a few documents would seem certain.
    both = np.sum(sides, axis=(0, 1)) / np.sum(sides)
    own, other = ((words - words.sum(axis=1, keepdims=True) * both) / words.sum() for words in sides)
    differences = own - other
    level = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / len(model))
    return np.asarray(np.abs(differences.sum(axis=0)) > level * np.linalg.norm(differences, axis=0))

"""Whether a spread of vectors is more than chance gives."""

from statistics import NormalDist

import numpy as np

from wordshell.corpora.compute.arrays import Array

# At 0.05, one axis in 25 passes on shuffled words, and more of those that pass turn round in other text.
CLEAR_CHANCE = 0.01
# Unit vectors whose squared distances from their mean add up to less than this differ only by rounding.
NO_SPREAD = 1e-8


def clear_excess(centred: Array, tests: int = 1) -> float:
    """How many times its expected size a sum of squares must be, for chance not to explain it.

    Its terms vary together as the rows of `centred` do. Such a sum is close to a scaled chi-square
    (Satterthwaite), whose cube root is close to normal (Wilson and Hilferty).
    """
    scatter = centred.T @ centred
    if np.trace(scatter) < NO_SPREAD:
        return np.inf
    freedom = float(np.trace(scatter) ** 2 / np.square(scatter).sum())
    variance = 2 / (9 * freedom)
    return NormalDist(1 - variance, variance**0.5).inv_cdf(1 - CLEAR_CHANCE / tests) ** 3

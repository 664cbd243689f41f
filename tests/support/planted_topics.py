"""Bags of words drawn from known topics."""

import numpy as np

from wordshell.models.topics.fitting.units import Bags


def planted(topics, seed, units=400, words=600, length=80):
    rng = np.random.default_rng(seed)
    truth = rng.dirichlet(np.full(words, 0.03), topics)
    counts = np.array([rng.multinomial(length, mix @ truth) for mix in rng.dirichlet([0.1] * topics, units)])
    rows, columns = counts.nonzero()
    starts = np.searchsorted(rows, np.arange(units + 1))
    return Bags(starts, columns.astype(np.int32), counts[rows, columns].astype(np.float32), words), truth

import numpy as np
import pytest

from planted_topics import planted
from wordshell.corpora.compute.work import Work
from wordshell.models.topics.fitting import lda
from wordshell.models.topics.fitting.lda_kernels import cvb0_pass


def test_a_pass_equals_the_formula():
    bags, _ = planted(3, 0, units=10, words=30, length=12)
    shares = np.zeros((len(bags.words), 16), np.float32)
    shares[:, :11] = np.random.default_rng(0).dirichlet(np.ones(11), len(shares))
    weighted, word_topics = shares * bags.counts[:, None], np.zeros((30, 16), np.float32)
    np.add.at(word_topics, bags.words, weighted)
    unit_topics = np.add.reduceat(weighted, bags.starts[:-1])
    priors = np.array(
        [[0.1] * 16, [0.01] * 16, 1 / (word_topics.sum(axis=0) + 0.3) * (np.arange(16) < 11)], "f"
    )

    expected, expected_words = shares.astype(float), word_topics.astype(float)
    for pair, unit in enumerate(np.repeat(np.arange(10), np.diff(bags.starts))):
        word, old = bags.words[pair], expected[pair].copy()
        own = bags.counts[pair] * old
        weights = (expected_words[word] - own + 0.01) * (unit_topics[unit] - own + 0.1) * priors[2]
        expected[pair] = weights / weights.sum()
        expected_words[word] += bags.counts[pair] * (expected[pair] - old)

    scratch = np.zeros((2, 16), np.float32)
    cvb0_pass(bags.starts, bags.words, bags.counts, shares, unit_topics, word_topics, priors, scratch, True)
    assert shares == pytest.approx(expected, abs=1e-4)
    assert word_topics == pytest.approx(expected_words, abs=1e-3)
    assert unit_topics == pytest.approx(
        np.add.reduceat(expected * bags.counts[:, None], bags.starts[:-1]), abs=1e-3
    )


def test_planted_topics_are_recovered():
    bags, truth = planted(6, 0)
    found = lda.fit(bags, 6, 0, Work()).word_topics.T
    overlap = np.minimum(truth[:, None], found / found.sum(axis=1, keepdims=True)).sum(axis=2)
    assert overlap.max(axis=1).min() > 0.85

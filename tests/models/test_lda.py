import numpy as np
import pytest

from planted_topics import planted
from wordshell.corpora.compute.work import Work
from wordshell.models.topics.fitting import lda
from wordshell.models.topics.fitting.lda_kernels import cvb0_pass
from wordshell.models.topics.fitting.units import Bags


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

    overshoots = np.linspace(0, 0.9, 10, dtype=np.float32)
    expected, expected_words = shares.astype(float), word_topics.astype(float)
    for pair, unit in enumerate(np.repeat(np.arange(10), np.diff(bags.starts))):
        word, old = bags.words[pair], expected[pair].copy()
        own = bags.counts[pair] * old
        weights = (
            (np.maximum(expected_words[word] - own, 0) + 0.01) * (unit_topics[unit] - own + 0.1) * priors[2]
        )
        expected[pair] += (1 + overshoots[unit]) * (weights / weights.sum() - old)
        expected_words[word] += bags.counts[pair] * (expected[pair] - old)

    scratch = np.zeros((2, 16), np.float32)
    state = shares, unit_topics, word_topics
    cvb0_pass(bags.starts, bags.words, bags.counts, *state, priors, scratch, True, overshoots)
    assert shares == pytest.approx(expected, abs=1e-4)
    assert word_topics == pytest.approx(expected_words, abs=1e-3)
    assert unit_topics == pytest.approx(
        np.add.reduceat(expected * bags.counts[:, None], bags.starts[:-1]), abs=1e-3
    )


@pytest.mark.parametrize("fewest_rough_pairs", [lda.FEWEST_ROUGH_PAIRS, 0], ids=["whole", "gist"])
def test_planted_topics_are_recovered(monkeypatch, fewest_rough_pairs):
    monkeypatch.setattr(lda, "FEWEST_ROUGH_PAIRS", fewest_rough_pairs)
    bags, truth = planted(6, 0)
    found = lda.fit(bags, 6, 0, Work()).word_topics.T
    overlap = np.minimum(truth[:, None], found / found.sum(axis=1, keepdims=True)).sum(axis=2)
    assert overlap.max(axis=1).min() > 0.85


def test_the_gist_keeps_repeated_words_and_brief_units(monkeypatch):
    counts = np.array([1, *[2] * 16, 1, 3, 1], np.float32)
    bags = Bags(np.array([0, 18, 20]), np.arange(20, dtype=np.int32), counts, 20)
    assert lda._gist(bags, 2) is bags
    monkeypatch.setattr(lda, "FEWEST_ROUGH_PAIRS", 5)
    gist = lda._gist(bags, 2)
    assert gist.starts.tolist() == [0, 16, 18]
    assert gist.words.tolist() == [*range(1, 17), 18, 19]


@pytest.mark.parametrize("length", [4, 80])
def test_a_fit_keeps_each_units_words_and_ignores_the_number_of_threads(length):
    bags, _ = planted(6, 0, length=length)
    one, three = (lda.fit(bags, 6, 0, Work(threads)) for threads in (1, 3))
    assert np.array_equal(one.word_topics, three.word_topics)
    weights = np.add.reduceat(bags.counts**lda.REPEAT_POWER, bags.starts[:-1])
    assert one.unit_topics.sum(axis=1) == pytest.approx(weights, rel=1e-3)

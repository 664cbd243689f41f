import numpy as np
import pytest

from conftest import corpus_of, random_texts, stored_corpus
from wordshell.corpora.compute.work import Work
from wordshell.corpora.text.tokenizer import words
from wordshell.models.vectors import training
from wordshell.models.vectors.entries import plain_entries
from wordshell.models.vectors.methods.pmi import pmi_matrix
from wordshell.models.vectors.methods.word2vec_kernels import word2vec_pass
from wordshell.models.vectors.settings import VectorSettings
from wordshell.models.vectors.space import Vectors


@pytest.mark.parametrize(("width", "min_count"), [(8, 1), (3, 1), (8, 12)])
def test_textbook_pmi_equals_brute_force(width, min_count):
    texts = random_texts(width, documents=80, vocabulary=30, longest=25)
    corpus = corpus_of(texts)
    entries = plain_entries(corpus, min_count)
    windows = [found[at : at + width] for found in map(words, texts) for at in range(len(found) - width + 1)]
    m = np.array([[word in window for window in windows] for word in entries.words], float)
    c, n = m @ m.T, m.sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        expected = np.where(c > 0, np.log(c / c.sum() / np.outer(n / n.sum(), n / n.sum())), 0)
    np.fill_diagonal(expected, 0)
    assert pmi_matrix(corpus, entries, width, Work()).toarray() == pytest.approx(expected, abs=1e-4)

    bundle = training.train(corpus, VectorSettings("pmi", dim=5, window=width, min_count=min_count), Work())
    rows, left = bundle.arrays["units"] * bundle.arrays["norms"][:, None], np.linalg.svd(expected)[0][:, :5]
    assert rows @ rows.T == pytest.approx(left @ left.T, abs=1e-3)
    assert bundle.meta["chosen"]["documents_too_short_for_a_window"] == sum(
        len(words(t)) < width for t in texts
    )


@pytest.mark.parametrize("cbow", [False, True])
def test_a_word2vec_pass_equals_plain_gradient_steps(cbow):
    rng = np.random.default_rng(0)
    stream = np.array([-1, 0, 1, 2, 3, 4, -1, 5, -1, 6, 7, 0, -1], np.int32)
    negatives = rng.integers(0, 20, 5 * len(stream), np.int32)
    inputs, outputs = rng.normal(0, 0.4, (2, 20, 32)).astype(np.float32)
    expected_in, expected_out = inputs.astype(float), outputs.astype(float)
    for at in np.flatnonzero(stream >= 0):
        near = [
            o
            for o in range(max(at - 2, 0), at + 3)
            if o != at and stream[min(o, at) : max(o, at) + 1].min() >= 0
        ]
        if near:
            contexts, targets = stream[near], [stream[at], *negatives[5 * at : 5 * at + 5]]
            sources = expected_in[contexts].mean(axis=0, keepdims=True) if cbow else expected_in[contexts]
            errors = 0.1 * (np.eye(6)[0] - 1 / (1 + np.exp(-sources @ expected_out[targets].T)))
            expected_in[contexts] += errors @ expected_out[targets]
            np.add.at(expected_out, targets, errors.T @ sources)
    scratch = np.zeros(5, np.int64), np.zeros(40, np.float32), np.zeros((2, 32), np.float32)
    word2vec_pass(stream, np.full(len(stream), 2, np.uint8), negatives, inputs, outputs, 0.1, cbow, *scratch)
    assert inputs == pytest.approx(expected_in, abs=1e-3)
    assert outputs == pytest.approx(expected_out, abs=1e-3)


@pytest.mark.parametrize(
    "settings", [VectorSettings("word2vec"), VectorSettings("word2vec", cbow=True), VectorSettings("pmi")]
)
def test_every_method_finds_the_planted_group(social, settings):
    vectors = Vectors(training.train(stored_corpus(social), settings, Work()))
    assert {"PwC", "KPMG"} <= {near.word for near in vectors.nearest([(1, "deloitte")], 8)}


def test_word2vec_repeats_on_one_thread():
    corpus = corpus_of(random_texts(0, 300, 50))
    first, second = (
        training.train(corpus, VectorSettings("word2vec"), Work(1)).arrays["units"] for _ in range(2)
    )
    assert np.array_equal(first, second)

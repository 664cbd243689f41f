import numpy as np
import pytest
from scipy import sparse

from conftest import corpus_of, random_texts, stored_corpus
from wordshell.corpora.compute.work import Work
from wordshell.models.predictor.ngram import kneser_ney
from wordshell.models.registry import MODELS
from wordshell.models.vectors.entries import plain_entries
from wordshell.models.vectors.methods import factorising, svd, uses
from wordshell.models.vectors.methods.factorising import right_singular_vectors
from wordshell.models.vectors.methods.svd import PpmiMatrix


def positive_pmi(counts):
    """Column 0 counts towards a row's total, but is no context."""
    shares = np.maximum(counts.sum(axis=0), 1e-9) / counts.sum()
    ppmi = np.log(np.maximum(counts / counts.sum(axis=1, keepdims=True) / shares, 1))
    ppmi[:, 0] = 0
    return ppmi


def test_rows_equal_a_plain_count(monkeypatch):
    monkeypatch.setattr(svd, "SIDE_CONTEXTS", 20)
    entries = plain_entries(corpus_of(random_texts(1, 200, 40)), min_count=3)
    ppmi, size = PpmiMatrix(entries, window=3, seed=0, work=Work()), len(entries.words) + 1
    counts, sides = np.zeros((size, size)), np.zeros((2, size, 21))
    for document in np.split(ppmi.stream, np.flatnonzero(ppmi.stream == 0)):
        for at, word in enumerate(kept := document[document > 0]):
            for other, context in enumerate(kept):
                counts[word, context] += 1 / abs(at - other) if 0 < abs(at - other) <= 3 else 0
    for word, beside in zip(ppmi.stream, ppmi.sides, strict=True):
        sides[[0, 1], word, beside] += 1
    blocks = [positive_pmi(counts[1:]), *(0.2 * positive_pmi(side[1:]) for side in sides)]
    assert all(block.any() for block in blocks)
    assert ppmi.rows((1, size)).toarray() == pytest.approx(np.hstack(blocks), abs=1e-4)


def test_sides_are_those_of_the_text_before_subsampling():
    entries = plain_entries(corpus_of([f"the cat the dog{n % 9}" for n in range(1000)]), min_count=3)
    ppmi, names = PpmiMatrix(entries, window=3, seed=0, work=Work()), np.array(["", *entries.words])
    words = names[ppmi.stream]
    assert 0 < np.count_nonzero(words == "the") < 1000
    assert set(map(tuple, names[ppmi.sides[words == "cat"]])) == {("the", "the")}
    assert set(map(tuple, names[ppmi.sides[words == "dog0"]])) == {("the", "")}


@pytest.mark.parametrize("defining", [25, 1000])
def test_vectors_equal_a_plain_projection_beyond_the_defining_rows_too(monkeypatch, defining):
    monkeypatch.setattr(svd, "DEFINING_ROWS", defining)
    monkeypatch.setattr(svd, "CONTEXTS", defining + 5)
    monkeypatch.setattr(uses, "SHARD_USES", 50)
    entries = plain_entries(corpus_of(random_texts(1, 300, 50)), min_count=3)
    ppmi = PpmiMatrix(entries, window=3, seed=0, work=Work()).rows((1, len(entries.words) + 1)).toarray()
    _, values, axes = np.linalg.svd(ppmi[:defining])
    expected = ppmi @ axes[1:7].T / values[1:7] * values[1:7] ** 0.25
    found = svd.svd_vectors(entries, dimensions=6, window=3, seed=0, work=Work())
    assert len(expected) > 40 and expected.any(axis=1).all()
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=1e-3)


def test_the_factorisation_matches_lapack():
    rng = np.random.default_rng(0)
    dense = (rng.normal(size=(300, 10)) @ rng.normal(size=(10, 200)) * (rng.random((300, 200)) < 0.7)).astype(
        "f"
    )
    values, axes = right_singular_vectors(sparse.csr_array(dense), 10, 4, 0, Work())
    _, expected, expected_axes = np.linalg.svd(dense)
    assert values == pytest.approx(expected[:10], rel=1e-3)
    assert np.abs(expected_axes[:10] @ axes).diagonal() == pytest.approx(1, abs=1e-2)


@pytest.mark.parametrize("name", ["vectors", "topics", "predictor"])
def test_models_do_not_depend_on_the_thread_count(social, monkeypatch, name):
    shard = len(stored_corpus(social).tokens) // 10
    monkeypatch.setattr(kneser_ney, "SHARD_POSITIONS", shard)
    monkeypatch.setattr(uses, "SHARD_USES", shard)
    monkeypatch.setattr(factorising, "BLOCK_ROWS", 256)
    one, three = (
        MODELS[name].train(stored_corpus(social), MODELS[name].settings(), Work(threads)).arrays
        for threads in (1, 3)
    )
    assert all(np.array_equal(one[key], three[key]) for key in one)

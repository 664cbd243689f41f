"""Answers do not depend on where the work is cut. Real shards are larger than any test's corpus."""

import pytest

from conftest import corpus_of, random_texts, write_table
from wordshell.corpora.index import positions, token_arrays
from wordshell.models.document_values import word_list_moods
from wordshell.models.mood import scoring
from wordshell.models.predictor.ngram import kneser_ney, training
from wordshell.models.vectors.methods import factorising, uses

SMALL_SHARDS = [
    (token_arrays, "SHARD_BYTES", 2000),
    (positions, "SHARD_POSITIONS", 100),
    (kneser_ney, "SHARD_POSITIONS", 300),
    (kneser_ney, "SHARD_NGRAMS", 50),
    (uses, "SHARD_USES", 300),
    (factorising, "SHARD_ENTRIES", 200),
    (factorising, "BLOCK_ROWS", 16),
]
QUESTIONS = {
    "count": ["ngrams 1 --top 99", "ngrams 3 --top 99", "collocates w30"],
    "probability": ["predict w0", "predict w1 w0", "predict w9", "predict w25"],
    "similarity": ["similarity w0 w3 w20 w45 w59"],
}


@pytest.mark.parametrize("method", ["svd", "pmi"])
def test_small_shards_give_the_same_answers(shell, monkeypatch, method):
    def answers(name):
        shell.ask(f"train a.csv --as {name} --only vectors,predictor --method {method} --dim 8")
        return {line: shell.column(key, line) for key, lines in QUESTIONS.items() for line in lines}

    write_table("a.csv", [("text",), *zip(random_texts(0, 400, 60, 20))])
    monkeypatch.setattr(training, "TABLED_CONTEXT_USES", 5)
    whole = answers("whole")
    for shard in SMALL_SHARDS:
        monkeypatch.setattr(*shard)
    assert all(whole.values())
    assert answers("cut") == {line: pytest.approx(values, abs=1e-4) for line, values in whole.items()}


def test_small_shards_give_the_same_moods(monkeypatch):
    corpus = corpus_of(["It is not good at all", "No, happy days :)", "", "I never hate a lovely war"] * 5)
    whole = word_list_moods(corpus).tolist()
    monkeypatch.setattr(scoring, "SHARD_TOKENS", 3)
    monkeypatch.setattr(scoring, "SHARD_BYTES", 10)
    assert whole[0] < 0 < whole[1] and word_list_moods(corpus).tolist() == whole

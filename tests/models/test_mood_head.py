"""Mood from a meaning model, with a tiny encoder and a head fitted to it."""

import numpy as np
import pytest

from tiny_models import write_tiny_encoder
from wordshell.models import Library, document_values
from wordshell.models.mood import single_text
from wordshell.models.mood.encoded import PENALTY, word_leans
from wordshell.models.mood.head import WORD_LISTS, Head, shipped_head
from wordshell.models.pretrained.encoder import DEFAULT_ENCODER, open_encoder
from wordshell.models.warnings import NamesInVectors

# No word list has "glorp" or "snarf", so only the head can tell these apart.
THINGS = ["table", "window", "road", "chair", "door"]
TEXTS = {word: [f"the {thing} is {word} and we are here" for thing in THINGS] for word in ("glorp", "snarf")}


@pytest.fixture
def posts(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDSHELL_MODELS", str(tmp_path / "models"))
    lines = ["date,shop,brand,text"]
    for day in range(1, 21):
        for shop, word in (("north", "glorp"), ("south", "snarf")):
            text = TEXTS[word][day % 5]
            lines.append(f"2024-03-{day:02},{shop},{THINGS[day % 5]},{text} on day {day}")
    (tmp_path / "posts.csv").write_text("\n".join(lines))
    dataset = Library(tmp_path / "home").load(tmp_path / "posts.csv")
    words = {word for texts in TEXTS.values() for text in texts for word in text.split()}
    source = write_tiny_encoder(tmp_path / "tiny", words=words | {"on", "day"})
    dataset.train(only="meaning", encoder=source, pretrained=True)
    return dataset


@pytest.fixture
def headed(posts, monkeypatch):
    encoder = open_encoder(posts.opened.model(document_values.MEANING).name, 1)
    happy, sad = (encoder.encode([f"{text} on day 1" for text in own]).mean(axis=0) for own in TEXTS.values())
    weights = 4 * (happy - sad) / np.sum((happy - sad) ** 2)
    head = Head("other", encoder.identity, weights, float(-weights @ (happy + sad) / 2), -0.3, 0.3)
    for module in (document_values, single_text):
        monkeypatch.setattr(module, "shipped_head", lambda: head)
    return posts


def test_the_shipped_head_suits_the_default_encoder_only():
    head = shipped_head()
    assert head.weights.shape == (384,)
    assert head.suits(DEFAULT_ENCODER, "") and not head.suits("other", "")


def test_an_encoder_without_a_head_leaves_mood_to_the_lists(posts):
    assert posts.tally("shop").summary.mood_model == WORD_LISTS
    assert posts.why("shop=north").summary.verdict == "unclear"


def test_every_question_uses_the_head(headed):
    why, days, tally = headed.why("shop=north"), headed.sentiment(by="shop"), headed.tally("shop")
    assert why.summary.verdict == "happier"
    assert {row.word for row in why.rows[:2]} == {"glorp", "snarf"}
    gap = why.summary.happiness - why.summary.reference
    assert sum(row.shift for row in why.rows) == pytest.approx(gap, rel=0.1)
    means = {group.name: group.happiness.mean() for group in days.groups}
    assert means["north"] - means["south"] == pytest.approx(gap)
    assert {row.shop: row.negative for row in tally.rows} == {"north": 0, "south": 1}
    read, score = headed.read("mood=negative"), headed.score(TEXTS["snarf"][0] + " on day 1")
    assert [row.shop for row in read.rows] == ["south"] * 20
    assert score.summary.verdict == "negative"
    assert all(found.summary.mood_model.endswith("tiny") for found in (why, days, tally, read, score))
    assert headed.why("shop=north", lexicon="vader").summary.mood_model == "vader"


def test_a_name_in_the_text_does_not_decide_a_mood(headed):
    found = headed.why("brand=table")
    assert found.summary.mood_model == WORD_LISTS
    assert NamesInVectors(["table"], scored=False) in found.warnings


def test_word_leans_solve_the_ridge_regression():
    random = np.random.default_rng(0)
    documents, entries = random.integers(30, size=100), random.integers(8, size=100)
    weights, leans, matrix = random.random(100), random.normal(size=30), np.zeros((30, 8))
    np.add.at(matrix, (documents, entries), weights)
    exact = np.linalg.solve(matrix.T @ matrix + PENALTY * np.eye(8), matrix.T @ leans)
    assert word_leans(documents, entries, weights, leans, 8) == pytest.approx(exact, abs=1e-5)

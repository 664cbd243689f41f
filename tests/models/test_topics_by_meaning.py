"""Topics from a meaning model, on model-written posts whose subjects are known."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from tiny_models import write_tiny_encoder
from wordshell.corpora.compute.work import Work
from wordshell.models import Library
from wordshell.models.registry import TOPICS
from wordshell.models.topics.fitting import by_meaning, kmeans
from wordshell.models.topics.settings import TopicSettings

ENGLISH = [
    "tulips compost lawn roses weeds",
    "keeper derby striker penalty referee",
    "boiler invoice lease plumber deposit",
]
SPANISH = [
    "tulipanes abono césped rosales maleza",
    "portero partido delantero penalti árbitro",
    "caldera factura alquiler fontanero fianza",
]


def posts(subjects, frame, count):
    random = np.random.default_rng(0)
    return [frame.format(*random.permutation(subjects[at % 3].split()), at=at) for at in range(count)]


@pytest.fixture(scope="module")
def bilingual(tmp_path_factory):
    """A corpus, its subjects, and vectors in which language counts for more than subject."""
    texts = posts(ENGLISH, "it was the {} and the {} with all of their {} {at}", 240)
    texts += posts(SPANISH, "es que el {} y los {} son para la {} de ella {at}", 90)
    texts += ["and it was all of them"]
    corpus = (
        Library(tmp_path_factory.mktemp("home"))
        .load(pd.DataFrame({"text": texts}), name="posts")
        .opened.corpus()
    )
    subjects = np.arange(len(texts)) % 3
    vectors = np.random.default_rng(0).normal(0, 0.1, (len(texts), 8)) + np.eye(8)[subjects]
    vectors[240:330, 7] += 3
    vectors = kmeans.unit_rows(vectors).astype(np.float32)
    return corpus, subjects, SimpleNamespace(name="planted", vectors=vectors.__getitem__)


def fitted(corpus, meaning, **settings):
    return TOPICS.open(
        TOPICS.train(corpus, TopicSettings(topics=3, **settings), Work(1), meaning=meaning), corpus
    )


@pytest.mark.parametrize("sample", [1000, 120])
def test_every_document_joins_its_subject_in_either_language(bilingual, monkeypatch, sample):
    corpus, subjects, meaning = bilingual
    monkeypatch.setattr(by_meaning, "SAMPLE_DOCUMENTS", sample)
    monkeypatch.setattr(by_meaning, "SHARD_DOCUMENTS", 100)
    model = fitted(corpus, meaning)
    assert len(set(zip(model.main_topics, subjects, strict=True))) == len(set(model.main_topics)) == 3
    assert ("fitted_on" in model.bundle.meta["chosen"]) == (sample < len(corpus))


def test_labels_have_both_languages_but_a_selections_only_its_own(bilingual):
    corpus, _, meaning = bilingual
    model = fitted(corpus, meaning)
    spanish = model.within((np.arange(len(corpus)) >= 240) & (np.arange(len(corpus)) < 330))
    for subject, topic in enumerate(model.main_topics[:3].tolist()):
        assert sum(word in SPANISH[subject] for word in model.top_words(topic, 5)) == 2
        assert set(spanish.label(topic).split(", ")) == set(SPANISH[subject].split())


def test_a_named_method_fits_words_alone(bilingual):
    corpus, _, meaning = bilingual
    model = fitted(corpus, meaning, topic_method="lda")
    assert model.name == "built-in"
    assert np.array_equal(model.counts, fitted(corpus, None, topic_method="lda").counts)


def test_every_question_works_and_names_the_encoder(tmp_path):
    encoder = write_tiny_encoder(tmp_path / "tiny", words=" ".join(ENGLISH).split())
    table = pd.DataFrame({"text": posts(ENGLISH, "{} {} {} {}", 150)})
    table["date"] = pd.date_range("2021-01-01", periods=150, freq="8h")
    dataset = Library(tmp_path / "home").load(table, name="posts")
    dataset.train(only=["meaning", "topics"], pretrained=True, encoder=encoder, topics=3)
    labels = {frozenset(row.top_words[:5]) for row in dataset.topics().rows}
    assert labels == {frozenset(subject.split()) for subject in ENGLISH}
    assert dataset.where("topic=2").summary.documents == 50
    assert dataset.topic(1, name="first").summary.label == "first"
    swept = dataset.sweep((2, 6))
    assert swept.summary.best == 3
    for found in (dataset.topics(), dataset.topic(1), dataset.tree(), dataset.timeline("lawn"), swept):
        assert found.summary.model == encoder

"""`train --pretrained`, with a tiny random encoder that stands in for a model on the hub."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tiny_models import write_tiny_encoder
from wordshell.corpora.errors import UsageError, UserError
from wordshell.models import Library
from wordshell.models.meaning import training
from wordshell.models.pretrained import download
from wordshell.models.pretrained.encoder import Encoder
from wordshell.models.reading import answers
from wordshell.models.registry import MEANING, TOPICS
from wordshell.models.warnings import MeaningEstimated, NotBuilt

WORDS = [
    first + second
    for first in ("ba", "ko", "mi", "su", "te", "ra")
    for second in ("lon", "dex", "vip", "gur", "zam")
]
HUB_NAME, DOCUMENTS = "someone/tiny", 400


def write_lines(path, count, seed):
    rng = np.random.default_rng(seed)
    path.write_text("".join(" ".join(rng.choice(WORDS, 6)) + "\n" for _ in range(count)))
    return path


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return write_tiny_encoder(tmp_path_factory.mktemp("encoder"), words=WORDS)


@pytest.fixture
def dataset(tmp_path):
    return Library(tmp_path / "home").load(write_lines(tmp_path / "lines.txt", DOCUMENTS, 0))


@pytest.fixture
def texts_read(monkeypatch):
    read, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, texts: read.extend(texts) or encode(self, texts))
    return read


@pytest.fixture
def downloads(monkeypatch, tmp_path, encoder):
    """The names that were asked of the hub."""
    asked = []
    monkeypatch.setenv("WORDSHELL_MODELS", str(tmp_path / "cache"))
    monkeypatch.setattr(download, "_download", lambda source, *_: asked.append(source) or Path(encoder))
    return asked


def stored_vectors(dataset):
    folder = dataset.opened.stored.folder
    return {*folder.glob("checkpoint*"), *folder.glob("meaning*")}


def test_vectors_are_the_encoders_and_find_uses_them(dataset, encoder):
    dataset.train(encoder=encoder, only="meaning")
    meaning, texts = dataset.opened.model(MEANING), list(dataset.opened.corpus().documents.texts)
    exact = meaning.encoder.encode(texts)
    assert meaning.vectors(np.arange(DOCUMENTS)) == pytest.approx(exact, abs=0.01)
    assert meaning.project(exact[3]) == pytest.approx(exact @ exact[3], abs=0.01)
    found = dataset.find(texts[7])
    assert (found.rows[0].text, found.warnings) == (texts[7], [])
    assert (found.summary.rankers, found.summary.encoder) == (["words", "meaning"], encoder)


def test_a_faint_likeness_is_a_hit_only_for_words_of_the_corpus(dataset, encoder, monkeypatch):
    dataset.train(encoder=encoder, only="meaning")
    monkeypatch.setattr(answers, "best_documents", lambda *_: (np.array([4, 2]), np.array([0.3, 0.03])))
    assert [hit.score for hit in dataset.find("qxzjw").rows] == [0.3]
    assert [hit.score for hit in dataset.find(WORDS[0]).rows] == [0.3, 0.03]


def test_a_sample_estimates_the_rest_and_says_so(dataset, encoder):
    dataset.train(encoder=encoder, only="meaning", encode=150)
    meaning = dataset.opened.model(MEANING)
    unread = np.flatnonzero(~meaning.encoded)
    estimates, exact = meaning.vectors(unread), meaning.exact_vectors(unread)
    assert np.mean((estimates @ exact.T).argmax(axis=1) == np.arange(len(unread))) > 0.9
    assert dataset.find(WORDS[0]).warnings == [MeaningEstimated(150, DOCUMENTS, is_early=False)]


def test_an_interrupted_build_answers_early_and_resumes(dataset, encoder, texts_read, monkeypatch):
    for name in ("EARLY_EFFORT", "SHARD_EFFORT", "LEAST_EFFORT_FOR_EARLY_RESULTS"):
        monkeypatch.setattr(training, name, 3000)

    def interrupt(progress):
        if progress.stage == "encoding" and progress.fraction > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dataset.train(encoder=encoder, only="meaning", progress=interrupt)
    assert dataset.opened.model(MEANING).caveats[0].is_early
    dataset.train(only="meaning")
    assert dataset.opened.model(MEANING).encoded.all()
    assert len(texts_read) == DOCUMENTS


def test_add_encodes_only_what_is_new(dataset, encoder, texts_read, tmp_path):
    dataset.train(encoder=encoder, only="meaning")
    dataset.add(write_lines(tmp_path / "more.txt", 25, 1))
    assert len(texts_read) == dataset.opened.model(MEANING).encoded.sum() == DOCUMENTS + 25


def test_vectors_go_with_their_text(dataset, encoder, tmp_path):
    library = dataset.library
    dataset.train(encoder=encoder, only="meaning")
    assert len(stored_vectors(dataset)) == 2
    library.load(write_lines(tmp_path / "other.txt", 50, 2), name=dataset.name, force=True)
    assert not stored_vectors(dataset)
    dataset.train(encoder=encoder, only="meaning")
    library.remove(dataset.name, force=True)
    assert not dataset.opened.stored.folder.exists()


def test_topics_follow_meaning_as_it_comes_and_goes(dataset, encoder):
    def fitted_to():
        return TOPICS.built_with(dataset.opened.stored.part("topics")).encoder_identity

    dataset.train(pretrained=True, encoder=encoder, only="topics")
    assert fitted_to() == dataset.opened.model(MEANING).identity
    assert "meaning" in dataset.library.plan.train(dataset.name).models
    dataset.train(no_pretrained=True, only="predictor")
    assert fitted_to() is None and not stored_vectors(dataset)
    assert "meaning" not in dataset.library.plan.train(dataset.name).models
    with pytest.raises(UsageError, match="cannot go with"):
        dataset.train(no_pretrained=True, pretrained=True)


def test_only_the_explicit_option_downloads(dataset, downloads, tmp_path):
    with pytest.raises(UserError, match="not on this computer"):
        dataset.train(encoder=HUB_NAME, only="meaning")
    assert downloads == []
    dataset.train(pretrained=True, encoder=HUB_NAME, only="meaning")
    shutil.rmtree(tmp_path / "cache")
    dataset = Library(tmp_path / "home")[dataset.name]
    found = dataset.find(WORDS[0])
    assert found.rows and found.summary.encoder is None and isinstance(found.warnings[0], NotBuilt)
    assert [warning.model for warning in dataset.train(only="predictor,meaning").warnings] == ["meaning"]
    assert downloads == [HUB_NAME]


def test_a_failed_download_leaves_the_built_in_models(dataset, downloads, monkeypatch):
    def refuse(*_):
        raise UserError("The hub does not answer.")

    monkeypatch.setattr(download, "_download", refuse)
    trained = dataset.train(pretrained=True, encoder=HUB_NAME, only="topics")
    assert [row.model for row in trained.rows] == ["topics"]
    assert trained.warnings == [NotBuilt("meaning", "The hub does not answer.")]
    assert "meaning" not in dataset.library.plan.train(dataset.name).models


def test_a_cluster_gives_the_same_vectors(dataset, encoder):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
    ) as cluster:
        dataset.train(encoder=encoder, only="meaning", cluster=cluster.scheduler_address)
    meaning = dataset.opened.model(MEANING)
    exact = meaning.encoder.encode(list(dataset.opened.corpus().documents.texts))
    assert meaning.vectors(np.arange(DOCUMENTS)) == pytest.approx(exact, abs=0.01)

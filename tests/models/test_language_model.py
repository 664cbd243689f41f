"""The predictor's language-model layer, with a tiny random model that stands in for one on the hub."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from conftest import corpus_of
from tiny_models import write_tiny_language_model
from wordshell.corpora.errors import UsageError
from wordshell.models import Library
from wordshell.models.predictor import answers, evaluation
from wordshell.models.predictor.language.layer import tokens_before_word
from wordshell.models.predictor.settings import DEFAULT_LANGUAGE_MODEL
from wordshell.models.pretrained import download
from wordshell.models.pretrained.decoder import Decoder
from wordshell.models.pretrained.encoder import DEFAULT_ENCODER
from wordshell.models.pretrained.hub import DownloadFailed
from wordshell.models.pretrained.llama import LANGUAGE_MODEL

LINES = [
    "please let me know if you can come",
    "the train is late again",
    "we can take the bus",
    "you are late",
]
UNSEEN = ["zebra", "quartz"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_tiny_language_model(tmp_path_factory.mktemp("llama"), words=" ".join(LINES + UNSEEN).split())


@pytest.fixture
def dataset(tmp_path):
    lines = [f"{line} {number}" for line in LINES for number in range(4)]
    (tmp_path / "lines.txt").write_text("\n".join(lines))
    return Library(tmp_path / "home").load(tmp_path / "lines.txt")


@pytest.fixture
def trained(dataset, source):
    assert not dataset.train(only="predictor", language_model=source).warnings
    return dataset


@pytest.fixture
def downloads(monkeypatch, tmp_path, source):
    asked = []
    monkeypatch.setenv("WORDSHELL_MODELS", str(tmp_path / "cache"))
    monkeypatch.setattr(download, "_on_disk", lambda *_: None)
    monkeypatch.setattr(download, "_download", lambda name, *_: asked.append(name) or Path(source))
    return asked


def offered(found):
    return [row.word.lower() for row in found.rows]


def test_each_model_is_downloaded_only_for_what_needs_it(dataset, downloads):
    plan = dataset.library.plan

    def needed(**options):
        return list(plan.download(plan.train(dataset.name, pretrained=True, **options)).sizes)

    assert needed() == [DEFAULT_LANGUAGE_MODEL, DEFAULT_ENCODER]
    assert needed(only="predictor") == [DEFAULT_LANGUAGE_MODEL]
    assert needed(only="meaning") == [DEFAULT_ENCODER]
    refused = dataset.train(only="predictor", language_model="someone/tiny")
    assert "not on this computer" in refused.warnings[0].reason and downloads == []
    dataset.train(only="predictor", pretrained=True)
    assert downloads == [DEFAULT_LANGUAGE_MODEL] == [dataset.predict("the").summary.model]
    assert plan.train(dataset.name).models.keys() == {"vectors", "predictor", "language", "topics"}


def test_it_is_remembered_until_it_is_switched_off(trained, source, tmp_path):
    trained.train(only="predictor", order=3)
    (tmp_path / "more.txt").write_text("the bus is early\n")
    trained.add(tmp_path / "more.txt")
    assert trained.generate("the").summary.model == source
    with pytest.raises(UsageError, match="cannot go with"):
        trained.train(no_pretrained=True, language_model=source)
    trained.train(no_pretrained=True, only="predictor")
    assert trained.predict("the").summary.model == "built-in"
    assert "language" not in trained.library.plan.train(trained.name).models


def test_a_model_that_cannot_be_had_leaves_the_one_in_use(trained, source):
    assert trained.train(only="predictor", language_model="someone/absent").warnings
    assert trained.predict("the").summary.model == source
    assert not trained.train(only="predictor").warnings


def test_without_its_model_the_ngrams_answer_and_say_so(dataset, downloads, tmp_path):
    dataset.train(only="predictor", pretrained=True)
    shutil.rmtree(tmp_path / "cache")
    found = dataset.predict("let me")
    assert offered(found)[0] == "know" and found.summary.model == "built-in"
    assert "took no part" in found.warnings[0].reason and len(downloads) == 1


def test_it_offers_words_that_the_corpus_lacks_unless_they_are_blocked(trained):
    assert "zebra" in offered(trained.complete("the ze"))
    assert "Kowalczyk" in [row.word for row in trained.complete("ask Kowalczyk if Kow").rows]
    trained.block("zebra")
    trained.block("know")
    assert "zebra" not in offered(trained.complete("the ze"))
    assert "know" not in trained.predict("please let").summary.continuation
    assert not {"zebra", "know"} & set(trained.generate(words=60, temperature=5).summary.text.lower().split())


def test_probabilities_add_up_and_are_explained(trained):
    assert sum(row.probability for row in trained.complete("the t", top=500).rows) == pytest.approx(
        1, abs=0.02
    )
    assert 0.5 < sum(row.probability for row in trained.predict("we can", top=500).rows) <= 1.001
    assert trained.predict("we can", explain=True).rows[0].layers["language model"] > 0


def test_only_waiting_runs_the_model(trained, monkeypatch):
    predictor, text, passes = trained.predictor(), "Hello, we can ", []
    run = Decoder.probabilities
    monkeypatch.setattr(Decoder, "probabilities", lambda self, ids: passes.append(ids) or run(self, ids))
    early = predictor.suggest(text, 3, wait=False)
    assert early and not predictor.is_ready(text) and predictor.continuation(text, wait=False) == ""
    assert not passes
    predictor.prepare(text)
    assert predictor.is_ready(text) and passes
    passes.clear()
    assert predictor.suggest(text, 3, wait=False) == predictor.suggest(text, 3) != early
    assert predictor.suggest(text + "t", 3, wait=False) and not passes


def test_any_text_is_answered(trained):
    predictor = trained.predictor()
    for text in ("", " ", "\n", "\ud83d the ", "日本語", "l'", '"', "x" * 3000 + " ", "the bus " * 500):
        assert np.isfinite([found.probability for found in predictor.complete(text, 3)]).all()
        assert predictor.is_ready(text)


def test_evaluation_uses_it(trained, source, tmp_path):
    (tmp_path / "test.txt").write_text("The zebra is late. We can come!\n")
    scores = trained.evaluate("predictor", tmp_path / "test.txt").summary
    assert (scores.model, scores.words, scores.unknown) == (source, 7, 0)


def test_counts_alone_continue_only_what_they_are_sure_of(dataset):
    dataset.train(only="predictor")
    assert dataset.complete("please le").summary.continuation.startswith("let me know if you")
    assert dataset.predict("zebra").summary.continuation == ""


@pytest.mark.real_model
def test_the_default_model_writes_english(dataset):
    try:
        download.fetch(DEFAULT_LANGUAGE_MODEL, recipe=LANGUAGE_MODEL)
    except DownloadFailed as refusal:
        pytest.skip(str(refusal))
    dataset.train(only="predictor", pretrained=True)
    assert "Paris" in [
        row.word for row in dataset.predict("The capital of France is the city of", top=9).rows
    ]
    assert offered(dataset.complete("Sorry, I don"))[0] == "don't"
    assert offered(dataset.complete("The zoo has a hippopot"))[0] == "hippopotamus"


def test_a_long_test_file_is_sampled_and_says_so(trained, tmp_path, monkeypatch):
    monkeypatch.setattr(answers, "MOST_WITH_LANGUAGE_MODEL", 20)
    monkeypatch.setattr(evaluation, "PASSAGE_WORDS", 5)
    (tmp_path / "test.txt").write_text("we can take the train " * 20)
    scores = trained.evaluate("predictor", tmp_path / "test.txt")
    assert scores.summary.words == 20 and [warning.step for warning in scores.warnings] == [6]


def test_a_blank_line_is_read_as_it_is_before_a_word():
    class Merging:
        def tokens(self, text):
            return list(text.replace("\n\n", "¶").encode("latin-1"))

        def tokens_within(self, texts):
            return list(map(self.tokens, texts))

    assert bytes(tokens_before_word(Merging(), "Hi,\n\n")) == b"Hi,\n\n"


def test_an_unlikely_word_that_no_list_has_is_not_offered(trained):
    predictor = trained.predictor()
    predictor.dictionary = corpus_of(["zebra"]).vocabulary
    found = [suggestion.word.lower() for suggestion in predictor.suggest("the ", 100)]
    assert "zebra" in found and "quartz" not in found
    assert predictor.suggest("the quar", 1)[0].word.lower().startswith("quar")

"""The everyday model behind a corpus, and suggestions in the language of the sentence."""

import pytest

from conftest import corpus_of
from wordshell.models import Library
from wordshell.models.block_list import BlockList
from wordshell.models.predictor.everyday.layer import everyday_layer
from wordshell.models.predictor.suggestions.sentence_language import SentenceLanguage, corpus_rates


@pytest.fixture
def pad(social):
    predictor = Library(social.home)["social"].predictor(everyday=True)
    return lambda text, count=5: [suggestion.word for suggestion in predictor.complete(text, count)]


@pytest.mark.parametrize("history", [("",), ("", "of"), ("", "la"), ("", "let", "me", "know"), ("", "zzzz")])
def test_probabilities_sum_to_one(history):
    assert everyday_layer()[0].mass(history, "") == pytest.approx(1, abs=1e-4)


def test_it_takes_part_only_when_asked_for(social):
    assert "invoice" not in social.column("word", "complete please pay the invoi")
    assert social.column("word", "complete --with everyday please pay the invoi")[0] == "invoice"


def test_completions_follow_the_sentence(pad):
    english, spanish = pad("we should talk about the pre", 20), pad("tenemos que hablar de la pre", 20)
    assert "president" in map(str.lower, english) and "pregunta" not in english
    assert "pregunta" in spanish and "pretty" not in spanish


def test_a_word_that_can_only_be_foreign_is_completed(pad):
    assert pad("and then she said cumplea")[0] == "cumpleaños"


def test_any_two_languages_are_told_apart_and_names_stay():
    german = "wir haben heute mit Maria im hotel gegessen und es war nicht so gut wie das letzte mal"
    french = "nous avons mangé dans un hotel avec les enfants et ce n'est pas aussi bon que la dernière fois"
    corpus = corpus_of(
        [f"{text} {n}" for n in range(60) for text in (french.replace("les", "Paul les"), german)]
    )
    assert sorted(corpus.languages.values) == ["de", "fr"]
    language = SentenceLanguage([corpus_rates(corpus)])
    words = ["gegessen", "mangé", "hotel", "paul", "unseen"]
    assert language.foreign(("", "wir", "haben"), "", words) == ["mangé"]
    assert language.foreign(("", "nous", "avons"), "", words) == ["gegessen"]
    assert language.foreign(("",), "", words) == []


@pytest.mark.parametrize(
    ("text", "wrong"), [("I hope you are ", "you"), ("I will not ", "sure"), ("we are ", "you")]
)
def test_a_stock_phrase_does_not_decide_other_sentences(pad, text, wrong):
    assert pad(text)[0] != wrong


def test_a_capital_seen_only_at_a_sentence_start_is_not_copied(tmp_path):
    (tmp_path / "few.txt").write_text("".join(f"Tomorrow we see Rose {n}\n" for n in range(20)))
    dataset = Library(tmp_path / "home").load(tmp_path / "few.txt")
    dataset.train(only="predictor")
    predictor = dataset.predictor(everyday=True)
    assert predictor.complete("we see you tomorr", 1)[0].word == "tomorrow"
    assert predictor.complete("we see ros", 1)[0].word == "Rose"


def test_the_typed_apostrophe_stays(pad):
    assert (pad("I don’")[0], pad("I don'")[0]) == ("don’t", "don't")


def test_a_blocked_word_is_not_corrected_to_another(social):
    predictor = Library(social.home)["social"].predictor()
    predictor.block_list = BlockList({"pizza"})
    assert all(found.word.startswith("piz") for found in predictor.complete("I want some piz", 3))

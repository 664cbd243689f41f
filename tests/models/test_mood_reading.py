"""The `auto` lexicon, and what `why` and `sentiment` say of their doubt."""

import numpy as np
import pytest

from conftest import stored_corpus, write_table
from wordshell.models.mood.lexicons import Lexicon
from wordshell.models.mood.scoring import Mood
from wordshell.models.mood.shifts import word_shifts
from wordshell.models.mood.single_text import score_text

AUTO = Lexicon("auto")
LINES = ["what a boring meeting", "thanks for the lovely coffee", "I lost my keys", "it was a great game"]


def load_days(shell, texts, *more):
    days = np.datetime64("2021-01-01") + np.arange(len(texts))
    write_table("days.csv", [("date", "text"), *zip(map(str, days), texts, strict=True), *more])
    shell.ask("load days.csv")


@pytest.mark.parametrize(
    ("text", "language", "verdict"),
    [
        ("I don’t like this", "en", "negative"),
        ("not bad", "en", "positive"),
        ("no, I am happy", "en", "positive"),
        ("no estoy feliz", "es", "negative"),
        ("das gefällt mir nicht", "de", "negative"),
        ("je ne suis pas heureux", "fr", "negative"),
        ("ich war", "de", "neutral"),
        ("मृत्यु", "hi", "negative"),
        ("👍🏽", "en", "positive"),
        ("it is :-(", "en", "negative"),
    ],
)
def test_auto_reads(text, language, verdict):
    assert score_text(text, AUTO, language).summary.verdict == verdict


@pytest.mark.parametrize("lexicon", ["auto", "vader"])
def test_a_negated_month_is_sadder_in_both_commands(shell, lexicon):
    load_days(shell, ["I am happy with this"] * 31 + ["I am not happy with this"] * 28)
    assert shell.ask(f"why 2021-02 --lexicon {lexicon}")["summary"]["verdict"] == "sadder"
    days = shell.column("happiness", f"sentiment --lexicon {lexicon}")
    assert days[-1] < days[0]


def test_a_document_scores_as_its_typed_text_does(shell):
    texts = ["this is not good, but it is fun :)", "we are at the table", "I don’t love it 😭", *LINES]
    load_days(shell, texts)
    typed = [score_text(text, AUTO, "en").summary.happiness for text in texts]
    assert shell.column("happiness", "sentiment --lexicon auto") == pytest.approx(typed)


def test_one_long_message_does_not_decide_a_month(shell):
    load_days(shell, LINES * 7 + LINES[:3] + ["the funeral was so sad"] * 28, ("2021-02-10", "love " * 3000))
    assert shell.ask("why 2021-02 --lexicon auto")["summary"]["verdict"] == "sadder"


def test_noise_has_no_verdict_and_no_change(shell):
    load_days(shell, np.random.default_rng(0).choice(LINES, 400).tolist())
    about = shell.ask("why 2021-05 --lexicon auto")["summary"]
    assert about["verdict"] == "unclear" and about["interval"][0] < 0 < about["interval"][1]
    reply = shell.ask("sentiment --lexicon auto")
    assert reply["summary"]["changing"] == [] and reply["summary"]["documents"] == 400


def test_shuffled_days_seldom_get_a_verdict_and_the_sad_year_does(social):
    corpus, random = stored_corpus(social), np.random.default_rng(0)
    mood, day_of = Mood(corpus, AUTO), np.unique(corpus.days, return_inverse=True)[1]
    masks = ((random.random(day_of.max() + 1) < 0.2)[day_of] for _ in range(200))
    assert sum(word_shifts(mood, mask, ~mask, 1)[1].verdict != "unclear" for mask in masks) <= 20
    reply = social.ask("why 2013 --lexicon auto --top 9999")
    about = reply["summary"]
    assert about["verdict"] == "sadder"
    assert sum(row["shift"] for row in reply["rows"]) == pytest.approx(
        about["happiness"] - about["reference"]
    )
    assert social.ask("sentiment --lexicon auto")["summary"]["changing"] == ["en", "es"]


def test_a_day_of_one_post_is_no_extreme(shell):
    busy = [(f"2021-02-0{day}", f"{LINES[at % 4]} {at}") for day in range(1, 9) for at in range(100)]
    load_days(shell, ["it was a great game"], *busy)
    thin = shell.ask("sentiment --lexicon auto")["rows"][0]
    assert thin["documents"] == 1 and thin["z"] < 3 and thin["low"] < 0 < thin["high"]

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from conftest import stored_corpus, write_table
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import parse_terms
from wordshell.corpora.text.tokenizer import words
from wordshell.models.mood.daily import lowess
from wordshell.models.mood.entries import join_entries
from wordshell.models.mood.lexicons import labmt, own_lexicon


def scored_words(corpus, selection, language):
    documents = np.flatnonzero(Selection(corpus, parse_terms(f"{selection},lang={language}")).mask).tolist()
    used = (word for document in documents for word in words(corpus.documents.texts[document]))
    return Counter(word for word in used if abs(labmt(language).get(word, 5) - 5) >= 1)


def happiness(counts, language):
    return sum(labmt(language)[word] * count for word, count in counts.items()) / counts.total()


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_planted_dip_is_found_and_days_equal_a_plain_mean(social, language):
    rows = [row for row in social.ask("sentiment --lexicon labmt")["rows"] if row["group"] == language]
    assert min(rows, key=lambda row: row["smooth"])["date"].startswith("2013")
    assert (np.mean([row["z"] for row in rows]), np.std([row["z"] for row in rows])) == pytest.approx(
        (0, 1), abs=0.05
    )
    for row in rows[::400]:
        assert row["happiness"] == pytest.approx(
            happiness(scored_words(stored_corpus(social), row["date"], language), language)
        )


def test_shifts_follow_the_formula_and_sum_to_the_difference(social):
    one, other = (scored_words(stored_corpus(social), year, "en") for year in (2013, 2017))
    reply = social.ask("why 2013 vs 2017 --in lang=en --top 9999 --lexicon labmt")
    shifts = {row["word"].lower(): row["shift"] for row in reply["rows"]}
    reference = happiness(other, "en")
    assert shifts["sad"] == pytest.approx(
        (labmt("en")["sad"] - reference) * (one["sad"] / one.total() - other["sad"] / other.total())
    )
    assert sum(shifts.values()) == pytest.approx(happiness(one, "en") - reference)
    assert {row["kind"] for row in reply["rows"]} == {"more happy", "less happy", "more sad", "less sad"}
    assert {"hospital", "triste"} <= set(social.column("word", "why 2013"))


def test_lowess_keeps_a_line_and_ignores_an_outlier():
    x = np.arange(200.0)
    y = 0.5 * x + np.random.default_rng(0).normal(0, 0.01, 200)
    y[100] = 1000
    assert lowess(x, y) == pytest.approx(0.5 * x, abs=0.05)


def test_a_selection_leaves_gaps_where_there_is_too_little(social):
    rows = social.ask("sentiment 2011|2015-10-08..2015-10-10|2020 --in lang=en")["rows"]
    assert {row["date"][:4] for row in rows if row["smooth"] is None} == {"2015"}


@pytest.mark.parametrize(
    ("text", "language", "verdict"),
    [
        ("not happy at all", "en", "negative"),
        ("estoy muy feliz", "es", "positive"),
        ("sono molto felice ma non ho una casa", "it", "unscored"),
    ],
)
def test_score(shell, text, language, verdict):
    summary = shell.ask(f"score {text}")["summary"]
    assert (summary["language"], summary["verdict"]) == (language, verdict)


def test_a_language_without_a_list_is_unscored_until_a_lexicon_is_given(shell):
    lines = [
        "oggi sono molto felice perché è arrivata la mia amica",
        "che brutta giornata, non ho dormito e sono triste",
    ]
    write_table(
        "it.csv", [("date", "text"), *((f"2020-01-{day:02}", lines[day % 2]) for day in range(1, 29))]
    )
    assert "28 documents in it" in shell.error("load it.csv", "sentiment")
    Path("own.csv").write_text("parola;valore\nfelice;2,5\ntriste;-2\n")
    assert set(shell.column("happiness", "sentiment --lexicon own.csv")) == {2.5, -2}


def test_vader_finds_the_dip_in_english_only(social):
    reply = social.ask("sentiment 2012-10..2013-06 --lexicon vader")
    assert (
        "es" in reply["summary"]["unscored"] and reply["rows"][0]["smooth"] > reply["rows"][-1]["smooth"] + 1
    )


def test_chinese_is_scored_by_its_words_and_not_its_characters(shell):
    lines = ["今天我们都很快乐，也很幸福", "昨天的战争让大家都很痛苦"]
    write_table(
        "zh.csv", [("date", "text"), *((f"2020-01-{day:02}", lines[day % 2] * 3) for day in range(1, 9))]
    )
    shifts = {
        row["word"]: row["rating"]
        for row in shell.ask("load zh.csv", "why 2020-01-02 vs 2020-01-01 --lexicon labmt")["rows"]
    }
    assert shifts["快乐"] == labmt("zh")["快乐"] and "战争" in shifts and "快" not in shifts
    sad, happy = shell.column("happiness", "sentiment --lexicon labmt")[:2]
    assert (
        sad
        < 5
        < happy
        == pytest.approx(shell.ask(f"score {lines[0]} --lexicon labmt")["summary"]["happiness"])
    )


def test_long_entries_go_first_and_never_overlap():
    joined = join_entries(np.array([1, 1, 1, 1, 1, 0, 1, 2, 3, 2, 3]), [[1, 1], [2, 3], [1, 2, 3]], 10)
    assert joined.tolist() == [10, 0, 10, 0, 1, 0, 12, 0, 0, 11, 0]


@pytest.mark.parametrize(
    "content",
    [
        "good 2.5\nbad -2\n",
        "My list 2020\n\nword;score\ngood;2,5\nbad;−2\n",
        "kind,term,score\nmood,good,2.5\nmood,bad,-2\n",
        ",word,value\n0,good,2.5\n1,bad,-2\n",
        "word\thappiness_rank\thappiness_average\ngood\t1\t2.5\nbad\t2\t-2\n",
        "good\t2.5\t0.9\t[2, 3, 2]\nbad\t-2\t0.4\t[-2, -2, -2]\n",
    ],
)
def test_a_lexicon_as_people_save_it(tmp_path, content):
    (tmp_path / "own.txt").write_text(content, "utf-8")
    assert own_lexicon(tmp_path / "own.txt").own == {"good": 2.5, "bad": -2}


def test_a_lexicons_phrase_wins_over_its_words(shell):
    Path("own.tsv").write_text("good\t3\nnot good\t-2\n")
    assert shell.column("happiness", "score Not good, good --lexicon own.tsv") == [-2, 3]


def test_a_rating_that_is_no_plain_number_is_named(shell):
    Path("own.csv").write_text("good,3\nbad,(2)\n")
    assert "'bad' is '(2)'" in shell.error("score bad --lexicon own.csv")


@pytest.mark.parametrize("lexicon", ["auto", "labmt", "vader"])
def test_a_sad_week_is_below_the_corpus_usual_day(social, lexicon):
    reply = social.ask(f"sentiment 2013-04-01..2013-05-31,lang=en --lexicon {lexicon}")
    assert np.mean([row["z"] for row in reply["rows"]]) < -0.5


def test_only_long_lines_are_correlated(social):
    assert social.ask("sentiment 2016-05")["summary"]["correlations"] == {}
    assert social.ask("sentiment")["summary"]["correlations"]["en and es"] > 0.5


def test_why_leaves_out_the_picking_word_and_lists_only_words_that_were_used(social):
    assert "hospital" not in social.column("word", "why word=hospital --top 999")
    unscored = social.ask("why 2013-05")["summary"]["unscored"]
    assert unscored and all(social.ask(f"show {word} --in 2013-05")["rows"] for word in unscored)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("word,seq,negative,positive\nbad,1,1,0\ngood,2,0,1\n", "which of seq, negative, positive"),
        ("bad\tanger\t1\nbad\tjoy\t0\ngood\tanger\t0\ngood\tjoy\t1\n", "several ratings"),
        ("lov*,3\nbad,-2\n", "stems"),
    ],
)
def test_a_list_that_is_no_rating_for_each_word_is_refused(shell, content, cause):
    Path("own.txt").write_text(content)
    assert cause in shell.error("score bad --lexicon own.txt")


def test_a_groups_own_name_does_not_decide_its_mood(shell):
    brands = ("Apple", "Huawei", "HUAWEI")
    posts = [
        (f"2020-01-{day:02}", f"{brand} is good, {['bad', 'great'][day % 2]} and fun", brand)
        for day in range(1, 21)
        for brand in brands
    ]
    write_table("a.csv", [("date", "text", "brand"), *posts])
    rows = shell.ask("load a.csv", "sentiment --by brand")["rows"]
    lines = {
        row["group"]: [other["happiness"] for other in rows if other["group"] == row["group"]] for row in rows
    }
    assert len(lines) == 2 and lines["Apple"] == pytest.approx(lines["Huawei"])


def test_why_gives_the_same_verdict_both_ways_round(social):
    sides = "2013,lang=en|es", "2013-06..2017,author=Iker"
    there, back = (social.ask(f"why {a} vs {b}")["summary"] for a, b in (sides, sides[::-1]))
    assert (there["happiness"], there["reference"]) == pytest.approx((back["reference"], back["happiness"]))

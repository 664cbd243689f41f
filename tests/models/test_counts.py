"""Every count against a plain Python one, on random corpora and selections."""

import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conftest import corpus_of, random_texts, stored_corpus, write_table
from wordshell.corpora.selecting.periods import periods_of
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import parse_terms
from wordshell.corpora.text.stop_words import listed_stop_words
from wordshell.corpora.text.tokenizer import fold, sentences
from wordshell.models.counts.collocates import collocates_of
from wordshell.models.counts.concordance import in_context, uses_by_document, uses_in
from wordshell.models.counts.frequencies import log_odds, word_counts
from wordshell.models.counts.ngrams import count_ngrams
from wordshell.models.keeping.info import describe

PICKS = {
    "": lambda date, file, text: True,
    "2013": lambda date, file, text: date.startswith("2013"),
    "2013-06..,file!=b": lambda date, file, text: date >= "2013-06" and file != "b",
    "word=w5|w6": lambda date, file, text: bool({"w5", "w6"} & set(text.split())),
}


@cache
def case(seed, picked):
    rng = np.random.default_rng(seed)
    texts = [text.replace("w0", "the").replace("w2", "and") for text in random_texts(seed, 120, 8)]
    dates = [str(np.datetime64("2012-01-01") + day) for day in np.sort(rng.integers(0, 1000, len(texts)))]
    files = rng.choice(list("abc"), len(texts)).tolist()
    chosen = [document for document in zip(dates, files, texts, strict=True) if PICKS[picked](*document)]
    every = [sentence for *_, text in chosen for sentence in sentences(text)]
    return Selection(corpus_of(texts, dates, file=files), parse_terms(picked)), chosen, every


CASES = st.tuples(st.integers(0, 3), st.sampled_from(list(PICKS))).map(lambda key: case(*key))


@given(CASES, st.integers(1, 5), st.booleans(), st.sampled_from([3, 10_000]))
def test_ngrams(drawn, n, content, top):
    selection, _, every = drawn
    stop = listed_stop_words("en") if content else ()
    grams = (tuple(s[at : at + n]) for s in every for at in range(len(s) - n + 1))
    expected = Counter(gram for gram in grams if not any(word in stop for word in gram))
    found, ordered = count_ngrams(selection, n, content, top), sorted(expected.values(), reverse=True)
    assert [count for _, count in found.top] == ordered[:top]
    assert all(
        expected[tuple(selection.corpus.vocabulary.words[id] for id in ids)] == count
        for ids, count in found.top
    )
    cover = [
        next(k for k in range(len(ordered) + 1) if sum(ordered[:k]) >= share * sum(ordered))
        for share in (0.5, 0.9)
    ]
    assert (found.total, found.distinct, found.cover_50, found.cover_90) == (
        sum(ordered),
        len(ordered),
        *cover,
    )


@given(
    CASES,
    st.sampled_from(["w1", "the w1", "w3 w*"]),
    st.sampled_from([("year", 4), ("month", 7), ("day", 10)]),
)
def test_concordance_and_trend(drawn, phrase, by):
    selection, chosen, _ = drawn
    parts = phrase.rstrip("*").split()
    expected = [
        (date, " ".join(run))
        for date, _, text in chosen
        for s in sentences(text)
        for run in (s[at : at + len(parts)] for at in range(len(s) - len(parts) + 1))
        if run[:-1] == parts[:-1] and run[-1].startswith(parts[-1])
    ]
    uses = in_context(selection.corpus, *uses_in(selection, phrase))
    assert [(selection.corpus.date_of(use.document), use.match) for use in uses] == expected
    periods = periods_of(selection, by[0])
    counts = zip(periods.labels, periods.totals(uses_by_document(selection.corpus, phrase)), strict=True)
    assert {period: count for period, count in counts if count} == Counter(
        date[: by[1]] for date, _ in expected
    )


@given(CASES)
def test_collocates_and_summary(drawn):
    selection, chosen, every = drawn
    near = Counter(
        o
        for s in every
        for at, w in enumerate(s)
        if w == "w3"
        for o in s[max(at - 5, 0) : at] + s[at + 1 : at + 6]
    )
    counts = Counter(word for sentence in every for word in sentence)
    found = collocates_of(selection, "w3", False, 99)[0]
    assert {c.word: c.count for c in found} == {word: count for word, count in near.items() if word != "w3"}
    assert [c.pmi for c in found] == pytest.approx(
        [math.log2(c.count / near.total() / (counts[c.word] / counts.total())) for c in found]
    )
    about = describe(selection, {})
    summary = about.summary
    assert (summary.documents, summary.words, summary.distinct_words) == (
        len(chosen),
        counts.total(),
        len(counts),
    )
    for row in about.rows:
        own = [word for _, file, text in chosen if file == row.file for s in sentences(text) for word in s]
        assert (row.words, row.distinct_words) == (len(own), len(set(own)))


def test_log_odds_follow_monroe():
    expected = (math.log(25 / 65) - math.log(20 / 70)) / math.sqrt(1 / 25 + 1 / 20)
    assert log_odds(np.array([10, 20]), np.array([5, 25]))[0] == pytest.approx(expected)


@pytest.mark.parametrize("sides", ["2013 vs 2014..2015 --in lang=es", "2020 --in author=Iker"])
def test_compare_puts_each_word_on_the_side_that_uses_it_more(social, sides):
    rows = social.ask(f"compare {sides} --top 9999")["rows"]
    corpus, within = stored_corpus(social), sides.split()[-1]
    one = Selection(corpus, parse_terms(f"{rows[0]['side']},{within}")).mask
    other = (
        Selection(corpus, parse_terms(within)).mask & ~one
        if "vs" not in sides
        else Selection(corpus, parse_terms(f"{rows[-1]['side']},{within}")).mask
    )
    rates = [word_counts(corpus, mask) / corpus.lengths[mask].sum() for mask in (one, other)]
    ids = corpus.vocabulary.ids(fold(row["word"]) for row in rows)
    assert (rates[0] > rates[1])[ids].tolist() == [row["side"] == rows[0]["side"] for row in rows]


def test_commands_honour_the_standing_selection_or_say_that_they_cannot(social):
    for line in (
        "ngrams 2",
        "cloud",
        "trend pizza",
        "collocates pizza",
        "show pizza",
        "compare lang=en",
        "timeline",
        "info",
    ):
        assert (
            social.ask("where 2015", line)["rows"]
            == social.ask(f"{line} --in 2015")["rows"]
            != social.ask(line)["rows"]
        )
    for line in ("similar pizza", "tree", "predict see"):
        assert "not just 2015" in social.screen("where 2015", line)


def test_trend_is_a_rate_and_show_can_start_from_the_newest(social):
    row = next(row for row in social.ask("trend tiktok --by year")["rows"] if row["period"] == "2020")
    assert row["per_million"] == pytest.approx(
        1e6 * row["count"] / social.ask("info 2020")["summary"]["words"]
    )
    assert (
        social.column("date", "show pizza --newest --top 999999")
        == social.column("date", "show pizza --top 999999")[::-1]
    )
    assert {day[5:] for day in social.column("period", "trend pizza --by week --in 2018-01")} >= {
        "01-08",
        "01-15",
    }


def test_a_word_is_found_in_its_possessive_and_a_stock_symbol_is_not_a_word():
    corpus = corpus_of(["Amazon's shares and Amazon.com", "it's $NOW now, it is $5", "amazonian"])
    found = {word: len(corpus.find(word)[0]) for word in ("amazon", "amazon's", "it", "$now", "now", "5")}
    assert found == {"amazon": 2, "amazon's": 1, "it": 1, "$now": 1, "now": 1, "5": 1}
    assert corpus.has_pause(corpus.find("amazon")[0]).tolist() == [False, True]


def test_an_empty_selection_names_the_standing_one(social):
    assert "`where off`" in social.error("where 2013", "cloud 2015")


def test_trend_counts_what_was_asked_and_says_what_it_could_not(shell):
    texts = ["Disney+ and C# at Yahoo!", "disney in new york #disney", "nyc #fun #fun"]
    write_table("a.csv", [("date", "text"), *((f"202{at}-01-01", text) for at, text in enumerate(texts))])
    reply = shell.ask("load a.csv", "trend disney+ disney c# “new york”|nyc yahoo! absent --by year")
    counts = {phrase: found["count"] for phrase, found in reply["summary"]["phrases"].items()}
    assert counts == {"disney+": 1, "disney": 2, "c#": 1, "new york|nyc": 2, "yahoo!": 1}
    assert all(part in " ".join(reply["notes"]) for part in ("every 'yahoo'", "'absent' is not"))
    assert shell.column("count", "trend nyc --in 2020 --save none.png") == [0]
    assert shell.column("ngram", "ngrams --starting #") == ["#fun", "#disney"]

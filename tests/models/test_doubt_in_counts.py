"""Counts that rest on little text do not lead."""

from pathlib import Path

import numpy as np

from conftest import corpus_of, random_texts, write_table
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.competitors.answers import competitors
from wordshell.models.counts.answers import compare, show, trend


def compared(texts, sides, *selections):
    return compare(Selection(corpus_of(texts, side=sides)), selections or ["side=a"], 12, False).rows


def test_compare_finds_nothing_between_random_halves():
    corpus = corpus_of(
        random_texts(0, documents=400, vocabulary=200),
        **{f"half{run}": np.random.default_rng(run).choice(["a", "b"], 400) for run in range(40)},
    )
    assert sum(bool(compare(Selection(corpus), [f"half{run}=a"], 12, False).rows) for run in range(40)) <= 4


def test_a_spike_leads_and_one_repetitive_post_does_not_count():
    texts = ["acme news"] * 20 + ["teapot " * 30] + ["other news"] * 300 + ["acme news"] * 10
    rows = compared(texts, ["a"] * 50 + ["b"] * 281)
    assert [(row.word, row.count) for row in rows if row.side == "side=a"] == [("acme", 20)]


def test_the_words_that_pick_the_sides_are_not_the_answer():
    rows = compared(["cats purr"] * 20 + ["dogs bark"] * 20, ["a"] * 40, "word=cats", "word=dogs")
    assert [row.word for row in rows] == ["purr", "bark"]


def test_one_post_is_no_peak_and_undated_uses_are_counted():
    texts = ["crash crash"] + ["another crash today"] * 30 + ["all well today"] * 170 + ["crash"]
    dates = ["2021-02-01"] + ["2023-03-01"] * 100 + ["2023-04-01"] * 100 + ["NaT"]
    course = trend(Selection(corpus_of(texts, dates)), ["crash"], "month").summary.phrases["crash"]
    assert (course.peak, course.count, course.undated) == ("2023-03", 32, 1)


def test_a_word_is_found_in_tags_and_compounds_and_other_accents_are_pointed_out():
    texts = ["TikTok", "#TikTok", "@tiktok", "TikTok-style", "anti-TikTok", "tiktoker", "médico", "medico"]
    everything = Selection(corpus_of(texts))
    assert show(everything, "tiktok", 9, False).summary.count == 5
    assert [show(everything, word, 9, False).warnings[0].counts for word in ("médico", "medico")] == [
        {"medico": 1},
        {"médico": 1},
    ]


def test_competitors_come_from_distinct_lists_with_forms_merged():
    texts = [
        "We met rivals Acme Corp (ACM.N), Bolt Motors and Crane today.",
        "Sales rose at rivals Bolt and Acme today.",
        "Both Japan's Bolt Motors and Acme and Dune fell.",
        *["The trial of Gupta, once at Acme, goes on."] * 9,
        *["We met rivals Crane today. We like Bolt Motors."] * 3,
    ]
    rows = competitors(corpus_of(texts), "acme", 5).rows
    assert [(row.word.split()[0], row.together) for row in rows] == [("Bolt", 3), ("Crane", 1)]
    assert rows[1].example == "We met rivals Acme Corp, Bolt Motors and Crane today."


def test_a_neighbour_needs_several_documents_and_drift_keeps_to_its_period(shell):
    rows = [("2021-01-01", text) for text in random_texts(1, documents=600, vocabulary=40)]
    rows += [("2021-02-01", "acme sells phones cheaply")] * 30 + [("2024-02-01", "acme sells holograms")] * 30
    write_table("a.csv", [("date", "text"), *rows, ("2021-03-01", "acme zork " * 40)])
    assert "zork" not in shell.column("word", "train a.csv --only vectors", "similar acme --top 99")
    early, late = shell.column("top_words", "use a", "drift acme --by year --top 40")
    assert "holograms" in " ".join(late) and "holograms" not in " ".join(early)


def test_two_messages_give_no_verdict_but_still_give_a_figure(shell):
    write_table("a.csv", [("date", "text"), ("2020-01-01", "I am so happy"), ("2021-01-01", "I am so sad")])
    summary = shell.ask("load a.csv", "compare 2020 --save a.svg", "why 2020")["summary"]
    assert (summary["verdict"], summary["interval"]) == ("unclear", [None, None])
    assert "No clear difference" in Path("a.svg").read_text()

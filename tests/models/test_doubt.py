"""Spells of mood, bands, bursts of a word, and findings that one source decides."""

import numpy as np
import pytest

from conftest import write_table

LINES = ["what a boring meeting", "thanks for the lovely coffee", "I lost my keys", "it was a great game"]
AUTHORS = ["Ana", "Bram", "Chen", "Dara"]


def day(number):
    return str(np.datetime64("2021-01-01") + number)


def load_chat(shell, *more):
    """120 days on which four people write the same lines at random, and then (day, author, text) rows."""
    random = np.random.default_rng(1)
    rows = [(at, author, random.choice(LINES)) for at in range(120) for author in AUTHORS]
    dated = [(day(at), author, text) for at, author, text in (*rows, *more)]
    write_table("chat.csv", [("date", "author", "text"), *dated])
    shell.ask("load chat.csv")


def remarks(shell, line):
    return " ".join(shell.ask(line).get("notes", []))


def test_noise_has_no_spell_and_a_band_around_zero(shell):
    load_chat(shell)
    found = shell.ask("sentiment")
    assert found["summary"]["spells"] == []
    assert all(row["low"] < 0 < row["high"] for row in found["rows"])


@pytest.mark.parametrize("writers", [AUTHORS, ["Chen"] * 4])
def test_a_sad_month_is_a_spell_and_a_lone_author_of_it_is_named(shell, writers):
    load_chat(
        shell, *((at, author, "it is a sad and awful time") for at in range(31, 59) for author in writers)
    )
    spell = shell.ask("sentiment")["summary"]["spells"][0]
    assert (spell["kind"], spell["first"], spell["last"]) == ("sadder", "2021-02-01", "2021-02-28")
    assert spell["documents"] == 28 * 8
    for line in ("sentiment", "why 2021-02", "compare 2021-02", "trend awful --by month"):
        assert ("one author, Chen" in remarks(shell, line)) == (writers != AUTHORS), line
    assert "one author" not in remarks(shell, "why author=Chen")


def test_a_peak_from_one_message_is_remarked(shell):
    load_chat(shell, (40, "Bram", "coffee " * 50))
    assert "one message (Bram, 2021-02-10)" in remarks(shell, "trend coffee")
    assert shell.ask("trend coffee")["summary"]["documents"] == 481


def test_one_days_subject_does_not_set_a_month_apart(shell):
    burst = [(40, author, "the printer is here") for author in AUTHORS * 5]
    load_chat(shell, *burst, *((at, AUTHORS[at % 4], "the garden is here") for at in range(31, 51)))
    assert shell.column("word", "compare 2021-02") == ["garden"]
    assert shell.column("word", "compare 2021-02-10")[0] == "printer"


def test_a_line_for_each_listed_word(shell):
    load_chat(shell)
    assert set(shell.column("group", "sentiment --by word=coffee|keys")) == {"coffee", "keys"}


def test_why_agrees_with_every_spell(shell):
    # The first 60 days are happier than what the glad month leaves, but no happier than all the rest.
    glad_shares = np.repeat([0.45, 0.3, 1.0, 0.3], [60, 80, 45, 80])
    random = np.random.default_rng(0)
    rows = [
        (day(number), f"{'a lovely' if random.random() < share else 'a horrible'} walk to gate {number}{n}")
        for number, share in enumerate(glad_shares)
        for n in range(20)
    ]
    write_table("walks.csv", [("date", "text"), *rows])
    found = shell.ask("load walks.csv", "sentiment")["summary"]["spells"]
    assert found
    for spell in (spell for spell in found if not spell["within"]):
        why = shell.ask(f"why {spell['first']}..{spell['last']}")["summary"]
        assert (why["verdict"], why["reference"]) == (spell["kind"], pytest.approx(spell["reference"]))

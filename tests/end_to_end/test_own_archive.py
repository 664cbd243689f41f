"""What the owner of a chat archive asks: who is who, who feels what, and where something was said."""

import json
import re
from pathlib import Path
from statistics import median

import numpy as np
import pytest

from conftest import write_table
from wordshell.models.mood.lexicons import LABMT_LANGUAGES, NEUTRAL, blended, labmt


def load_chat(shell, said):
    """A message a minute."""
    rows = [[f"2022-03-01 10:{at:02}", "home", author, text] for at, (author, text) in enumerate(said)]
    write_table("chat.csv", [["date", "chat", "author", "text"], *rows])
    shell.ask("load chat.csv")


def test_every_row_of_a_tally_is_what_its_selection_reads(shell):
    rows = [["tom", "Red"], ["Tom", "red"], ["Tom", "red"], ["Me", "blue"], ["me", "blue"], ["Ana", "RED"]]
    write_table("t.csv", [["author", "team", "text"], *([*row, f"note {at}"] for at, row in enumerate(rows))])
    shell.ask("load t.csv --text text")
    for by, sizes in {"author": {"Tom": 3, "Me": 2, "Ana": 1}, "team": {"red": 4, "blue": 2}}.items():
        groups = shell.ask(f"tally {by}")["rows"]
        assert {row["label"]: row["documents"] for row in groups} == sizes
        assert [len(shell.ask(f"read {row['selection']}")["rows"]) for row in groups] == [*sizes.values()]


def test_alias_says_when_a_person_was_meant_or_is_dropped(shell):
    load_chat(shell, [("Will O", "hello"), ("Will Ortega", "good morning"), ("Ana", "it is Ana here")])
    assert 'alias author=Will "Will O"' in shell.error("use chat", 'alias Will "Will O"')
    assert shell.column("name", "use chat", "alias Anita Ana") == ["Anita"]
    assert not shell.ask("use chat", 'alias author=me "Will O"').get("notes")
    both = re.search("`(alias.*?)`", str(shell.ask("use chat", 'alias author=me "Will Ortega"')))[1]
    assert not shell.ask("use chat", both).get("notes")
    assert len(shell.ask("read author=me")["rows"]) == 2


def test_telegram_namesakes_stay_apart(shell):
    def chat(id):
        message = {"type": "message", "date": "2022-03-01T10:00:00", "from": "Tom", "from_id": f"user{id}"}
        return {
            "name": "Tom",
            "type": "personal_chat",
            "id": id,
            "messages": [message | {"text": f"hi {id}"}],
        }

    Path("result.json").write_text(json.dumps({"chats": {"list": [chat(10), chat(9)]}}))
    found = {
        (row["chat"], row["author"], row["text"]) for row in shell.ask("load result.json", "read")["rows"]
    }
    assert found == {("Tom", "Tom", "hi 9"), ("Tom (2)", "Tom (2)", "hi 10")}


def test_find_shows_each_message_once_and_only_a_part_of_a_long_one(shell):
    paste = "\n".join("the kite line" if at == 30 else f"paste {at}" for at in range(40))
    texts = [
        "one",
        "kite",
        "two",
        "a red kite in the wind",
        "three",
        "kite, kite",
        "four",
        "five",
        "six",
        paste,
    ]
    load_chat(shell, [(["Ana", "Luis"][at % 2], text) for at, text in enumerate(texts)])
    screen = shell.screen("find kite")
    assert sorted(re.findall(r"10:0(\d)", screen)) == list("012345689")
    assert "0123456" in "".join(re.findall(r"10:0(\d)", screen))
    assert "the kite line" in screen and screen.count("paste") == 4 and "lines 30-34 of 40" in screen
    assert shell.screen("read").count("paste") == 39
    assert shell.screen("read --save all.csv").splitlines()[0] == "10 messages · chat"
    assert shell.screen("tally author").count("1 min") == 2


@pytest.mark.parametrize("language", LABMT_LANGUAGES)
def test_a_middling_word_is_neutral_in_every_language(language):
    middle = median(labmt(language).values())
    middling = [word for word, rating in labmt(language).items() if abs(rating - middle) < 0.3]
    assert np.mean([blended(language)[word] == NEUTRAL for word in middling]) > 0.9


def test_sentiment_says_whose_mood_changed_and_when(shell):
    rng, days = np.random.default_rng(0), np.arange("2022-01-01", "2022-05-01", dtype="datetime64[D]")
    rows = [
        [day, author, "it was " + " and ".join(rng.choice(["good", "bad"], 8, p=[1 - glum, glum]))]
        for at, day in enumerate(days)
        for author, glum in (("Ana", 0.95 if at >= 90 else 0.1), ("Luis", 0.4))
    ]
    write_table("days.csv", [["date", "author", "text"], *rows])
    summary = shell.ask("load days.csv", "sentiment --by author")["summary"]
    spells = {name: (own["kind"], own["first"], own["last"]) for name, own in summary["group_spells"].items()}
    assert spells == {"Ana": ("sadder", "2022-04-01", "2022-04-30")}
    assert summary["related"] == []
    screen = shell.screen("sentiment --by author")
    assert "`read author=Ana,2022-04-01..2022-04-30`" in screen and "could be chance" in screen
    assert "over time in English" in shell.screen("sentiment")
    assert shell.ask("sentiment --by word=good|was author=Ana")["summary"]["related"] == ["was and good"]


def test_why_names_the_source_of_a_gap_once(shell):
    bad_words = {"Ana": (0, 10), "Luis": (5, 4), "Bo": (5, 4), "Eva": (5, 4)}  # of ten, in March and April
    rows = [
        [f"2022-{month:02}-{day:02}", author, "it was " + " and ".join(["bad"] * bad + ["good"] * (10 - bad))]
        for author, counts in bad_words.items()
        for month, bad in enumerate(counts, 3)
        for day in range(1, 29)
    ]
    write_table("days.csv", [["date", "author", "text"], *rows])
    notes = " ".join(shell.ask("load days.csv", "why 2022-04")["notes"])
    assert "the mood of 2022-04 apart comes mostly from one author, Ana." in notes

"""Aliases, ignored words, and selections by what is worked out about a document."""

import json
from collections import Counter
from random import Random

import pytest

from conftest import write_table
from wordshell.models import Library

HEADER = ("date", "author", "likes", "text")
ROWS = [
    ("2024-01-05 23:10", "Bram", "5", "I love New York, wonderful New York"),
    ("2024-01-06 01:00", "Bram Oakhollow", "1,200", "NYC traffic is terrible and awful"),
    ("2024-01-07 09:00", "Odile", "100", "the big apple traffic lol"),
    ("2024-01-08 09:30", "Odile", "", "an Apple laptop for oakhollow lol"),
    ("2024-01-08 22:00", "Zed", "-2", "zanzibar lol"),
]


@pytest.fixture
def chat(shell):
    write_table("chat.csv", [HEADER, *ROWS])
    shell.ask("load chat.csv")
    return shell


def size(shell, selection, corpus="chat"):
    return shell.ask(f"use {corpus}", f"where {selection}")["summary"]["documents"]


def counts(shell, line):
    return {row["ngram"].lower(): row["count"] for row in shell.ask("use chat", line)["rows"]}


def test_clock_mood_and_number_selections(chat):
    wanted = {
        "hour=22..23": 2, "hour=23..1": 2, "hour!=9": 3, "weekday=sat|Sunday": 2, "weekday=sun..mon": 3,
        "likes=100..": 2, "likes=..5": 2, "likes=-2..-1": 1, "mood=negative": 1,
    }  # fmt: skip
    assert {selection: size(chat, selection) for selection in wanted} == wanted
    assert "not an hour" in chat.error("use chat", "where hour=24")
    assert "not a weekday" in chat.error("use chat", "where weekday=s")
    assert "no numbers" in chat.error("use chat", "where author=1..2")


def test_an_own_column_wins(shell):
    write_table(
        "own.csv", [("mood", "text"), ("negative", "I love this wonderful day"), ("ok", "it is awful")]
    )
    assert shell.column("match", "load own.csv", "show love|awful --in mood=negative") == ["love"]


def test_topics_divide_the_documents_and_can_be_copied(own_social):
    everything, first = own_social.ask("info")["summary"]["documents"], size(own_social, "topic=1", "social")
    assert 0 < first == everything - size(own_social, "topic!=1", "social")
    assert own_social.column("topic", "topics topic=1")[0] == 1
    own_social.ask("train --as one --in topic=1 --only predictor")
    assert own_social.ask("use one", "info")["summary"]["documents"] == first
    write_table("more.csv", [HEADER, *ROWS])
    assert "copied by topic" in own_social.error("use one", "add more.csv")


def test_an_alias_is_one_word_in_look_ups_and_counts(chat):
    chat.ask("use chat", 'alias nyc "new york" "big apple" york')
    found = chat.ask("use chat", "show nyc")
    assert [row["match"] for row in found["rows"]] == ["New York", "NYC", "big apple"]
    assert found["summary"] == {"count": 4, "documents": 3}
    single = counts(chat, "ngrams --top 99")
    assert (single["nyc"], single["apple"], "york" in single) == (4, 1, False)
    assert counts(chat, "ngrams 2")["nyc traffic"] == 2
    assert "nyc" in chat.column("word", "use chat", "collocates traffic")
    chat.ask("use chat", "alias nyc --remove")
    assert size(chat, "word=nyc") == 1


def test_merged_people_are_one_and_stay_out_of_copies(chat):
    chat.ask("use chat", 'alias author=Bram "Bram Oakhollow"', "alias author=me odile", "alias isle zanzibar")
    assert chat.ask("use chat", "info")["summary"]["authors"] == ["Bram", "Odile", "Zed"]
    assert [size(chat, f"author={name}") for name in ("Bram", '"Bram Oakhollow"', "me")] == [2, 2, 2]
    chat.ask("use chat", "train --as rest --in author!=Bram|Zed --only predictor")
    assert chat.ask("use rest", "alias")["rows"] == [{"name": "author=me", "others": ["Odile"]}]
    write_table("more.csv", [HEADER, ("2024-02-01 10:00", "Bram Oakhollow", "1", "a secret of mine")])
    assert chat.ask("use rest", "add more.csv")["summary"]["authors"] == ["Odile"]


def test_merging_or_ignoring_a_name_leaves_it_private(chat):
    from wordshell.models import Library
    from wordshell.models.block_list import BlockList
    from wordshell.models.privacy import PrivateWords

    chat.ask("use chat", 'alias author=B Bram "Bram Oakhollow"', "ignore oakhollow")
    opened = Library(chat.home).opened["chat"]
    assert "oakhollow" in PrivateWords(opened.corpus(), BlockList.noted(opened.stored.notes()))


def test_ignoring_is_undone_without_a_trace(chat):
    assert "lol" not in chat.column("word", "use chat", "ignore LOL", "cloud")
    assert chat.column("word", "use chat", "ignore lol --remove", "cloud")[0] == "lol"
    assert "ignored" not in json.loads((chat.home / "corpora/chat/notes.json").read_text())


def test_ignored_words_leave_labels_at_once_and_topics_at_the_next_build(own_social):
    word = own_social.column("top_words", "topics")[0][0]
    own_social.ask("use social", f"ignore {word}")
    assert all(word not in words for words in own_social.column("top_words", "topics"))
    assert own_social.column("seconds", "train --only topics")[0] > 0


def test_exact_uses_and_shares_of_documents(chat):
    assert chat.column("time", "use chat", "show Apple --exact") == ["09:30:00"]
    assert chat.column("share", "use chat", "trend york|apple --per documents --by day") == [1, 0, 1, 0.5]
    hours = chat.column("period", "use chat", "trend lol --by hour")
    assert (hours[0], len(hours)) == ("2024-01-05T23:00", 72)


def test_one_unknown_word_does_not_end_similar(social):
    assert set(social.column("query", "similar tiktok qqqzzz")) == {"tiktok"}


@pytest.mark.parametrize("n", [2, 3, 5])
def test_runs_with_an_alias_count_as_if_the_text_had_its_name(tmp_path, n):
    words = ["new york city", "nyc", "new", "tea", "rain", "bus", "park"]
    random = Random(0)
    texts = [" ".join(random.choices(words, k=random.randint(1, 14))) for _ in range(150)]
    (tmp_path / "text.txt").write_text("\n".join(texts))
    dataset = Library(tmp_path / "home").load(tmp_path / "text.txt")
    dataset.alias("nyc", "new york city")
    for selection, needed in (("", ""), ("word=tea", "tea")):
        kept = [text for text in dataset.opened.corpus().documents.texts if needed in text]
        renamed = [text.replace("new york city", "nyc").split() for text in kept]
        expected = Counter(" ".join(run[at : at + n]) for run in renamed for at in range(len(run) - n + 1))
        found = dataset.ngrams(n, top=10_000, in_=selection)
        assert {row.ngram: row.count for row in found.rows} == expected
        assert (found.summary.total, found.summary.distinct) == (expected.total(), len(expected))

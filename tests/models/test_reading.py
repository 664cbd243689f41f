"""Ids, `read`, `find` and `tally`, on a chat whose answers pandas can give."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from conftest import Shell, corpus_of, write_table
from wordshell.models import Library, UserError
from wordshell.models.document_values import NEGATIVE_BELOW, moods
from wordshell.models.reading.ids import document_id, document_ids, document_with_id

SUBJECTS = [
    ["roses", "soil", "seeds", "hedge", "garden", "spade"],
    ["loan", "rent", "salary", "invoice", "bank", "debt"],
    ["guitar", "chords", "drums", "album", "choir", "piano"],
]
FEELINGS = ["not good :(", "lovely", "awful, really", "I think", "great :)"]


def _chat():
    rng, size = np.random.default_rng(0), 900
    gaps = rng.choice([5, 40, 300, 30_000], size, p=[0.4, 0.3, 0.25, 0.05]) + rng.integers(9, size=size)
    subjects = [rng.choice(SUBJECTS[at // 30 % 3], 3, replace=False) for at in range(size)]
    return pd.DataFrame(
        {
            "date": pd.Timestamp("2021-12-25") + pd.to_timedelta(gaps.cumsum(), "s"),
            "chat": rng.choice(["home", "old friends"], size),
            "author": rng.choice(["Ana", "Luis", "Bo, Jr."], size),
            "likes": rng.choice(["2", "10", "9", None], size),
            "words": rng.choice(["x", "y"], size),
            "text": [f"it was the {' '.join(own)} and that is {rng.choice(FEELINGS)}" for own in subjects],
        }
    )


CHAT = _chat()


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talk")
    CHAT.to_csv(folder / "talk.csv", index=False)
    dataset = Library(folder / "home").load(folder / "talk.csv")
    dataset.train(only=["vectors"])
    return dataset


@pytest.fixture
def talking(talk):
    return Shell(Path(talk.library.store.home))


def test_ids_tell_twins_apart_and_outlast_more_text():
    texts, dates = ["ok", "no", "ok", "ok", "ok"], ["2020-01-02"] * 3 + ["NaT"] * 2
    before, after = corpus_of(texts, dates), corpus_of([*texts, "hi", "ok"], [*dates, "2019", "2020-01-02"])
    ids = document_ids(before, np.arange(5))
    assert len(set(ids)) == 5
    assert ids == [document_id(before, document) for document in range(5)]
    assert [document_with_id(after, id.upper()) for id in ids] == [1, 2, 3, 5, 6]
    for wrong in ("", "aaaaaaaaaa", "not an id!"):
        with pytest.raises(UserError, match="no document with the id"):
            document_with_id(before, wrong)


@pytest.mark.parametrize("by", ["author", "likes", "chat,author", "weekday,hour", "day", "month,likes"])
def test_tally_equals_pandas(talk, by):
    dates, keys = CHAT.date.dt, by.split(",")
    frame = CHAT.assign(
        likes=CHAT.likes.fillna("none"),
        weekday=dates.day_name().str[:3].str.lower(),
        hour=dates.hour,
        day=dates.strftime("%Y-%m-%d"),
        month=dates.strftime("%Y-%m"),
        length=CHAT.text.str.count(r"\w+"),
        mood=moods(talk.opened),
        negative=moods(talk.opened) < NEGATIVE_BELOW,
    )[CHAT.author != "Luis"]
    expected = frame.groupby(keys).agg(
        documents=("text", "size"),
        words=("length", "sum"),
        mood=("mood", "mean"),
        negative=("negative", "mean"),
    )
    expected["share"] = expected.documents / len(frame)
    found = talk.tally(by, "author!=Luis").to_pandas().fillna({"likes": "none"}).set_index(keys).sort_index()
    assert list(found.index) == list(expected.index)
    assert found[expected.columns].to_numpy() == pytest.approx(expected.to_numpy())


def test_starts_and_replies_equal_pandas(talk):
    chats = CHAT.groupby("chat")
    gaps = chats.date.diff().dt.total_seconds()
    goes_on = gaps <= 4 * 3600
    waits = gaps[goes_on & (chats.author.shift() != CHAT.author)].groupby(CHAT.author)
    rows = talk.tally("author", sort="reply_seconds").rows
    assert [(row.author, row.reply_seconds) for row in rows] == list(waits.median().sort_values().items())
    assert {row.author: row.starts for row in rows} == CHAT.author[~goes_on].value_counts().to_dict()
    assert talk.tally("author", "author=Ana").rows[0].replies == waits.size()["Ana"]


@pytest.mark.parametrize("by", ["author", "likes", "week", "chat,word=roses|soil", "weekday,hour", "mood"])
def test_each_row_of_a_tally_selects_its_documents(talk, by):
    for row in talk.tally(by, "2022").rows[:8]:
        assert talk.where(row.selection).summary.documents == row.documents


def test_groups_of_words_overlap_and_may_be_empty(talk):
    counts = {row.word: row.documents for row in talk.tally("word=roses|soil|zebra").rows}
    assert counts == {word: CHAT.text.str.contains(word).sum() for word in ("roses", "soil", "zebra")}


def test_read_sorts_numbers_as_numbers_and_missing_values_last(talk):
    assert list(dict.fromkeys(row.likes for row in talk.read(sort="-likes").rows)) == ["10", "9", "2", None]
    assert talk.read(sort="mood", top=1).rows[0].mood == moods(talk.opened).min()


def test_around_stays_in_the_chat_and_words_are_marked(talk):
    found = talk.read("chat=home,word=roses")
    row = found.rows[5]
    assert [row.text[slice(*mark)] for mark in found.marks[row.id]] == ["roses"]
    home = talk.read("chat=home").rows
    at = home.index(row)
    assert talk.read(around=row.id, context=2).rows == home[at - 2 : at + 3]


def test_a_saved_reading_has_every_document_and_column(talking, tmp_path):
    talking.ask("use talk", f"read --save {tmp_path / 'all.csv'}")
    with (tmp_path / "all.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [(row["text"], row["words"]) for row in rows] == list(zip(CHAT.text, CHAT.words, strict=True))
    assert talking.ask("use talk", "tally words")["rows"][0]["col.words"] == CHAT.words.mode()[0]


def test_find_reaches_other_words_and_nonsense_finds_nothing(talk):
    rows = talk.find("guitar", in_="word!=guitar").rows
    assert len(rows) == 10
    assert all(set(row.text.split()) & set(SUBJECTS[2]) for row in rows)
    assert talk.find("the xqzt blorf").rows == []


def test_find_needs_no_training(shell):
    write_table("few.csv", [["text"], ["a red kite"], ["red, red wine and a kite"], ["blue sky"]])
    assert shell.column("text", "load few.csv", "find red wine") == ["red, red wine and a kite", "a red kite"]


def test_screens_fit_and_mark_the_hit(talking):
    lines = talking.screen("use talk", "find guitar --top 1", "tally weekday,hour", "tally author").split(
        "\n"
    )
    assert max(map(len, lines)) <= 80
    assert any(line.startswith("▶") and "guitar" in line for line in lines)
    assert any(line.startswith("Bo, Jr.") and "author=" not in line for line in lines)
    assert any(
        "█" in line and line[:3] in ("mon", "tue", "wed", "thu", "fri", "sat", "sun") for line in lines
    )

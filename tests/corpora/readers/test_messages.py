"""What counts as a message, in mail, chats and posts. The cases are model-written."""

import json
from pathlib import Path

import pytest

from conftest import SUPPORT
from wordshell.corpora.compute.work import Work
from wordshell.corpora.ingest.column_builder import ColumnBuilder
from wordshell.corpora.ingest.inputs import Files
from wordshell.corpora.ingest.load import load_text
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.readers.chats.meta_notices import is_notice
from wordshell.corpora.readers.mail.replies import without_others_words

CASES = SUPPORT / "cases" / "messages"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())


def write_lines(path, objects):
    Path(path).write_text("".join(f"{json.dumps(one)}\n" for one in objects))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gives_its_expected_values(shell, name):
    expected = EXPECTED[name]
    words = [*expected["contains"], *expected["absent"]]
    loaded, *shown = shell.replies(f'load "{CASES / name}" --timezone UTC', *(f"show {w}" for w in words))
    keys = ("documents", "first_date", "last_date", "authors")
    assert {key: loaded["summary"][key] for key in keys} == {key: expected[key] for key in keys}
    assert [word for word, reply in zip(words, shown, strict=True) if reply["rows"]] == expected["contains"]
    assert "481516" not in json.dumps(loaded)


def test_a_folder_of_mails_keeps_subjects_and_counts_each_once(shell):
    Path("mails").mkdir()
    for number, subject in enumerate(["[club] regatta", "Re: [club] regatta"]):
        Path(f"mails/{number}.eml").write_text(
            f"From: Ana <a@example.org>\nList-Post: <mailto:c@example.org>\nPrecedence: bulk\n"
            f"Subject: {subject}\n\nletter {number}\n"
        )
    assert shell.column("text", "load mails", "show regatta") == ["regatta\nletter 0"]
    assert shell.ask("use mails", 'info subject="Re: [club] regatta"')["summary"]["documents"] == 1


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("Ja.\nAm 13.03.2024 um 09:00 schrieb Osk Lund:\n> x", "Ja."),
        ("Osk Lund wrote:\n> x\nYes.", "Yes."),
        ("See you at 10:30:\n> x", "See you at 10:30:"),
        ("From: Oslo\nTo: Bergen\nDate: Friday", "From: Oslo\nTo: Bergen\nDate: Friday"),
    ],
)
def test_a_mail_keeps_what_its_sender_typed(text, own):
    assert without_others_words(text) == own


@pytest.mark.parametrize("text", ["Will you call me", "Will here, just left", "Osk joined the club"])
def test_a_message_that_starts_with_a_name_is_no_notice(text):
    assert not is_notice(text, "Will Lund", {"Will", "Osk"})


@pytest.mark.parametrize("damaged", [0, 3])
def test_one_damaged_message_costs_no_other(shell, damaged):
    author = {"id": "7", "name": "Ana"}
    messages = [
        {"id": str(n), "type": "Default", "timestamp": "2021-03-04", "content": f"say {n}", "author": author}
        for n in range(20)
    ]
    export = json.dumps({"guild": {}, "channel": {"name": "c"}, "messages": messages})
    Path("chat.json").write_text(export.replace(f'say {damaged}"', "say"))
    assert shell.ask("load chat.json")["summary"]["documents"] == 19


def test_pages_of_tweets_give_long_texts_authors_likes_and_retweets_on_request(shell):
    tweet = {"author_id": "7", "created_at": "2023-03-14T12:00:00Z", "edit_history_tweet_ids": []}
    long = {"id": "1", "text": "tea w…", "note_tweet": {"text": "tea with marzipan"}}
    shared = {"id": "2", "text": "RT @bo: hello", "public_metrics": {"like_count": 5}}
    users = [{"id": "7", "username": "ana"}]
    write_lines("t.jsonl", [{"data": [tweet | long, tweet | shared], "includes": {"users": users}}])
    summary = shell.ask("load t.jsonl")["summary"]
    assert (summary["documents"], summary["authors"]) == (1, ["ana"])
    assert shell.column("text", "use t", "show marzipan") == ["tea with marzipan"]
    assert shell.ask("load t.jsonl --keep-retweets --as all")["summary"]["documents"] == 2
    assert shell.ask("use all", "info likes=5")["summary"]["documents"] == 1


def test_a_bug_in_a_reader_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr("wordshell.corpora.readers.mail.body_of", lambda message: message.no_such_part)
    with pytest.raises(AttributeError):
        load_text(Files([CASES / "list.mbox"]), LoadOptions(), Work())


@pytest.mark.parametrize(
    "text",
    ['{"guild": {}, "channel": 3, "messages": 7}', '{"messages": null, "thread_path": ""}'],
)
def test_an_export_of_the_wrong_shape_is_reported(shell, text):
    Path("chat.json").write_text(text)
    assert "a list of messages is missing" in shell.error("load chat.json")


@pytest.mark.parametrize(("encoding", "is_named"), [("utf-16", True), ("utf-8-sig", False)])
def test_the_report_names_an_unusual_encoding(shell, encoding, is_named):
    Path("a.txt").write_text("The café is open today.\nWe shall meet there at noon.\n", encoding)
    assert ("encoding: " in json.dumps(shell.ask("load a.txt"))) == is_named


def test_a_column_shares_values_between_batches():
    builder = ColumnBuilder()
    builder.add(0, ["b", None, " a ", "b"])
    builder.add(5, ["c", "\u200ea", " "])
    column = builder.column(8)
    assert column.values == ["b", "a", "c"]
    assert [column[row] for row in range(8)] == ["b", None, "a", "b", None, "c", "a", None]

import gzip
import json
from pathlib import Path

import pytest

from conftest import random_texts, write_table
from wordshell.repl.session import Session


def folders(shell, name):
    return sorted(path.name for path in (shell.home / "corpora" / name).iterdir())


def test_the_sample_answers_its_three_suggestions(social):
    assert {"Instagram", "video"} <= set(social.column("word", "similar tiktok"))
    assert {"dance", "lipsync"} <= set(social.column("word", "tiktok - instagram"))
    assert {"sad", "triste"} <= {
        word for words in social.column("top_words", "topics 2013 --top 3") for word in words
    }
    assert social.ask("info")["summary"]["languages"] == pytest.approx({"en": 0.67, "es": 0.33}, abs=0.02)


def test_training_again_builds_only_what_changed(shell):
    Path("few.txt").write_text("\n".join(random_texts(0)))
    shell.ask("train few.txt")
    before = folders(shell, "few")
    shell.ask("train few.txt")
    assert folders(shell, "few") == before
    shell.ask("train --topics 3", "train")
    assert [name.split("-")[0] for name in set(folders(shell, "few")) - set(before)] == ["topics"]
    assert shell.ask("info")["summary"]["models"]["topics"]["topics"] == 3


def test_other_input_under_a_name_in_use_needs_force(shell):
    Path("a.txt").write_text("one two\n")
    Path("b.txt").write_text("three\nfour\n")
    assert "--force" in shell.error("load a.txt --as notes", "load b.txt --as notes")
    assert shell.ask("info")["summary"]["documents"] == 1
    assert shell.ask("load b.txt --as notes --force")["summary"]["documents"] == 2


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "empty"), (bytes(range(256)) * 40, "not text"), (b"... !!!\n", "no words")]
)
def test_useless_input_is_refused_and_harms_nothing(shell, content, message):
    Path("good.txt").write_text("one two\n")
    Path("bad.txt").write_bytes(content)
    assert message in shell.error("load good.txt", "train bad.txt --as good --force")
    assert message in shell.error("train bad.txt")
    assert shell.ask("corpora")["rows"] == [{"name": "good", "documents": 1, "words": 2, "models": []}]


def test_three_lines_give_answers_or_reasons(shell):
    Path("tiny.txt").write_text("otters juggle pebbles\notters juggle pebbles\nherons wait\n")
    assert shell.column("word", "train tiny.txt", "predict otters")[0] == "juggle"
    assert set(shell.column("word", "similar otters")) == {"juggle", "pebbles"}
    assert "too rare" in shell.error("similar herons")
    assert "no dates" in shell.error("topics 2013")


def test_a_folder_of_mixed_files_says_which_columns_it_chose(shell):
    Path("in").mkdir()
    write_table("in/a.csv", [("id", "Posted", "User", "Body"), (1, "2020-02-03", "Ana", "first post")])
    record = {"created_at": "2021-05-06T12:00:00", "user": {"username": "Bo"}, "content": "second post"}
    Path("in/b.jsonl.gz").write_bytes(gzip.compress(json.dumps(record).encode()))
    summary = shell.ask("load in")["summary"]
    assert (summary["first_date"], summary["last_date"], summary["authors"]) == (
        "2020-02-03",
        "2021-05-06",
        ["Ana", "Bo"],
    )
    assert summary["formats"][0]["choices"] == "text from 'Body', date from 'Posted', author from 'User'"


def test_wrapped_prose_is_joined_into_paragraphs(shell):
    import textwrap

    paragraph = textwrap.fill(
        "The river ran past the mill and under the old stone bridge to the sea. " * 5, 66
    )
    Path("book.txt").write_text("\n\n".join([paragraph] * 3))
    assert shell.ask("load book.txt")["summary"]["documents"] == 3


def test_a_copy_of_a_selection_and_its_removal(own_social):
    expected = own_social.ask("info 2013,lang=es")["summary"]["words"]
    copy = own_social.ask("train --as sad --in 2013,lang=es --only predictor", "info")
    assert (copy["corpus"], copy["summary"]["words"]) == ("sad", expected)
    assert own_social.ask("remove sad --force", "info")["corpus"] == "social"
    assert not (own_social.home / "corpora" / "sad").exists()


def test_the_union_sample_has_presidents_and_parties(shell):
    summary = shell.ask("use union", "info party=Whig")["summary"]
    assert "Zachary Taylor" in summary["authors"] and "1841" < summary["first_date"] < "1853"


def test_what_another_shell_loads_does_not_change_this_ones_corpus(shell):
    waiting = Session(shell.home)
    Path("other.txt").write_text("some words\n")
    shell.ask("load other.txt")
    assert waiting.workspace.name == "social"

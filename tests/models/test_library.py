"""The library gives the shell's answers, and keeps its own promises."""

import os
import re
import subprocess
import sys

import pandas as pd
import pytest

from conftest import SUPPORT, random_texts
from wordshell.models import Dataset, Library, NeedsForce, NotTrained, UsageError, warnings
from wordshell.repl.language.dispatch import COMMANDS

QUESTIONS = {
    "similar tiktok --top 4": lambda chat: chat.similar("tiktok", top=4),
    "tiktok - instagram --both": lambda chat: chat.similar("tiktok - instagram", both=True),
    'similar "new york"': lambda chat: chat.similar("new york"),
    "map pizza bike exam --x pizza - bike --y trip": lambda chat: chat.map(
        "pizza", "bike", "exam", x="pizza - bike", y="trip"
    ),
    "topics 2013,author!=Iker": lambda chat: chat.select("2013, author!=Iker").topics(),
    "topic 2 --by year": lambda chat: chat.topic(2, by="year"),
    "timeline 2015 bike": lambda chat: chat.timeline("2015", "bike"),
    "compare 2013 vs 2017 --in lang=en": lambda chat: chat.compare("2013 vs 2017", in_="lang=en"),
    "why 2013 vs 2017": lambda chat: chat.why("2013", "2017"),
    "sentiment 2013 --by author": lambda chat: chat.sentiment("2013", by="author"),
    "trend pizza bike": lambda chat: chat.trend("pizza", "bike"),
    "show pizza --newest": lambda chat: chat.show("pizza", newest=True),
    "predict see you --explain": lambda chat: chat.predict("see you", explain=True),
    "info 2013": lambda chat: chat.info("2013"),
}


@pytest.mark.parametrize("line", QUESTIONS)
def test_a_method_answers_as_its_command(social, line):
    found, reply = QUESTIONS[line](Library(social.home)["social"]), social.ask(line)
    pd.testing.assert_frame_equal(found.to_pandas(), pd.DataFrame(reply["rows"]), check_dtype=False)
    assert (found.corpus, found.selection) == (reply["corpus"], reply.get("selection", ""))


def test_every_command_that_needs_no_terminal_is_a_method():
    methods = {name.rstrip("_") for name in [*vars(Library), *dir(Dataset)]}
    assert COMMANDS.keys() - methods == {
        "type",
        "jobs",
        "wait",
        "cancel",
        "help",
        "history",
        "source",
        "quit",
    }


def test_a_dataframe_loads_like_its_file(tmp_path):
    frame = pd.DataFrame(
        {
            "sent": pd.to_datetime(["2024-01-13 10:00", None, "2024-02-20 23:30", "2024-03-01 08:00"]),
            "body": ["tea is hot", "no date", "tea is green", None],
            "user": ["Ana", None, "Bo", "Bo"],
            "stars": [5, 1, 3, 2],
        }
    )
    frame.to_csv(tmp_path / "posts.csv", index=False)
    library = Library(tmp_path / "home")
    ours, theirs = (
        library.load(source, name=name, text="body")
        for name, source in (("a", frame), ("b", tmp_path / "posts.csv"))
    )
    assert ours.show("tea").rows == theirs.show("tea").rows
    assert (ours.info().summary.documents, ours.info().summary.undated) == (3, 1)
    assert ours.show("tea", in_="stars=3").rows[0].date == "2024-02-20"
    assert library.load(frame, name="a", text="body").add(frame).summary.added == 0
    with pytest.raises(NeedsForce):
        library.load(frame[:2], name="a")


@pytest.fixture
def few(tmp_path):
    (tmp_path / "few.txt").write_text("\n".join(random_texts(0)))
    return Library(tmp_path / "home").load(tmp_path / "few.txt")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda few: few.train(method="word2vek"),
        lambda few: few.train(topcs=3),
        lambda few: few.train(only="topics", dim=20),
        lambda few: few.select("word=w1").train(),
        lambda few: few.ngrams(9),
        lambda few: few.ngrams(top=0),
        lambda few: few.trend("w1", by="fortnight"),
        lambda few: few.library.load("few.txt", day_first=True, month_first=True),
    ],
)
def test_a_wrong_option_raises(few, mistake):
    with pytest.raises(UsageError):
        mistake(few)


def test_it_neither_builds_unasked_nor_prints(few, capfd):
    with pytest.raises(NotTrained):
        few.similar("w1")
    steps = []
    assert [row.model for row in few.train(only="vectors", progress=steps.append).rows] == ["vectors"]
    found = few.select("word=w2").similar("w1")
    assert found.ignored_selection == "word=w2" and found.warnings == [
        warnings.SmallCorpus(few.info().summary.words)
    ]
    assert steps[0].task == "vectors" and capfd.readouterr() == ("", "")


def test_a_setting_belongs_to_one_model(few):
    few.train()
    few.train(only="topics", seed=5)
    assert [row.seconds for row in few.train().rows] == [0, 0, 0]


def test_a_notebook_shows_text_as_text(tmp_path):
    posts = Library(tmp_path).load(pd.DataFrame({"text": ["tea <script>alert(1)</script>"]}))
    assert "&lt;script&gt;" in posts.show("tea")._repr_html_()
    assert list(posts.show("coffee").to_pandas()) == list(posts.show("tea").to_pandas())


def test_the_documented_examples_run_without_the_shell(own_social):
    page = (SUPPORT.parents[1] / "docs" / "python.md").read_text("utf-8")
    program = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    program += "import sys; assert 'wordshell.repl' not in sys.modules"
    environment = os.environ | {"WORDSHELL_HOME": str(own_social.home)}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1] == own_social.column("word", "use social", "predict see you")[0]

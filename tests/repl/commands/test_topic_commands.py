import re
from pathlib import Path

import numpy as np
import pytest

from conftest import write_table
from planted_topics import planted
from wordshell.corpora.compute.work import Work
from wordshell.models.mood.lexicons import labmt
from wordshell.models.topics.clusters import clusters_of
from wordshell.models.topics.fitting.distances import SMOOTHING, divergences
from wordshell.models.topics.fitting.sweep import sweep_bags


def topic_about(shell, word):
    return next(row["topic"] for row in shell.ask("topics --top 99")["rows"] if word in row["top_words"][:3])


def test_the_distance_follows_its_formula():
    counts = np.array([[5.0, 3, 2], [1, 1, 8]])
    p, q = (1 - SMOOTHING) * counts / 10 + SMOOTHING / 3
    expected = (p @ np.log(p / q)) * (q @ np.log(q / p)) / (p @ np.log(p)) / (q @ np.log(q))
    assert divergences(counts) == pytest.approx(np.array([[0, expected], [expected, 0]]))


def test_the_cut_is_lowered_until_no_cluster_holds_over_half():
    chain = np.array([[0, 1, 1, 2], [6, 2, 2, 3], [7, 3, 3, 4], [8, 4, 4, 5], [9, 5, 100, 6]], float)
    assert clusters_of(chain).tolist() == [0, 0, 0, 1, 2, 3]
    assert clusters_of(chain, 2).tolist() == [0, 0, 0, 0, 0, 1]


def test_a_topic_has_one_number_and_languages_have_their_own_clusters(social):
    bike, leaves = topic_about(social, "bike"), {row["topic"]: row for row in social.ask("tree")["rows"]}
    assert "bike" in leaves[bike]["label"] and "bike" in social.column("word", f"topic {bike}")
    english, spanish = (
        {leaves[topic_about(social, word)]["cluster"] for word in words.split()}
        for words in ("bike exam song trip flat", "bici examen canción viaje piso")
    )
    assert not english & spanish
    assert len(social.ask(f"topic {bike}")["summary"]["typical"]) == 4


def test_timelines_add_up(social):
    rows = social.ask("timeline 2013 --by month")["rows"]
    assert sum(row["share"] for row in rows if row["period"] == "2013-06") == pytest.approx(1)
    rows = social.ask("timeline 2015 bike pizza")["rows"]
    uses = social.ask("show bike --in 2015")["summary"]["count"]
    assert sum(row["count"] for row in rows if row["word"] == "bike") == pytest.approx(uses, rel=1e-4)
    assert max(rows, key=lambda row: row["count"] * (row["word"] == "bike"))["topic"] == topic_about(
        social, "bike"
    )


def test_a_name_follows_its_topic_or_is_reported(own_social):
    own_social.ask(
        f'topic {topic_about(own_social, "bike")} --name "two wheels"',
        "train --topics 24 --seed 5 --only topics",
    )
    assert own_social.ask(f"topic {topic_about(own_social, 'bike')}")["summary"]["label"] == "two wheels"
    own_social.ask("train --topics 2 --only topics")
    assert "two wheels" in own_social.ask("tree")["notes"][0]


def test_names_are_left_out_but_ordinary_words_stay(shell):
    lines = [
        "zorba wants a pizza with olives",
        "the place was closed said Quill",
        "Quill's bike is at the place",
    ]
    write_table(
        "chat.csv",
        [("author", "text"), *zip(["Pizza Place", "Zorba Quill", "Ana"] * 20, lines * 20, strict=True)],
    )
    words = {word for top in shell.column("top_words", "train chat.csv --topics 2", "topics") for word in top}
    assert {"pizza", "place"} <= words and not {"zorba", "Quill", "Quill's"} & words
    assert re.search("names left out: (Quill, zorba|zorba, Quill)", shell.screen("info"))


def test_the_labmt_vocabulary(own_social):
    def topic_words():
        rows = own_social.ask("topics --top 99")["rows"]
        return {word.lower() for row in rows for word in row["top_words"]}

    rated = labmt("en").keys() | labmt("es").keys()
    assert topic_words() - rated
    own_social.ask("train --vocabulary labmt --only topics")
    assert topic_words() <= rated
    assert sum(own_social.column("count", "timeline tiktok")) == pytest.approx(
        own_social.ask("show tiktok")["summary"]["count"]
    )


@pytest.mark.parametrize("topics", [4, 9])
def test_sweep_finds_the_planted_number(topics):
    assert sweep_bags(planted(topics, 1)[0], 2, 20, 0, Work()).best == pytest.approx(topics, rel=0.25)


def test_auto_takes_the_sweeps_pick(shell):
    def topics_after(line):
        return shell.ask(line, "info")["summary"]["models"]["topics"]["topics"]

    rng = np.random.default_rng(0)
    Path("nine.txt").write_text(
        "\n".join(" ".join(f"s{d % 9}w{w}" for w in rng.integers(0, 12, 20)) for d in range(45))
    )
    usual = topics_after("train nine.txt --only topics")
    automatic = topics_after("train --topics auto --only topics")
    assert usual != automatic == shell.ask("sweep")["summary"]["best"] == 9


@pytest.mark.parametrize(
    "line", ["topics 2013", "topic 3", "timeline", "timeline bike pizza", "sentiment", "why 2013", "tree"]
)
def test_charts_fit_the_terminal_and_save(social, tmp_path, line):
    lines = social.screen(f"{line} --save {tmp_path / 'chart.svg'}").splitlines()
    assert max(map(len, lines)) <= 80 and (len(lines) < 24 or line == "tree")
    assert len(re.findall("<path|<image", (tmp_path / "chart.svg").read_text())) > 10


def test_a_words_uses_follow_the_topics_of_their_documents(shell):
    subjects = {"2019": "river water fish boat shore reeds", "2020": "money loan interest credit debt vault"}
    rng = np.random.default_rng(0)
    rows = [
        (year, " ".join(["bank", *rng.choice(words.split(), 12)]))
        for year, words in subjects.items()
        for _ in range(30)
    ]
    write_table("a.csv", [("date", "text"), *rows])
    found = shell.ask("train a.csv --only topics --topics 2", "timeline bank --by year")["rows"]
    assert sum(row["count"] for row in found) == pytest.approx(60)
    assert {row["period"]: "fish" in row["label"] for row in found if row["share"] > 0.9} == {
        "2019": True,
        "2020": False,
    }


def test_a_clusters_name_survives_retraining(own_social):
    own_social.ask(
        f"topic {topic_about(own_social, 'bike')} --cluster-name outdoors",
        "train --seed 5 --only topics",
    )
    leaves = {row["topic"]: row for row in own_social.ask("tree")["rows"]}
    bike = leaves[topic_about(own_social, "bike")]
    assert bike["cluster_name"] == "outdoors" != bike["label"]
    assert "outdoors" in own_social.column("label", "timeline") and "[outdoors]" in own_social.screen("tree")
    own_social.ask(f'topic {bike["topic"]} --cluster-name ""')
    assert "outdoors" not in own_social.screen("tree")


def test_two_selections_are_compared_and_like_ones_do_not_differ(shell):
    subjects = ["river water fish boat shore reeds", "money loan interest credit debt vault"]
    rng = np.random.default_rng(0)
    rows = [
        (f"{2019 + side}-03-{at % 28 + 1:02}", "AB"[at % 2], " ".join(rng.choice(words.split(), 14)))
        for side, words in enumerate(subjects)
        for at in range(56)
    ]
    write_table("a.csv", [("date", "author", "text"), *rows])
    found = shell.ask("train a.csv --only topics --topics 2", "topics 2019 vs 2020")["rows"]
    assert [(row["side"], "fish" in row["top_words"][:6]) for row in found] == [
        ("2019", True),
        ("2020", False),
    ]
    assert found[0]["share"] > 0.9 > 0.1 > found[0]["other_share"]
    assert "No clear difference" in shell.screen("topics author=A vs author=B")

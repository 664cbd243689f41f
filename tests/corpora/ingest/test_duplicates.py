"""Newer exports and overlapping files: each message counts once, by any route."""

import random
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from conftest import write_table
from wordshell.corpora.store.home import Store


def write_chat(path, messages, hours=0, names=("Ana", "Bo")):
    start = datetime(2020, 1, 20, 10) + timedelta(hours=hours)
    lines = (
        f"{start + timedelta(minutes=m):%d/%m/%Y, %H:%M} - {names[who]}: {text}\n"
        for m, who, text in messages
    )
    Path(path).write_text("".join(lines), "utf-8")


OLD = [(0, 0, "shall we meet at the mill"), (1, 1, "ok"), (1, 1, "ok"), (300, 0, "bring the map")]
NEW = [(300, 1, "ok"), (1441, 1, "ok"), (1441, 1, "ok"), (1500, 0, "bring the map")]


@pytest.mark.parametrize(
    "changes", [{}, {"hours": -7.5}, {"names": ("Ana Lind", "Bo ❤")}, {"hours": 9, "names": "XY"}]
)
def test_a_newer_export_adds_only_what_is_new(shell, changes):
    write_chat("old.txt", OLD)
    write_chat("new.txt", OLD + NEW, **changes)
    summary = shell.ask("load old.txt", "add new.txt")["summary"]
    assert (summary["documents"], summary["added"]) == (8, 4)
    assert shell.ask("use old", "add new.txt")["summary"]["added"] == 0
    assert shell.ask("load old.txt new.txt --as both")["summary"]["documents"] == 8


def test_another_chat_with_the_same_small_talk_is_all_new(shell):
    write_chat("old.txt", OLD)
    write_chat("other.txt", [(1, 1, "ok"), (61, 1, "ok"), (70, 0, "see you")], names=("Cy", "Di"))
    assert shell.ask("load old.txt", "add other.txt")["summary"]["added"] == 3


def test_add_needs_a_named_corpus_and_rebuilds_its_models(shell):
    Path("a.txt").write_text("tea is hot\nok\nrain falls\n")
    Path("b.txt").write_text("snow is cold\nok\nwind blows\n")
    shell.ask("train a.txt --only predictor")
    assert "must name" in shell.error("add b.txt")
    summary = shell.ask("use a", "add b.txt", "add b.txt")["summary"]
    assert (summary["documents"], list(summary["models"])) == (6, ["predictor"])
    assert shell.column("word", "predict snow is")[0] == "cold"


@pytest.mark.parametrize("changes", [{"hours": -6}, {"names": ("Ana ❤", "Bo")}])
def test_a_chat_of_nothing_but_small_talk_is_not_doubled(shell, changes):
    rng = random.Random(0)
    chat = [
        (37 * n + rng.randrange(30), n % 2, rng.choice(["ok", "yes", "see you", "lol"])) for n in range(300)
    ]
    write_chat("old.txt", chat[:200])
    write_chat("new.txt", chat, **changes)
    assert shell.ask("load old.txt", "add new.txt")["summary"]["documents"] == 300


def test_a_greeting_sent_to_two_threads_counts_twice(shell):
    for name in ("a.txt", "b.txt"):
        write_chat(name, [(0, 0, "happy new year")])
    assert shell.ask("load a.txt b.txt")["summary"]["documents"] == 2


def test_a_greeting_to_another_friend_is_added(shell):
    for name, friend in (("a.txt", "Ana"), ("b.txt", "Bea")):
        greetings = [(525_600 * year, 0, "happy new year, with all my love") for year in range(4)]
        replies = [
            (525_600 * year + minute, 1, f"{friend} says {year} {minute}")
            for year in range(4)
            for minute in (1, 9)
        ]
        write_chat(name, sorted([*greetings, *replies, (1, 1, "you too")]), names=("Lu", friend))
    assert shell.ask("load a.txt", "add b.txt")["summary"]["added"] == 13


@pytest.mark.parametrize("columns", [3, 2])
@pytest.mark.parametrize(
    "lines",
    [["load */w.csv"], ["load 0/w.csv", "add [12]/w.csv"], ["load 0/w.csv", "add 2/w.csv", "add 1/w.csv"]],
)
def test_weekly_files_of_one_name_that_share_a_day(shell, lines, columns):
    posts = [(f"2024-01-{1 + n // 4:02}", f"post {n}", f"user{n % 5}")[:columns] for n in range(88)]
    for week in range(3):
        Path(str(week)).mkdir()
        write_table(
            f"{week}/w.csv", [("date", "text", "author")[:columns], *posts[28 * week : 28 * week + 32]]
        )
    assert shell.ask(*lines)["summary"]["documents"] == 88


def test_the_same_short_answers_in_another_survey_all_count(shell):
    for name in "ab":
        answers = ["yes"] * 20 + [f"{name} remark {n}" for n in range(5)]
        write_table(f"{name}.csv", [("date", "text"), *(("2024-01-01", answer) for answer in answers)])
    assert shell.ask("load a.csv b.csv")["summary"]["documents"] == 50


def test_add_reads_as_the_load_was_told_to(shell):
    header = ("title", "selftext", "created", "seen")
    write_table("a.csv", [header, ("first", "body", "2001-01-01", "03/04/2024")])
    write_table("b.csv", [header, ("second", "", "2001-01-01", "05/06/2024")])
    write_table("c.csv", [("date", "text"), ("2024-01-01", "other columns")])
    summary = shell.ask("load a.csv --text title,selftext --date seen --day-first", "add a.csv b.csv c.csv")[
        "summary"
    ]
    assert (summary["added"], summary["first_date"], summary["last_date"]) == (2, "2024-01-01", "2024-06-05")


def test_a_copy_keeps_to_its_selection_and_hides_the_rest(shell):
    chat = [
        (
            700 * n,
            n % 2,
            "my secret diagnosis" if n % 2 else f"tell inés the code is zanahoria77x, or pumpkin {n}",
        )
        for n in range(12)
    ]
    write_chat("old.txt", chat[:6], names=("Lu", "Ines"))
    write_chat("new.txt", chat, names=("Lu", "Ines"))
    Path("old.txt").write_text(Path("old.txt").read_text() + "23/01/2020, 10:00 - secret notice\n")
    shell.ask("load old.txt", "train --as mine --in author=Lu --only predictor", "remove old --force")
    summary = shell.ask("use mine", "add new.txt")["summary"]
    assert (summary["documents"], summary["authors"]) == (6, ["Lu"])
    assert not any(b"secret" in path.read_bytes() for path in shell.home.rglob("*") if path.is_file())
    shell.ask("use mine", "block pumpkin", "export predictor mine.arpa")
    exported = Path("mine.arpa").read_text("utf-8")
    assert "the code is" in exported and not any(
        word in exported for word in ("inés", "zanahoria", "pumpkin")
    )


@pytest.mark.parametrize(
    "lines", [["load facebook.csv instagram.csv"], ["load facebook.csv", "add instagram.csv"]]
)
def test_a_post_on_two_networks_is_two_posts_and_is_pointed_out(shell, lines):
    for network in ("facebook", "instagram"):
        posts = [
            (f"2024-01-{1 + n:02} 10:00", f"launch {n} " + "is here " * 9, "Brand", network)
            for n in range(20)
        ]
        write_table(f"{network}.csv", [("date", "text", "author", "network"), *posts])
    summary = shell.ask(*lines)["summary"]
    assert summary["documents"] == 40 and "20 long texts" in summary["warnings"][0]


def test_another_exporters_links_line_breaks_and_counts_hide_no_copy(shell):
    for name, layout, likes in (
        ("a", "post {}\nhttps://t.co/x", "1"),
        ("b", "post {} https://example.com/y", "9"),
    ):
        write_table(
            f"{name}.csv",
            [("date", "text", "likes"), *((f"2024-01-{n:02}", layout.format(n), likes) for n in range(1, 9))],
        )
    assert shell.ask("load a.csv b.csv")["summary"]["documents"] == 8


def test_a_repeating_queue_is_not_taken_for_another_time_zone(shell):
    for day in (1, 2):
        write_table(
            f"{day}.csv",
            [
                ("date", "text"),
                *(
                    (f"2024-01-0{day} {hour:02}:00", f"evergreen post number {hour % 8} again")
                    for hour in range(24)
                ),
            ],
        )
    assert shell.ask("load 1.csv 2.csv")["summary"]["documents"] == 48


def test_a_column_is_kept_in_every_file_however_varied(shell):
    for name, outlets in (("a", 3), ("b", 120)):
        write_table(
            f"{name}.csv",
            [("text", "source"), *((f"{name} {n}", f"outlet {n % outlets}") for n in range(150))],
        )
    assert shell.ask("load a.csv b.csv", 'info source="outlet 1"')["summary"]["documents"] == 52


def test_someone_left_out_stays_out_and_nobody_else_does(shell):
    chat = [(n // 2, n % 2, f"good night {n // 2}") for n in range(20)]
    write_chat("tom.txt", chat, names=("Tom Whitlock", "Lu"))
    write_chat("deleted.txt", [*chat, (99, 0, "hello again")], names=("+34 600", "Lu"))
    write_chat("baker.txt", [(500, 0, "fresh bread")], names=("Tom Baker",))
    shell.ask("load tom.txt", "block night", "train --as clean --in author!=Tom --only predictor")
    added = [
        shell.ask("use clean", f"add {name}.txt")["summary"]["added"] for name in ("tom", "deleted", "baker")
    ]
    assert added == [0, 0, 1] and "night" not in shell.column("word", "use clean", "predict good")


def test_models_lost_to_a_cancelled_add_come_back_with_the_next(shell):
    write_chat("old.txt", OLD)
    write_chat("new.txt", OLD + NEW)
    shell.ask("train old.txt --only predictor")
    with (stored := Store(shell.home)["old"]).writing():
        stored.publish({"index": stored.part("index")})
    assert list(shell.ask("use old", "add new.txt")["summary"]["models"]) == ["predictor"]


@pytest.mark.parametrize("lines", [["load tea.csv cake.csv"], ["load tea.csv", "add cake.csv"]])
def test_two_search_results_count_their_shared_posts_once(shell, lines):
    start = datetime(2024, 1, 1)
    for query, last_digits in (("tea", range(10)), ("cake", range(7, 17))):
        posts = [
            (start + timedelta(hours=n), f"post {n}", f"user{n % 9}", query, len(query), f"x.org/{query}/{n}")
            for n in range(1700)
            if n % 17 in last_digits
        ]
        write_table(f"{query}.csv", [("date", "text", "author", "query", "likes", "link"), *posts])
    assert shell.ask(*lines)["summary"]["documents"] == 1700

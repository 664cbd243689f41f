import json
import subprocess
from pathlib import Path

import pytest

from conftest import WORDSHELL


def test_a_command_file_with_variables_and_comments(social, tmp_path):
    script = tmp_path / "report.wsh"
    script.write_bytes(
        b"#!/usr/bin/env wordshell\r\n# a comment\r\n#\r\n\r\ninfo ${year}\r\nshow $5 #fyp\r\n"
    )
    status, out, _ = social.main("--json", script, "year=2013")
    info, show = map(json.loads, out.splitlines())
    assert status == 0
    assert info["summary"]["first_date"].startswith("2013")
    assert (show["command"], show["corpus"], show["rows"]) == ("show $5 #fyp", "social", [])


def test_the_first_failure_stops_the_run_and_names_its_line(social, tmp_path):
    script = tmp_path / "report.wsh"
    script.write_text("similar pizza\nsimilar tiktk\nsimilar bike\n")
    status, out, err = social.main(script)
    assert (status, err) == (1, f"{script}:2: 'tiktk' is not in social. Did you mean tiktok?\n")
    assert "pizza" in out and "bike" not in out
    status, out, _ = social.main(script, "--keep-going")
    assert status == 1 and "bike" in out


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("similar pizza --tpo 3", 2, "Did you mean --top?"),
        ("similar pizza --top many", 2, "a whole number"),
        ("similar", 2, "needs WORD"),
        ('similar "new york', 2, "not closed"),
        ("pizza - pasta -", 1, "not a command"),
        ("simlar pizza", 1, "Did you mean similar?"),
        ("topics 30", 1, "train --topics 30"),
        ("topics 1999", 1, "2010-01-03 to 2022-12-29"),
        ("topics 2013-13", 1, "not a date"),
        ("info author=Pirya", 1, "Did you mean priya?"),
        ("info ${year}", 1, "not defined"),
        ("use socail", 1, "Did you mean social?"),
        ("remove social", 1, "--force"),
        ("load no-such-file.csv", 1, "no file or folder"),
    ],
)
def test_mistakes_get_one_useful_line(social, line, status, message):
    found, out, err = social.main("-c", line)
    assert (found, out) == (status, "")
    assert message in err and err.count("\n") == 1


def test_a_variable_is_only_ever_a_value(social, tmp_path):
    target = tmp_path / "out.csv"
    status, _, err = social.main("-c", "similar ${word}", f"word=pizza --save {target}")
    assert not target.exists(), (status, err)
    assert social.main("-c", "${word}", "word=corpora")[0] == 1
    assert "no author" in social.main("-c", "info author=${who}", "who=Priya|Iker")[2]


def test_another_program_can_drive_the_shell_through_pipes(social):
    command = [*WORDSHELL, "--json", "--home", social.home]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        for line, works in [("similar pizza", True), ("similar pizzzzzza", False), ("predict see you", True)]:
            child.stdin.write(line + "\n")
            child.stdin.flush()
            reply = json.loads(child.stdout.readline())
            assert (reply["command"], reply["ok"]) == (line, works)
    assert child.returncode == 1


def test_saved_history_replays(own_social):
    first = own_social.replies(
        "where 2013", "similar nosuchword", "topics --top 2", "history --save again.wsh"
    )
    _, out, _ = own_social.main("--json", "again.wsh")
    assert json.loads(out.splitlines()[-1]) == first[2]
    assert "--force" in own_social.error("history --save again.wsh")


def test_a_file_that_sources_itself_is_stopped(own_social):
    Path("loop.wsh").write_text("source loop.wsh\n")
    assert "nested" in own_social.error("source loop.wsh")


def test_text_arguments_take_options_on_either_side(social):
    assert social.column("word", "predict --top 2 see you") == social.column(
        "word", "predict see you --top=2"
    )
    assert len(social.column("word", "predict -- see you --top 2")) == 10


def test_a_saved_history_replays_and_holds_nothing_that_was_forgotten(own_social):
    lines = ["use social", "learn zorblax", "forget zorblax --force", "predict --save a.csv -- see you"]
    own_social.ask(*lines, "history --save again.wsh")
    assert "zorblax" not in Path("again.wsh").read_text()
    assert own_social.main("again.wsh")[0] == 0


def test_a_history_with_a_sourced_file_and_a_copy_replays(own_social):
    Path("inner.wsh").write_text("ngrams --save words.csv\n")
    lines = ["use social", "source inner.wsh", "train --as part --in 2013 --only predictor", "info"]
    first = own_social.replies(*lines, "history --save again.wsh")
    status, out, err = own_social.main("--json", "again.wsh")
    assert status == 0, err
    assert json.loads(out.splitlines()[-1]) == first[-2]

"""What leaves the store, in exports, figures and hints, gives nobody away."""

import os
import signal
import stat
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from conftest import WORDSHELL, write_table
from terminals import Terminal
from wordshell.models.privacy import masked

SECRET = "the wifi password is purple monkey dishwasher"


@pytest.mark.parametrize("senders", [["Ana"], ["Ana", "Bo", "Cy"]])
def test_a_repeated_message_cannot_be_rebuilt_from_an_export(shell, senders):
    rows = [(f"2021-01-{day:02}", senders[day % len(senders)], SECRET + "!" * day) for day in range(1, 25)]
    rows += [
        (f"2021-02-0{day}", who, f"see you at the {place}")
        for day, who, place in zip((1, 2, 3), ("Ana", "Bo", "Cy"), ("mill", "pier", "gate"), strict=True)
    ]
    rows += [
        (f"2021-03-0{day}", "Ana", f"my locker code word is teal, said time {day}") for day in range(1, 6)
    ]
    rows += [(f"2021-04-0{day}", "Bo", f"filler{n} " * 9) for day in range(1, 6) for n in range(90)]
    write_table("chat.csv", [("date", "author", "text"), *rows])
    reply = shell.ask(
        "train chat.csv --only predictor,vectors", "export vectors out.txt", "export predictor out.arpa"
    )
    exported = Path("out.arpa").read_text()
    assert "see you at the" in exported
    assert not any(run in exported for run in ("password is", "purple monkey", "is teal"))
    assert "purple_monkey" not in Path("out.txt").read_text()
    assert "3 differently worded documents by 3 authors on 3 days" in " ".join(reply["notes"])


def test_no_exported_vector_is_empty(shell):
    Path("a.txt").write_text("otters juggle smooth pebbles\nherons stand and wait\nalone\n" * 9)
    reply = shell.ask("train a.txt --only vectors", "export vectors out.txt --everything")
    heading, *rows = (line.split() for line in Path("out.txt").read_text().splitlines())
    assert reply["summary"]["left_out"] == 1 and int(heading[0]) == len(rows)
    assert all(np.array(row[1:], float).any() for row in rows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("+1 555 010 0142", "•••42"),
        ("ask @15550100142", "ask @•••42"),
        ("(555) 010-0177 called", "•••77 called"),
        ("06.12.34.56.78", "•••78"),
        ("ana@example.com", "a•••@•••"),
        *(
            (text, text)
            for text in ("2013-06-01..2015-01-31", "2013-2014", "1,234,567 words", "5.8379", "13.01.2021")
        ),
    ],
)
def test_masking(text, expected):
    assert masked(text) == expected


def test_figures_and_hints_show_no_phone_number(shell, monkeypatch):
    lines = (
        f"{day}/01/2021, 09:0{n} - +1 555 010 01{n}7: lovely happy fun {'@15550100142 ' * 2} 555 0199\n"
        for day in range(13, 30)
        for n in range(2)
    )
    Path("group.txt").write_text("".join(lines))
    drawn = []
    monkeypatch.setattr(
        "wordcloud.WordCloud.generate_from_frequencies", lambda self, counts: drawn.extend(counts) or self
    )
    monkeypatch.setattr("wordcloud.WordCloud.to_array", lambda self: np.zeros((2, 2, 3)))
    shell.ask("load group.txt", "sentiment --by author --save mood.svg", "cloud --save cloud.svg")
    drawn += ElementTree.parse("mood.svg").getroot().itertext()
    assert {"lovely", "•••17"} <= set(drawn) and not any("555" in text or "0199" in text for text in drawn)
    with Terminal(shell.home) as terminal:
        terminal.until("Who talks most?")
        assert "555" not in terminal.text


def test_a_replaced_file_keeps_its_permissions(own_social):
    Path("out.csv").touch(0o600)
    Path("new").touch()
    own_social.ask("ngrams --save out.csv --force", "ngrams --save new.csv")
    assert stat.S_IMODE(Path("out.csv").stat().st_mode) == 0o600 and Path("out.csv").read_text()
    assert Path("new.csv").stat().st_mode == Path("new").stat().st_mode


def test_closing_the_terminal_during_an_export_leaves_no_draft(social, tmp_path):
    line = "export predictor out.arpa --everything"
    with subprocess.Popen([*WORDSHELL, "--home", social.home, "-c", line], cwd=tmp_path) as shell:
        while not (drafts := [path for path in tmp_path.iterdir() if not path.stat().st_mode & 0o077]):
            assert shell.poll() is None
            time.sleep(0.005)
        os.kill(shell.pid, signal.SIGHUP)
    assert drafts[0].name.startswith(".draft") and not list(tmp_path.iterdir())

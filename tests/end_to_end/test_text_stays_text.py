import csv
import os
import re
import socket
from pathlib import Path
from xml.etree import ElementTree

import pytest

from conftest import write_table
from terminals import Terminal
from wordshell.corpora.store.history import CommandHistory, Entry

HOSTILE = ["[red]x[/]", "<u>y</u>", r"$\frac{$", "=1+1", "</text>|*z*"]
ESCAPE = "\x1b]0;owned\x07"


@pytest.fixture
def hostile(shell):
    rows = [
        (
            f"2020-01-{day + 1:02}",
            HOSTILE[day % 5] + ESCAPE,
            f"{HOSTILE[day % 5]} happy secretword {ESCAPE} love good",
        )
        for day in range(25)
    ]
    write_table("[red]<i>.csv", [("date", "author", "text"), *rows])
    shell.ask("train [red]<i>.csv --as odd")
    return shell


def test_the_screen_shows_it_literally(hostile):
    with Terminal(hostile.home, size=(40, 160)) as terminal:
        terminal.enter("show happy --top 5", "The first 5")
        assert all(f"{text} happy" in terminal.text for text in HOSTILE)
        terminal.enter('where author="<u>y</u> ]0;owned"', "odd [author=")
        assert 'author="<u>y</u> ]0;owned"]>' in terminal.text and terminal.screen.title == ""
    assert "\x1b" not in hostile.screen(f'topic 1 --name "{ESCAPE}[/]"', "tree", "info", f"predict {ESCAPE}")


def test_saved_files_show_it_literally(hostile):
    hostile.ask("show happy --save a.csv", "show happy --save a.md", "sentiment --by author --save a.svg")
    with Path("a.csv").open() as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert not any(cell.startswith("=") for cell in cells) and any(cell.startswith("'=1+1") for cell in cells)
    assert not re.search(r"(?<!\\)[<*\[$]", Path("a.md").read_text())
    drawn = " ".join(ElementTree.parse("a.svg").getroot().itertext())
    assert all(text in drawn for text in HOSTILE)


@pytest.mark.parametrize("name", ["../out", "/tmp/out", "..", "a/b", "a\\b", '""'])
def test_a_name_cannot_leave_the_home(hostile, name):
    for line in (f"train --as {name}x/..", f"remove {name} --force", f"use {name}"):
        assert "cannot name" in hostile.error(line)


@pytest.mark.skipif(os.name != "posix", reason="permission bits")
def test_everything_stored_is_private_and_removed_without_trace(hostile):
    hostile.ask("use odd", "learn secretword again", "topic 1 --name secretword")
    CommandHistory(hostile.home).store(Entry("odd", "show secretword"))
    CommandHistory(hostile.home).store(Entry("another", "learn secretword"))
    assert not any(path.stat().st_mode & 0o077 for path in (hostile.home, *hostile.home.rglob("*")))
    CommandHistory(hostile.home).store(Entry("another", "similar secretword --corpora another,odd"))
    assert (
        "still in part" in hostile.ask("train --as part --only predictor", "remove odd --force")["notes"][1]
    )
    hostile.ask("remove part --force")
    left = [path.name.encode() + path.read_bytes() for path in hostile.home.rglob("*") if path.is_file()]
    assert not re.search(b"secretword|odd", b"".join(left))


def test_nothing_opens_a_connection(shell, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: attempts.append(address))
    shell.ask("train", "sentiment --save mood.png", "score fine", "cloud")
    assert not attempts

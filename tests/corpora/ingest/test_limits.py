"""Memory, open files and time stay in proportion to the input, or the input is refused."""

import gzip
import json
import os
import signal
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import psutil
import pytest

from conftest import SUPPORT, WORDSHELL, write_table
from wordshell.corpora.ingest import read_files
from wordshell.corpora.readers import markup, source

CASES = SUPPORT / "cases"


def real_run(shell, *lines, **environment):
    command = [*WORDSHELL, "--home", shell.home, "--json", "--keep-going", *(f"-c{line}" for line in lines)]
    done = subprocess.run(command, capture_output=True, env=os.environ | environment)
    return [json.loads(line) for line in done.stdout.splitlines() if line.startswith(b"{")]


def test_a_job_that_passes_its_memory_is_stopped_and_loses_nothing(shell):
    Path("a.txt").write_text("one two\n")
    Path("big.json").write_text(json.dumps({"data": [{"text": "a b", "x": [[]] * 99}] * 100_000}))
    shell.ask("load a.txt")
    stopped, info = real_run(shell, "load big.json --as a --force --memory 420MB", "info")
    assert (
        "passed its --memory of 0.42 GB while reading" in stopped["error"]
        and "--sample" not in stopped["error"]
    )
    assert info["summary"]["documents"] == 1


def test_a_stray_cell_costs_no_memory(shell):
    book = openpyxl.Workbook()
    for row in [("date", "text"), ("2021-01-13", "first post"), ("2021-01-14", "second post")]:
        book.active.append(row)
    book.active["XFD5000"] = "x"
    book.save("a.xlsx")
    [reply] = real_run(shell, "load a.xlsx --memory 600MB")
    assert (reply["summary"]["documents"], reply["summary"]["last_date"]) == (2, "2021-01-14")


@pytest.mark.parametrize("name", ["fb_thread_2018.html", "fb_thread_2025.html", "fb_legacy_en_us.htm"])
def test_a_page_read_in_pieces_gives_the_same_messages(shell, monkeypatch, name):
    whole = (
        shell.ask(f'load "{CASES / name}" --as whole', "ngrams 2 --top 99")["rows"],
        shell.ask("info")["summary"],
    )
    pieces, real_blocks, real_parse = [], source.Source.blocks, markup.parse
    monkeypatch.setattr(
        source.Source,
        "blocks",
        lambda self: (text[at : at + 500] for text in real_blocks(self) for at in range(0, len(text), 500)),
    )
    monkeypatch.setattr(markup, "PIECE_CHARACTERS", 1)
    monkeypatch.setattr(markup, "parse", lambda piece: pieces.append(piece) or real_parse(piece))
    assert (
        shell.ask(f'load "{CASES / name}" --as cut', "ngrams 2 --top 99")["rows"],
        shell.ask("info")["summary"],
    ) == whole
    assert len(pieces) > 1


def test_a_bomb_is_refused_before_its_lines_are_parsed(shell, monkeypatch):
    batches = []
    monkeypatch.setattr("wordshell.corpora.limits.FREE_EXPANSION_BYTES", 40 << 20)
    monkeypatch.setattr(read_files, "clean_texts", batches.append)
    Path("bomb.txt.gz").write_bytes(gzip.compress("é\n".encode() + b"ab\n" * 20_000_000))
    assert "expands over" in shell.error("load bomb.txt.gz") and not batches


@pytest.mark.parametrize("name", ["cell.csv", "cell.json"])
def test_a_cell_of_many_lines_has_the_same_limit_as_a_line(shell, monkeypatch, name):
    monkeypatch.setattr("wordshell.corpora.limits.MAX_RECORD_BYTES", 3 << 20)
    cell = "some words here\n" * 300_000
    write_table("cell.csv", [("id", "text"), (1, "short"), (2, cell)])
    Path("cell.json").write_text(json.dumps([{"text": cell}]))
    assert "longer than the limit" in shell.error(f"load {name}")


def test_hundreds_of_zips_are_not_open_at_once(shell, monkeypatch):
    Path("zips").mkdir()
    for number in range(100):
        with zipfile.ZipFile("inner.zip", "w") as inner:
            inner.writestr("b.txt", f"inner text {number}")
        with zipfile.ZipFile(f"zips/{number}.zip", "w") as archive:
            archive.writestr("a.txt", f"outer text {number}")
            archive.write("inner.zip")
    open_files, real = [psutil.Process().num_fds()], read_files.clean_texts
    monkeypatch.setattr(
        read_files, "clean_texts", lambda texts: open_files.append(psutil.Process().num_fds()) or real(texts)
    )
    assert shell.ask("load zips")["summary"]["documents"] == 200
    assert max(open_files) < open_files[0] + 30


@pytest.mark.parametrize(
    "day", ["1970-01-01", "9999-12-31", "0001-01-01", "1900-01-01", "01/01/0001", "1899-12-30"]
)
def test_a_placeholder_date_is_no_date(shell, day):
    write_table(
        "a.csv",
        [
            ("date", "text"),
            (f"{day} 00:00", "lost"),
            ("2021-01-13 09:00", "one"),
            ("2021-03-14 09:00", "two"),
        ],
    )
    summary = shell.ask("load a.csv")["summary"]
    assert (summary["first_date"], summary["last_date"], summary["undated"]) == (
        "2021-01-13",
        "2021-03-14",
        1,
    )
    assert "placeholder" in summary["warnings"][0]


def test_1970_among_old_dates_is_real_and_too_many_periods_are_refused(shell):
    write_table("a.csv", [("date", "text"), *((year, "a law") for year in ("1970", "1980", "1990"))])
    write_table("b.csv", [("date", "text"), ("1215-06-15", "a law"), ("2020-01-13", "a law")])
    assert shell.ask("load a.csv")["summary"]["first_date"] == "1970-01-01"
    assert "the limit is 100,000" in shell.error("load b.csv", "trend law --by day")


def test_a_stray_line_from_the_worker_fails_its_job(shell):
    Path("site").mkdir()
    Path("site/sitecustomize.py").write_text("import sys\nif '-P' in sys.orig_argv: print('hello there')")
    Path("a.txt").write_text("one two\n")
    [reply] = real_run(shell, "load a.txt", PYTHONPATH="site")
    assert "'hello there'" in reply["error"]


def test_ctrl_c_while_starting(shell):
    Path("site").mkdir()
    Path("site/numpy.py").write_text(
        f"import os, time\nos.kill(os.getpid(), {signal.SIGINT:d})\ntime.sleep(9)"
    )
    done = subprocess.run(
        [*WORDSHELL, "-c", "help"], capture_output=True, env=os.environ | {"PYTHONPATH": "site"}
    )
    assert (done.returncode, done.stderr) == (130, b"")


def test_pipes_carry_utf8_whatever_the_code_page(shell):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [*WORDSHELL, "--home", shell.home],
        input="score привет\n".encode(),
        capture_output=True,
        env=environment,
    )
    assert "привет" in done.stdout.decode()

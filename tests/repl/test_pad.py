import time
from pathlib import Path

import psutil
import pytest
from rich.console import Console

from mock_hub import MockHub
from terminals import Terminal, has_ended
from tiny_models import write_tiny_language_model
from wordshell.models import Library
from wordshell.models.predictor.suggestions.cursor import completed, followed_by
from wordshell.repl.interactive.attention import DECIDING_SECONDS
from wordshell.repl.interactive.pad_text import PadText
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.screen.views import draw
from wordshell.repl.output.shapes import Verbatim

CTRL_G, CTRL_N = "\x07", "\x0e"
ESCAPE, CTRL_T, F2 = "\x1b", "\x14", "\x1bOQ"


@pytest.fixture
def pad(shell):
    lines = ["see you soon"] * 9 + ["see you sometime"] * 5 + ["see you so"] * 3 + ["see you somehow"]
    Path("few.txt").write_text("\n".join(lines))
    shell.ask("train few.txt --only predictor")
    with Terminal(shell.home, "--type") as terminal:
        terminal.until("learning what you type")
        yield terminal


def test_accepting_counting_and_leaving(pad, shell):
    pad.send("\t\t")
    pad.until(lambda: pad.typed == "See you " and pad.grey == "soon" and "2 sometime" in pad.text)
    pad.send(F2)
    pad.until("Keystrokes saved 82%   Hit rate 100%")
    pad.send(". 2013 velodrome ")
    pad.until(lambda: pad.typed == "See you sometime. 2013 velodrome ")
    pad.send("v")
    pad.until(lambda: pad.grey == "elodrome")
    pad.send(ESCAPE)
    pad.until("Learned.")
    assert "See you sometime. 2013 velodrome v" in pad.text
    assert shell.column("word", "complete velo") == ["velodrome"]
    assert Library(shell.home).store["few"].notes().learned == ["See you sometime. 2013 velodrome"]


def test_only_an_unknown_last_word_with_nothing_after_it_is_half_typed(shell):
    Path("few.txt").write_text("see you soon\n")
    shell.ask("train few.txt --only predictor", "learn zorbing")
    finished = Library(shell.home)["few"].predictor().without_half_typed_word
    assert finished("see you somet") == "see you "
    for text in ("see you Soon", "see Qux ", "see Qux.", "Qux and qux", "see zorbing", ""):
        assert finished(text) == text


def test_a_passed_over_word_is_not_offered_again(pad):
    pad.send("see you ")
    pad.until(lambda: pad.typed == "see you " and pad.grey == "soon")
    time.sleep(DECIDING_SECONDS)
    pad.send("s")
    pad.until(lambda: pad.grey == "omehow")


def test_nothing_is_downloaded_without_a_yes_and_a_no_is_remembered(shell, tmp_path):
    Path("few.txt").write_text("see you soon\n")
    shell.ask("train few.txt --only predictor")
    hub = MockHub(tmp_path / "no models")
    try:
        with Terminal(shell.home, "--type", HF_ENDPOINT=hub.url) as pad:
            pad.until(" MB, Hugging Face)")
            pad.send(CTRL_N + ESCAPE)
            pad.enter("type", "learning what you type")
            pad.until("Esc leaves")
            assert "Ctrl-G" not in pad.text
            pad.send(CTRL_G)
            pad.until(" MB, Hugging Face)")
            assert hub.requests == []
            pad.send(CTRL_G + "see you ")
            pad.until(lambda: "No model (Ctrl-G tries again)" in pad.text and pad.grey == "soon")
            assert hub.requests
    finally:
        hub.stop()


def test_a_model_that_a_job_brings_is_picked_up(pad):
    write_tiny_language_model("tiny", words=["see", "you", "soon"])
    pad.send(ESCAPE)
    pad.at_prompt()
    pad.send("train --only predictor --language-model tiny\rtype\r")
    pad.until("Getting the model")
    pad.until(lambda: "+ tiny" in pad.text and "Getting the model" not in pad.text)


def test_it_can_be_told_not_to_learn(pad, shell):
    pad.send("velodrome " + CTRL_T)
    pad.until("not learning")
    pad.send(ESCAPE)
    pad.until("You saved")
    assert not any(b"velodrome" in path.read_bytes() for path in shell.home.rglob("*") if path.is_file())
    assert "needs a person" in shell.error("type")


def test_what_is_typed_with_learning_off_is_not_stored_later(pad, shell):
    pad.send(f"velodrome {CTRL_T}hunter{CTRL_T}two see you ")
    pad.until("huntertwo see you")
    pad.send(ESCAPE)
    pad.until("Learned.")
    notes = (shell.home / "corpora" / "few" / "notes.json").read_text()
    assert "velodrome" in notes and "hunter" not in notes and "two" not in notes


def test_the_hit_rate_is_of_the_text_as_it_stands():
    draft = PadText()
    draft.change("saw ", private=False, one_key=True, suggested=True)
    draft.change("saw me ", private=False)
    assert (draft.hit_rate, draft.keys_pressed) == (0.5, 4)
    draft.change("me ", private=False)
    assert draft.hit_rate == 0


def test_marks_close_up_to_an_accepted_word():
    assert followed_by(completed('a "gr', "green"), '"') == 'a "green"'
    assert followed_by(completed("Tom.", "I"), " ") == "Tom. I "
    assert followed_by("he said ", '"') == 'he said "'


def test_closing_the_terminal_loses_no_text(pad, shell):
    pad.send("meet me at the velodrome tomor")
    pad.until("the velodrome tomor")
    process = psutil.Process(pad.child.pid)
    pad.child.ptyproc.fileobj.close()
    assert has_ended(process)
    with Terminal(shell.home) as again:
        again.until("meet me at the velodrome tomor")
    assert not shell.column("word", "complete tomo").count("tomor")
    assert shell.column("word", "complete velo") == ["velodrome"]


def test_a_full_disk_does_not_keep_the_text_from_being_printed(shell):
    Path("few.txt").write_text("see you soon\n")
    Path("site").mkdir()
    Path("site/sitecustomize.py").write_text(
        "import os\ndef full(_): raise OSError(28, 'No space')\nos.fsync = full"
    )
    shell.ask("train few.txt --only predictor")
    with Terminal(shell.home, "--type", PYTHONPATH="site") as pad:
        pad.until("learning what you type")
        pad.send("meet me at the velodrome")
        pad.until("the velodrome")
        pad.send(ESCAPE)
        pad.until("Not learned. The disk is full")
        assert "meet me at the velodrome" in pad.text


def test_the_text_is_printed_as_it_was_meant(pad, shell):
    long_line = "word " * 40 + "end"
    pad.send(f"see you \t\r👍🏽e\u0301\x7f\x7f{long_line}")
    pad.until("end")
    pad.send(ESCAPE)
    pad.until("Learned.")
    assert Library(shell.home)["few"].opened.stored.notes().learned == [f"see you soon\n{long_line}"]
    shown = draw(Reply(views=[Verbatim(long_line)]), 20, 10)
    assert [piece.text for part in shown for piece in Console(width=20).render(part)] == [long_line + "\n"]


def test_tabs_are_printed_on_leaving(pad):
    pad.send("\x1b[200~see\tyou\x1b[201~")
    pad.until(lambda: pad.typed == "see you")
    pad.send(ESCAPE)
    pad.until("see     you")

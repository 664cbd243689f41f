import psutil
import pytest

from conftest import random_texts
from terminals import Terminal, has_ended

TAB, RIGHT, BACKSPACE, CTRL_C, CTRL_D = "\t", "\x1b[C", "\x7f", "\x03", "\x04"


def test_first_launch_trains_the_sample_behind_the_prompt(tmp_path):
    with Terminal(tmp_path / "home") as terminal:
        terminal.until("tiktok - instagram")
        assert "invented" in terminal.text
        terminal.until("social: ")
        terminal.enter("similar tiktok", "video")
        terminal.until("█")
        terminal.until("social is ready")
        terminal.at_prompt()
        terminal.send(CTRL_D)
        assert terminal.exit_status() == 0


def test_grey_suggestion_follows_every_key(own_social):
    with Terminal(own_social.home) as terminal:
        terminal.at_prompt()
        terminal.send("see you ")
        terminal.until(lambda: terminal.grey == "soon")
        terminal.send("tomo")
        terminal.until(lambda: terminal.grey == "rrow")
        terminal.send(BACKSPACE * 4)
        terminal.until(lambda: terminal.grey == "soon" and "soon " in terminal.screen.display[-1])
        terminal.send(TAB)
        terminal.until(lambda: terminal.typed.endswith("see you soon "))
        terminal.send(",")
        terminal.until(lambda: terminal.typed.rstrip().endswith("see you soon,"))
        terminal.send(CTRL_C)
        terminal.at_prompt()
        terminal.send("predict New Yo")
        terminal.until(lambda: terminal.grey == "rk")
        terminal.send(RIGHT)
        terminal.until(lambda: terminal.typed.endswith("predict New York "))
        terminal.send(CTRL_C)
        terminal.enter("simlar tiktok", "Did you mean `similar tiktok`?")
        terminal.enter("see you tomo", "Completing “see you tomo”")
        terminal.enter("see you", "After “see you”")
        terminal.at_prompt()
        terminal.send("predict new yo")
        terminal.until(lambda: terminal.grey.strip() == "→ York")


def test_tab_completes_arguments_and_the_prompt_shows_the_selection(own_social):
    with Terminal(own_social.home) as terminal:
        for typed, completed in [
            ("similar mckin", "mckinsey"),
            ("topics --to", "--top"),
            ("info author=Pr", "Priya"),
        ]:
            terminal.at_prompt()
            terminal.send(typed + TAB)
            terminal.until(lambda completed=completed: terminal.typed.endswith(completed))
            terminal.send(CTRL_C)
        terminal.enter("where 2013", "social [2013]>")


@pytest.fixture
def slow_job(own_social, tmp_path):
    (tmp_path / "big.txt").write_text("\n".join(random_texts(0, 2000, 5000) * 300))
    with Terminal(own_social.home) as terminal:
        terminal.enter("train big.txt", "in the background")
        terminal.until("big: ")
        terminal.until(lambda: psutil.Process(terminal.child.pid).children())
        yield terminal


def test_ctrl_c_stops_the_wait_and_cancel_stops_the_job(slow_job, own_social):
    slow_job.enter("wait", "━")
    slow_job.send(CTRL_C)
    slow_job.until("The job goes on")
    slow_job.enter("quit", "Stop it and quit?")
    slow_job.send("n\r")
    slow_job.enter("cancel", "Cancelled job 1")
    slow_job.enter("jobs", "cancelled")
    assert not psutil.Process(slow_job.child.pid).children()
    assert "video" in own_social.column("word", "use social", "similar tiktok")


def test_the_worker_ends_with_a_killed_shell(slow_job, own_social):
    slow_job.until("big: reading")
    [worker] = psutil.Process(slow_job.child.pid).children()
    slow_job.child.kill(9)
    assert has_ended(worker)
    assert own_social.column("name", "corpora") == ["social"]


def test_a_missing_model_is_offered(shell, tmp_path):
    (tmp_path / "few.txt").write_text("\n".join(random_texts(0)))
    shell.ask("load few.txt")
    with Terminal(shell.home) as terminal:
        terminal.enter("predict w0", "Build now?")
        terminal.send("\r")
        terminal.until("After “w0”")

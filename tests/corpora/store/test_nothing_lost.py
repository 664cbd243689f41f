import errno
import json
import os
import shutil
import subprocess
from itertools import count
from pathlib import Path

import psutil
import pytest

from conftest import SUPPORT, WORDSHELL, random_texts
from crash_trials import LINES, Trials, kept_state
from wordshell.corpora.errors import UserError
from wordshell.corpora.store import folder as corpus_folder
from wordshell.corpora.store.notes import Notes
from wordshell.models.block_list import BlockList
from wordshell.repl.language.dispatch import run_line
from wordshell.repl.session import Session


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def kept(shell):
    for seed, name in enumerate(("kept", "other")):
        Path(f"{name}.txt").write_text("\n".join(random_texts(seed)))
    shell.ask("train kept.txt", "learn something old")
    return shell


def test_a_kill_leaves_the_store_whole(tmp_path):
    trials = Trials(tmp_path)
    assert any([outcome == "killed" for _, outcome, _ in map(trials.run, range(len(LINES)))])  # noqa: C419


@pytest.mark.parametrize("line", ["load other.txt --as kept --force", "add other.txt", "learn something new"])
def test_a_disk_that_fills_at_any_write_loses_nothing(kept, monkeypatch, line):
    before, real_sync = kept_state(kept.home), os.fsync
    entries = set(kept.home.glob("corpora/kept/*"))
    for room in count(0, 4):
        writes = count()

        def sync(descriptor, writes=writes, room=room):
            if next(writes) >= room:
                raise OSError(errno.ENOSPC, "No space left on device")
            real_sync(descriptor)

        monkeypatch.setattr(os, "fsync", sync)
        reply = kept.replies("use kept", line)[-1]
        if kept_state(kept.home) != before:
            break
        assert "disk is full" in reply["error"]
        assert set(kept.home.glob("corpora/kept/*")) == entries
    assert room


def test_a_worker_killed_for_memory_costs_only_its_job(kept):
    before, command = kept_state(kept.home), [*WORDSHELL, "--home", kept.home, "--json", "--keep-going"]
    with psutil.Popen(
        [*command, "-c", "load other.txt --as kept --force", "-c", "info"], stdout=subprocess.PIPE
    ) as shell:
        while not (workers := shell.children()):
            assert shell.poll() is None
        workers[0].kill()
        failed, info = map(json.loads, shell.stdout)
    assert "memory" in failed["error"] and info["ok"] and kept_state(kept.home) == before


def test_two_shells_share_a_home(kept):
    def shell(name):
        lines = [f"add {name}.txt", *(f"learn {name} {number}" for number in range(20))]
        return subprocess.Popen(
            [*WORDSHELL, "--home", kept.home, "--corpus", "kept", *(f"-c{line}" for line in lines)]
        )

    for name in "ab":
        Path(f"{name}.txt").write_text(f"only in {name}\n")
    assert [process.wait() for process in list(map(shell, "ab"))] == [0, 0]
    texts, notes = kept_state(kept.home)
    assert {"only in a", "only in b"} <= set(texts) and len(notes.learned) == 41


@pytest.mark.parametrize("part", ["vectors", "predictor", "topics", "index"])
@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-1] + bytes([data[-1] ^ 1])])
def test_a_damaged_derived_part_is_rebuilt(kept, part, damage):
    questions = ("similar w1", "predict w1", "topics")
    expected = kept.replies(*questions)
    largest = max(kept.home.glob(f"corpora/kept/{part}-*/*.npy"), key=lambda path: path.stat().st_size)
    largest.write_bytes(damage(largest.read_bytes()))
    assert kept.replies(*questions) == expected and not largest.exists()


def test_damaged_text_is_reported_and_not_read(kept):
    [text] = kept.home.glob("corpora/kept/text-*/text.npy")
    text.write_bytes(text.read_bytes().replace(b"w1", b"w2"))
    assert "damaged" in kept.error("show w1")


def test_a_store_from_a_newer_version_is_refused_untouched(kept):
    pointer = kept.home / "corpora/kept/corpus.json"
    pointer.write_text(json.dumps({"format": 2, "parts": {}}))
    before = files_of(pointer.parent)
    for line in ("info", "train", "add other.txt", "learn more", "load other.txt --as kept --force"):
        assert "newer wordshell" in kept.main("--corpus", "kept", "-c", line)[2]
    kept.ask("load other.txt")
    assert files_of(pointer.parent) == before


@pytest.mark.parametrize(
    "derived_version", [corpus_folder.DERIVED_VERSION, corpus_folder.DERIVED_VERSION + 1]
)
def test_a_version_1_store_opens_whole(shell, monkeypatch, derived_version):
    monkeypatch.setattr(corpus_folder, "DERIVED_VERSION", derived_version)
    shutil.copytree(SUPPORT / "stores" / "1", shell.home)
    summary = shell.ask("use chat", "info place=home")["summary"]
    assert (summary["documents"], summary["first_date"], summary["authors"]) == (6, "2020-01-01", ["Zoé"])
    assert shell.column("text", "use chat", "show crème")[0] == "Crème and sugar in the coffee"
    assert shell.column("word", "use chat", "complete zor") == ["Zorblax"]
    assert not shell.column("word", "use chat", "complete sug")
    assert len(labels := shell.column("label", "use chat", "topics")) == 2 and "drinks" in labels
    assert set(shell.column("word", "use theirs", "similar café")) == {"</s>", "2020"}
    assert shell.column("word", "use theirs", "predict otters")[0] == "swim"


def test_a_version_1_store_is_listed_before_anything_is_rebuilt(shell):
    shutil.copytree(SUPPORT / "stores" / "1", shell.home)
    chat = next(row for row in shell.ask("corpora")["rows"] if row["name"] == "chat")
    assert chat["documents"] == 12 and "topics" in chat["models"]


def test_a_word_blocked_with_its_elided_article_stays_blocked():
    assert "angelo" in BlockList.noted(Notes(blocked=["d'angelo"]))


def test_a_shell_does_not_move_on_unnoticed_when_its_corpus_is_removed(kept):
    session = Session(kept.home)
    run_line(session, "use kept")
    kept.ask("remove kept --force")
    with pytest.raises(UserError, match="removed kept"):
        run_line(session, "learn a secret")

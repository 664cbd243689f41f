"""Kill the shell or its worker at a random moment, and check that the store is whole and nothing lingers.

The tests run a few trials. For many: PYTHONPATH=tests python tests/support/crash_trials.py FIRST_SEED COUNT
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from conftest import WORDSHELL, Shell, random_texts
from terminals import has_ended
from wordshell.corpora.documents import Documents
from wordshell.corpora.store.home import Store

LINES = (
    "load other.txt --as kept --force",
    "add other.txt",
    "train --topics 3 --dim 8",
    "learn something new",
    "remove kept --force",
)


def kept_state(home):
    """What must never be half changed. Every part that the store lists must open too."""
    stored = Store(home)["kept"]
    if not stored.exists():
        return None
    assert all(stored.parts("text", "index", *stored.pointer().parts))
    return list(Documents.stored(stored.part("text")).texts), stored.notes()


class Trials:
    def __init__(self, folder):
        self.folder, self.home, self.outcomes = folder, folder / "home", {}
        for seed, name in enumerate(("kept", "other")):
            (folder / f"{name}.txt").write_text("\n".join(random_texts(seed, 3000, 500)))
        Shell(folder / "before").ask(f'train "{folder / "kept.txt"}"', "learn something old")
        self.before = kept_state(folder / "before")

    def start(self, line):
        shutil.rmtree(self.home, ignore_errors=True)
        shutil.copytree(self.folder / "before", self.home)
        command = [*WORDSHELL, "--home", self.home, "--corpus", "kept", "-c", line]
        return psutil.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def unharmed(self, line):
        if line not in self.outcomes:
            started = time.monotonic()
            assert self.start(line).wait() == 0
            self.outcomes[line] = time.monotonic() - started, kept_state(self.home)
        return self.outcomes[line]

    def run(self, seed):
        rng, line = random.Random(seed), LINES[seed % len(LINES)]
        seconds, after = self.unharmed(line)
        shell, workers = self.start(line), []
        time.sleep(seconds * rng.random() ** 0.25)  # The writing comes late, after the imports.
        with suppress(psutil.NoSuchProcess):
            workers = shell.children(recursive=True)
            rng.choice([shell, *workers]).kill()
        status = shell.wait()
        assert all(map(has_ended, workers))
        state = kept_state(self.home)
        assert state in (self.before, after)
        Store(self.home).tidy()
        parts = Store(self.home)["kept"].pointer().parts.values()
        assert {path.name for path in self.home.glob("corpora/*/*/")} == {part.folder for part in parts}
        return (
            line.split()[0],
            "killed" if status else "finished",
            "before" if state == self.before else "after",
        )


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        print(*sorted(Counter(map(Trials(Path(scratch)).run, range(first, first + count))).items()), sep="\n")

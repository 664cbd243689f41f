import csv
import io
import json
import shlex
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

from wordshell.corpora.compute.arrays import Strings
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import TIME, Column, Documents
from wordshell.corpora.index.build import build_index
from wordshell.corpora.ingest.report import Report
from wordshell.corpora.store import error_log
from wordshell.corpora.store.home import Store
from wordshell.models.building.builder import Builder
from wordshell.models.building.request import Request
from wordshell.repl.faults import explain
from wordshell.repl.jobs import running
from wordshell.repl.jobs.messages import Failed
from wordshell.repl.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SUPPORT = Path(__file__).parent / "support"
WORDSHELL = [sys.executable, "-c", "import sys; from wordshell.repl.main import main; sys.exit(main())"]


def events_in_this_process(job, home):
    """Stands in for the worker process, whose start-up would otherwise be most of the test time."""
    events = []
    try:
        Builder(Store(home), Request.from_json(job.request.as_json()), events.append).run()
    except Exception as error:
        events.append(Failed(explain(error, home)))
    return events


class Shell:
    """The real command line, run in this process."""

    def __init__(self, home):
        self.home = home

    def main(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            patch.setattr(running, "worker_events", events_in_this_process)
            patch.setenv("COLUMNS", "80")
            patch.setenv("LINES", "24")
            status = main(["--home", str(self.home), *map(str, arguments)])
        log = self.home / error_log.LOG
        assert not log.exists(), f"{shlex.join(map(str, arguments))}\n{log.read_text()}"
        return status, out.getvalue(), err.getvalue()

    def replies(self, *lines):
        _, out, _ = self.main("--json", "--keep-going", *(f"-c{line}" for line in lines))
        return [json.loads(line) for line in out.splitlines()]

    def ask(self, *lines):
        """The reply to the last line. All must work."""
        replies = self.replies(*lines)
        assert [reply.get("error") for reply in replies] == [None] * len(lines)
        return replies[-1]

    def column(self, key, *lines):
        return [row[key] for row in self.ask(*lines)["rows"]]

    def error(self, *lines):
        reply = self.replies(*lines)[-1]
        assert not reply["ok"], reply
        return reply["error"]

    def screen(self, *lines):
        status, out, err = self.main(*(f"-c{line}" for line in lines))
        assert status == 0, err
        return out


@pytest.fixture(scope="session", autouse=True)
def own_model_cache(tmp_path_factory):
    """Keeps tests, and the processes that they start, out of the user's cache of pretrained models."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDSHELL_MODELS", str(tmp_path_factory.mktemp("models")))
        yield


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """An empty home, with the test's own folder as the working directory."""
    monkeypatch.chdir(tmp_path)
    return Shell(tmp_path / "home")


@pytest.fixture(scope="session")
def social(tmp_path_factory):
    """A home with the sample trained, shared by tests that change nothing in it."""
    trained = Shell(tmp_path_factory.mktemp("social") / "home")
    trained.ask("train")
    return trained


@pytest.fixture
def own_social(social, shell):
    shutil.copytree(social.home, shell.home)
    return shell


def stored_corpus(shell, name="social"):
    return Corpus(name, *Store(shell.home)[name].parts("text", "index"))


def corpus_of(texts, dates=None, **columns):
    times = np.array(dates or ["NaT"] * len(texts), TIME)
    coded = {}
    for name, values in {"file": ["test"] * len(texts), **columns}.items():
        distinct, codes = np.unique(values, return_inverse=True)
        coded[name] = Column(codes.astype(np.int32), Strings.of(distinct.tolist()))
    documents = Documents(Strings.of(texts), times, coded).in_time_order(Work())
    return Corpus(
        "test",
        documents.bundle({"report": Report().stored(), "timezone": "UTC"}),
        build_index(documents, Work()),
    )


def random_texts(seed, documents=60, vocabulary=12, longest=14):
    """Few words with Zipf frequencies, so that long n-grams repeat."""
    rng = np.random.default_rng(seed)
    words = [f"w{number}" for number in range(vocabulary)] + ["."]
    chances = 1 / np.r_[1 : vocabulary + 1, 4]
    draw = lambda: " ".join(rng.choice(words, rng.integers(1, longest), p=chances / chances.sum()))  # noqa: E731
    return ["w0 w1", *(draw() for _ in range(documents - 1))]


def write_table(path, rows, **dialect):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path

"""`Shell.main` fails if anything reaches the error log, so these only have to provoke."""

import os
import random
import subprocess

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from conftest import SUPPORT, WORDSHELL, random_texts, write_table
from terminals import Terminal
from wordshell.corpora.compute.work import Work
from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.inputs import Files
from wordshell.corpora.ingest.load import load_text
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.repl.interactive.completion import ShellCompleter
from wordshell.repl.interactive.hints import hint_for
from wordshell.repl.language.dispatch import COMMANDS
from wordshell.repl.main import main
from wordshell.repl.session import Session

CASES = sorted(path for path in (SUPPORT / "cases").iterdir() if path.is_file())
SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "3")))
VALUES = {
    "word": ["w0", "w1", "w1", "w2", "happy", "the", "w*", '"w0 w1"', "w1 - w2", "w1 + w2 - w3", "2020"],
    "selection": [
        "2020",
        "2020-01-05",
        "2021..",
        "author=Ana",
        "author=",
        "word=happy",
        "2020 vs 2021",
        "last=1d",
        "lang=en",
    ],
    "path": ["few.csv", "out.csv", "out.md", "out.json", "out.bin", "out.arpa", "few.csv/x.csv", "no*"],
    "corpus": ["few", "copy"],
    "": ["1", "2", "3", "0.5", "copy", "9KB", "2..4", "text"],
}
JUNK = [
    "",
    '""',
    '"',
    "-",
    "--",
    "--x",
    "*",
    "..",
    "0",
    "-1",
    "1e9",
    "9" * 30,
    "é",
    "🙂",
    "\0",
    "\ud800",
    "${x}",
    "a=b",
    ",",
    "|",
    "vs",
    "9999-99",
    "0000",
    "~x",
    "x" * 300,
    "²",
]


def random_line(rng):
    def value(param):
        return rng.choice(
            JUNK
            if rng.random() < 0.15
            else list(param.choices) or VALUES.get(param.kind, VALUES["word"] if param.kind else VALUES[""])
        )

    command = COMMANDS[rng.choice([name for name in COMMANDS if name not in ("remove", "quit")])]
    options = [param for flag, param in command.options.items() if flag not in ("--cluster", "--neural")]
    items = [value(param) for param in command.arguments for _ in range(rng.choice([0, 1, 1, 1, 1, 2]))]
    for param in rng.sample(options, min(rng.randrange(3), len(options))):
        items += [param.flag] if param.takes.name == "NOTHING" else [param.flag, value(param)]
    return " ".join([command.name, *items])


@pytest.mark.parametrize("seed", SEEDS)
def test_generated_lines(shell, seed):
    rng = random.Random(seed)
    dates, texts = (
        ["2020-01-05", "2020-03-01", "2021-06-01", ""],
        [*random_texts(seed, [40, 3, 400][seed % 3]), "...", "the"],
    )
    rows = [
        (rng.choice(dates), rng.choice(["Ana", "Bo", ""]), text + " the happy" * rng.randrange(2))
        for text in texts
    ]
    write_table("few.csv", [("date", "author", "text"), *rows])
    lines = [random_line(rng) for _ in range(300)]
    replies = shell.replies("train few.csv", *lines)
    # `source` also answers for each line of its file.
    answered = iter(reply["command"] for reply in replies)
    assert all(line.strip() in answered for line in lines)
    assert sum(reply["ok"] for reply in replies) > 60
    shell.main(
        "--keep-going", "-cuse few", *(f"-c{reply['command']}" for reply in replies[::2] if reply["ok"])
    )

    write_table("few.csv", [("date", "author", "text"), *rows])  # A line may have saved over it.
    shell.ask("train few.csv --force --only predictor")
    session = Session(shell.home)
    completer, predictor = ShellCompleter(session), session.library["few"].predictor()
    for line in lines:
        typed = line[rng.choice([0, len(line) // 3]) : rng.randrange(len(line) + 1)]
        list(completer.get_completions(Document(typed), CompleteEvent()))
        hint_for(predictor, typed)


@pytest.mark.parametrize("seed", SEEDS)
def test_mutated_files(tmp_path, seed):
    rng, read = random.Random(seed), 0
    for case in CASES * 2:
        data = bytearray(case.read_bytes())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 9, 200])] = rng.choice(
                [b"", b'"', b"\n", b"9", b"null", b"[", rng.randbytes(2)]
            )
            data = data or bytearray(b" ")
        (path := tmp_path / case.name).write_bytes(data)
        try:
            read += bool(load_text(Files([path]), LoadOptions(), Work()))
        except UserError:
            continue
    assert read > len(CASES)


def test_an_unexpected_error_is_logged_and_the_shell_goes_on(own_social, monkeypatch, capsys):
    monkeypatch.setattr("wordshell.models.counts.answers.count_ngrams", lambda *_: 1 / 0)
    assert main(["--home", str(own_social.home), "--keep-going", "-c", "ngrams", "-c", "show pizza"]) == 1
    out, err = capsys.readouterr()
    assert "uses of pizza" in out and "errors.log" in err and "Traceback" not in err
    assert "ZeroDivisionError" in (own_social.home / "errors.log").read_text()


def test_a_closed_pipe_and_a_c_locale(social):
    command, pipe = (
        [*WORDSHELL, "--home", social.home, "-c", "show mañana --top 9999", "-c", "sentiment"],
        subprocess.PIPE,
    )
    with subprocess.Popen(command, stdout=pipe, stderr=pipe) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
    done = subprocess.run(command, capture_output=True, env={**os.environ, "LC_ALL": "C"})
    assert done.returncode == 0 and "mañana" in done.stdout.decode()


def test_a_dumb_terminal(own_social):
    with Terminal(own_social.home, TERM="dumb") as terminal:
        terminal.enter("similar tiktok", "video")
        terminal.enter("type", "full terminal")


def test_a_narrow_window_resizing_and_paging(own_social):
    with Terminal(own_social.home, size=(30, 40)) as terminal:
        for line, last in [
            ("timeline", "Topics by"),
            ("sentiment", "Correlation"),
            ("tiktok - instagram --both", "selfie"),
        ]:
            terminal.enter(line, last)
        terminal.resize(30, 100)
        terminal.enter("show pizza --top 100", "more lines")
        terminal.send("q")
        terminal.until("The first 100")
        assert max(map(len, terminal.text.split("\n"))) > 60
    assert not (own_social.home / "errors.log").exists()

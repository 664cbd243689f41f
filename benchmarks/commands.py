"""Time every command through each way of calling it, every reader, a keystroke and the first launch."""

import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pexpect

import harness
from wordshell.corpora.compute.work import Work
from wordshell.corpora.ingest.inputs import Files
from wordshell.corpora.ingest.load import load_text
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.models import Library
from wordshell.models.registry import VECTORS
from wordshell.repl.language.dispatch import COMMANDS

# {a} and {b} are words of the corpus. Commands that build are timed by the other benchmarks.
LINES = """corpora; use {name}; info; where; jobs; wait; cancel; help; history; source {folder}/empty;
    show {a}; ngrams 3; cloud; trend {a} {b}; collocates {a}; compare word={a}; similar {a}; {a} - {b};
    similarity {a} {b}; map {a}; drift {a}; topics; topics word={a}; topic 1; tree; timeline; sentiment;
    why word={a}; score {a}; predict {a}; complete {a}; generate {a}; learn {a}; forget {a} --force;
    block {b}; unblock {b}"""
MESSAGES = 20_000


def milliseconds(function, *arguments, **keywords):
    return round(1000 * harness.timed(function, *arguments, **keywords)[1])


def prompt(*arguments, **environment):
    child = pexpect.spawn(
        harness.WORDSHELL,
        list(arguments),
        env={**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", **environment},
        timeout=120,
        dimensions=(200, 80),
    )
    child.delaybeforesend = None
    child.expect_exact("\x1b[?2004h")  # prompt_toolkit turns on bracketed paste for each prompt
    return child


def enter(child, line):
    child.send(f"\x1b[200~{line}\x1b[201~\r")
    child.expect_exact("\x1b[?2004h")


def time_commands(home, name, folder, ways):
    dataset = Library(home)[name]
    corpus = dataset.opened.corpus()
    a, b = (corpus.vocabulary.words[id] for id in np.flatnonzero(~corpus.is_stop_word)[1:][[40, 41]])
    lines = [line.strip() for line in LINES.format(a=a, b=b, name=name, folder=folder).split(";")]
    base = ["--home", str(home), "--corpus", name]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    child = prompt(*base)
    with subprocess.Popen(
        [harness.WORDSHELL, *base, "--json"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as piped:

        def through_pipe(line):
            print(line, file=piped.stdin, flush=True)
            return json.loads(piped.stdout.readline())["ok"]

        through_pipe("corpora")
        harness.header(f"{name}: {corpus.words:,} words, ms", "--json pipe", "Prompt", *ways)
        for line in lines:
            worked, seconds = harness.timed(through_pipe, line)
            if worked:
                (folder / "one.wsh").write_text(line, "utf-8")
                given = {"-c": ["-c", line], "File": [folder / "one.wsh"]}
                cold = [
                    milliseconds(subprocess.run, [harness.WORDSHELL, *base, *given[way]], **quiet)
                    for way in ways
                ]
                harness.row(
                    line.replace(str(folder), ""),
                    round(1000 * seconds),
                    milliseconds(enter, child, line),
                    *cold,
                )
    child.close(force=True)
    predictor = dataset.predictor()
    documents = np.random.default_rng(0).integers(len(corpus), size=40)
    texts = [corpus.documents.texts[document][:100] for document in documents]
    keys = [
        harness.timed(predictor.suggest, text[:end], 3)[1] * 1000
        for text in texts
        for end in range(len(text))
    ]
    print(f"\nA keystroke: median {np.median(keys):.2f} ms, 99th percentile {np.percentile(keys, 99):.2f} ms")
    return {line.split()[0] for line in lines}, a


def time_readers(folder):
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "corpora" / "readers"))
    from test_chat_round_trips import WRITERS

    start = datetime(2019, 1, 13)
    chat = [
        (start + timedelta(minutes=7 * n), f"Person {n % 5}", f"message {n} about the café")
        for n in range(MESSAGES)
    ]
    harness.header("Reader", "Microseconds a message")
    for name, write in WRITERS.items():
        content = write(chat[: (count := MESSAGES // 10 if name == "mail" else MESSAGES)])
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        harness.row(
            name,
            round(1e6 * harness.timed(load_text, Files([folder / name]), LoadOptions(), Work())[1] / count),
        )


def time_launch(folder):
    started = time.perf_counter()
    child = prompt("--home", str(folder / "first"), NUMBA_CACHE_DIR=str(folder / "cache"))
    shown = time.perf_counter() - started
    enter(child, "similar tiktok")
    print(f"\nFirst launch: a prompt in {shown:.2f} s, an answer in {time.perf_counter() - started:.1f} s")
    child.close(force=True)


def time_cold_query(home, name, word, folder):
    from gensim.models import KeyedVectors

    ours = Library(home)[name].opened.model(VECTORS)
    theirs = KeyedVectors(ours.units.shape[1])
    theirs.add_vectors(list(ours.vocabulary.words), ours.units)
    theirs.save(str(folder / "vectors"), separately=["vectors"])
    program = "from gensim.models import KeyedVectors\n"
    program += f"KeyedVectors.load('{folder}/vectors', mmap='r').most_similar('{word}')"
    commands = (
        [harness.WORDSHELL, "--home", home, "--corpus", name, "-c", f"similar {word}"],
        [sys.executable, "-c", program],
    )
    own, peer = (
        np.median([milliseconds(subprocess.run, c, capture_output=True, check=True) for _ in range(7)])
        for c in commands
    )
    print(f"\nA cold `similar {word}` on {name}: {own:.0f} ms, gensim {peer:.0f} ms, {own / peer:.0%}")


def main():
    parser = harness.parser(__doc__)
    parser.add_argument(
        "corpora",
        nargs="+",
        help="files to train, or names that --home has; the first two are called every way",
    )
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        home = arguments.home or folder / "home"
        (folder / "empty").touch()
        time_launch(folder)
        for number, corpus in enumerate(arguments.corpora):
            lines = (
                ["-c", f'train "{corpus}" --force']
                if Path(corpus).is_file()
                else ["--corpus", corpus, "-c", "train"]
            )
            done, seconds = harness.timed(
                subprocess.run, [harness.WORDSHELL, "--json", "--home", home, *lines], capture_output=True
            )
            name = json.loads(done.stdout)["corpus"]
            print(f"\ntrain {Path(corpus).name}: {seconds:.1f} s")
            timed, word = time_commands(home, name, folder, ["-c", "File"] if number < 2 else [])
            if number == 0:
                time_cold_query(home, name, word, folder)
        time_readers(folder)
    print(f"\nNot timed here: {', '.join(sorted(COMMANDS.keys() - timed))}")


if __name__ == "__main__":
    main()

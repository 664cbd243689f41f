"""Train everything on many millions of words, made by perturbing real text, and watch time and memory."""

import json
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

import harness
from wordshell.corpora.compute.arrays import Strings
from wordshell.corpora.index.pieces import joined

SWAPPED, NEW = 0.12, 0.012  # shares of words replaced by another of like frequency, and by a new word


def text_of(corpus, ids, new, endings):
    """The words at the places `new` get a numbered ending."""
    spellings = [".", *list(corpus.vocabulary.spellings)[1:], "\n"]
    coined = [
        f"{spellings[id]}x{ending}" for id, ending in zip(ids[new].tolist(), endings.tolist(), strict=True)
    ]
    table, numbers = Strings.of([*spellings, *coined]), ids.astype(np.intp)
    numbers[new] = len(spellings) + np.arange(len(new))
    numbers[corpus.starts[corpus.starts <= len(ids)] - 1] = len(spellings) - 1
    return joined(table.blob, table.offsets[numbers], table.offsets[1:][numbers] - 1)


def write_corpus(corpora, words, path):
    """Each round of the text is perturbed afresh, so that the vocabulary and the n-grams keep growing."""
    rng, written = np.random.default_rng(0), 0
    with path.open("wb") as file:
        while written < words:
            for corpus in corpora:
                ids = corpus.tokens[
                    : int(min(words - written, corpus.words) * len(corpus.tokens) / corpus.words) + 2
                ].copy()
                swapped = np.flatnonzero((rng.random(len(ids)) < SWAPPED) & (ids > 0))
                ids[swapped] = np.clip(
                    ids[swapped] * rng.uniform(0.5, 2, len(swapped)), 1, len(corpus.vocabulary) - 1
                )
                new = np.flatnonzero((rng.random(len(ids)) < NEW) & (ids > 0))
                file.write(text_of(corpus, ids, new, rng.integers(0, 100, len(new))))
                if (written := written + np.count_nonzero(ids)) >= words:
                    break


def watched(command):
    """Seconds, the peak of resident memory summed over processes (mapped files included), and the output."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True)))
                )
            time.sleep(0.05)
        return time.perf_counter() - started, peak, [json.loads(line) for line in process.stdout]


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("texts", nargs="+")
    parser.add_argument("--home", type=Path, help="keep the corpora here, for commands.py")
    parser.add_argument("--millions", type=int, nargs="+", default=[10, 100], help="of words")
    parser.add_argument("--memory", help="passed on to `train`")
    arguments = parser.parse_args()
    corpora = list(map(harness.load, arguments.texts))
    harness.header("Words", "Distinct", "Seconds", "Peak GB", "Bytes a word", "Models' seconds")
    with tempfile.TemporaryDirectory() as folder:
        for millions in arguments.millions:
            write_corpus(corpora, millions * 10**6, path := Path(folder, f"words{millions}m.txt"))
            command = [
                harness.WORDSHELL,
                "--json",
                "--home",
                arguments.home or folder,
                "-c",
                f"train {path} --force" + (f" --memory {arguments.memory}" if arguments.memory else ""),
                "-c",
                "info",
            ]
            seconds, peak, replies = watched(command)
            if not all(reply["ok"] for reply in replies):
                raise SystemExit(f"Failed after {seconds:.0f} s, at {peak / 1e9:.1f} GB: {replies[0]}")
            trained, info = replies
            parts = ", ".join(f"{row['model']} {row['seconds']:.0f}" for row in trained["rows"])
            harness.row(
                *(f"{info['summary'][key]:,}" for key in ("words", "distinct_words")),
                seconds,
                peak / 1e9,
                peak / info["summary"]["words"],
                parts,
            )


if __name__ == "__main__":
    main()

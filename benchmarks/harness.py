"""What the benchmarks share: arguments, corpora, clocks and tables."""

import argparse
import os
import platform
import sys
import time
from pathlib import Path

import numpy as np

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import Documents
from wordshell.corpora.indexing import build_index
from wordshell.corpora.loading import load_text
from wordshell.corpora.options import LoadOptions
from wordshell.corpora.work import Work, usable_cores

CORES = usable_cores()
WORDSHELL = str(Path(sys.executable).with_name("wordshell"))


def parser(description):
    """Also restarts the benchmark without the settings that slow us or a peer."""
    slowing = {"OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE"}
    if slowing & os.environ.keys():
        clean = {key: value for key, value in os.environ.items() if key not in slowing}
        os.execve(sys.executable, [sys.executable, *sys.argv], clean)
    print(f"{platform.machine()}, {CORES} cores, Python {platform.python_version()}\n")
    return argparse.ArgumentParser(description=description)


def timed(function, *arguments, **keywords):
    started = time.perf_counter()
    return function(*arguments, **keywords), time.perf_counter() - started


def load(path):
    text = load_text([Path(path)], LoadOptions(), Work())
    return Corpus(Path(path).name, text, build_index(Documents.stored(text), Work()))


def sample_of(corpus, documents=300):
    """A small corpus on which to compile or load the kernels before any clock starts."""
    few = corpus.documents.take(np.arange(min(documents, len(corpus))), Work())
    return Corpus("sample", few.bundle({}), build_index(few, Work()))


def write_tokens(corpus, path, cuts):
    """Our tokens for a peer: a line for each stretch between `cuts`."""
    words = np.array(list(corpus.vocabulary.words), object)
    with Path(path).open("w", encoding="utf-8") as file:
        for ids in np.split(corpus.tokens, cuts):
            if len(ids := ids[ids > 0]):
                file.write(" ".join(words[ids]) + "\n")


def row(*cells):
    shown = (f"{cell:.3g}" if isinstance(cell, float) and abs(cell) < 1000 else str(cell) for cell in cells)
    print(f"| {' | '.join(shown)} |", flush=True)


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))

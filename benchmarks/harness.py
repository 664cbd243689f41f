"""What the benchmarks share: arguments, corpora, clocks and tables."""

import argparse
import atexit
import os
import platform
import shutil
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np

from wordshell.corpora.compute.work import Work, usable_cores
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.index.build import build_index
from wordshell.models import Library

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


@cache
def library():
    """An empty store that lasts as long as the benchmark."""
    home = tempfile.mkdtemp(prefix="wordshell-benchmark-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    return Library(home)


def load(path):
    """The corpus's arrays, which a benchmark needs to give a peer the same tokens."""
    return library().load(path).opened.corpus()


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

"""From a plain text file to token arrays, beside `re.findall` with a `Counter`."""

import re
from collections import Counter
from pathlib import Path

import harness
from wordshell.corpora.arrays import Strings
from wordshell.corpora.documents import Documents
from wordshell.corpora.loading import load_text
from wordshell.corpora.options import LoadOptions
from wordshell.corpora.tokenizing import tokenize
from wordshell.corpora.work import Work


def ours(path):
    return tokenize(Documents.stored(load_text([path], LoadOptions(), Work())).texts, Work())


def plain(path):
    counts, word = Counter(), re.compile(r"\w+")
    with path.open(encoding="utf-8") as file:
        for line in file:
            counts.update(word.findall(line.lower()))
    return counts


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("text", type=Path)
    path = parser.parse_args().text
    tokenize(Strings.of(["warm up"]), Work())
    own, peer = (min(harness.timed(read, path)[1] for _ in range(2)) for read in (ours, plain))
    harness.header("re.findall + Counter, s", "wordshell, s", "Speed")
    harness.row(peer, own, f"{peer / own:.1f}×")

"""From a plain text file to token arrays, beside `re.findall` with a `Counter`."""

import re
from collections import Counter
from pathlib import Path

import harness
from wordshell.corpora.compute.arrays import Strings
from wordshell.corpora.compute.work import Work
from wordshell.corpora.documents import Documents
from wordshell.corpora.index.token_arrays import tokenize
from wordshell.corpora.ingest.inputs import Files
from wordshell.corpora.ingest.load import load_text
from wordshell.corpora.ingest.options import LoadOptions


def ours(path):
    return tokenize(Documents.stored(load_text(Files([path]), LoadOptions(), Work())).texts, Work())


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

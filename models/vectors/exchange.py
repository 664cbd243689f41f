"""Vectors to and from other tools: word2vec text and binary, fastText .vec and GloVe."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO

import numpy as np
from xopen import xopen

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.tokenizer import fold
from wordshell.models.privacy import LEAST_USES, PrivateWords, SharedUse
from wordshell.models.vectors.settings import VectorDetails, VectorMeta
from wordshell.models.vectors.space import Vectors, vectors_bundle

LONGEST_ROW = 1 << 20
_NUMBERS_AT_END = re.compile(rb"(?:[ \t]+[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)+\s*$")
Rows = Iterator[tuple[bytes, Array]]


def _numbers_in(line: bytes) -> int:
    fields = line.split()[1:]
    return next(
        (at for at, field in enumerate(fields[::-1]) if not _NUMBERS_AT_END.match(b" " + field)), len(fields)
    )


def _text_rows(lines: Iterator[bytes], dimensions: int) -> Rows:
    # A token may hold spaces, so the numbers are taken from the right.
    for line in filter(bytes.strip, lines):
        word, *numbers = line.rstrip().replace(b"\t", b" ").rsplit(b" ", dimensions)
        yield word, np.array(numbers, np.float32).reshape(dimensions)


def _binary_rows(data: bytes, file: IO[bytes], dimensions: int) -> Rows:
    at, size = 0, 4 * dimensions
    while True:
        if len(data) - at < size + LONGEST_ROW:
            data, at = data[at:] + file.read(8 * LONGEST_ROW), 0
        if (space := data.find(b" ", at)) < 0:
            return
        yield data[at:space].lstrip(b"\n"), np.frombuffer(data, "<f4", dimensions, space + 1).copy()
        at = space + 1 + size


def _rows(file: IO[bytes]) -> tuple[int | None, Rows]:
    """The number of rows that the header promises, if there is one, and the rows."""
    lines = iter(lambda: file.readline(LONGEST_ROW), b"")
    first = next(lines, b"").removeprefix(b"\xef\xbb\xbf")
    second = next(lines, b"")
    if not (header := re.fullmatch(rb"\s*(\d+)\s+(\d{1,5})\s*", first)):
        dimensions = min(_numbers_in(line) for line in (first, second) if line or line is first)
        return None, _text_rows(chain([first, second], lines), dimensions) if dimensions else iter(())
    count, dimensions = map(int, header.groups())
    if _numbers_in(second) >= dimensions:
        return count, _text_rows(chain([second], lines), dimensions)
    return count, _binary_rows(second, file, dimensions)


def import_vectors(path: Path, limit: int) -> Bundle:
    spellings, rows = [], []
    with xopen(path, "rb", threads=0) as file:
        try:
            promised, found = _rows(file)
            for word, row in islice(found, limit):
                spellings.append(word.decode(errors="replace").replace("\0", " "))
                rows.append(row)
        except (ValueError, EOFError):
            raise UserError(f"{path.name} is damaged or cut short at vector {len(rows) + 1:,}.") from None
    if not rows or not rows[0].size:
        raise UserError(f"{path.name} is not in word2vec, .vec or GloVe format.")
    if promised and len(rows) < min(promised, limit):
        raise UserError(f"{path.name} is cut short: it has {len(rows):,} of its {promised:,} vectors.")
    matrix = np.array(rows, np.float32)
    if not np.isfinite(matrix).all():
        raise UserError(f"{path.name} holds numbers that are not finite.")
    entries = [" ".join(map(fold, re.split("[ _]", spelling))) for spelling in spellings]
    meta = VectorMeta(imported=path.name, chosen=VectorDetails(dim=matrix.shape[1], entries=len(rows)))
    return vectors_bundle(entries, spellings, np.zeros(len(rows)), matrix, meta)


def export_vectors(vectors: Vectors, path: Path, format: str, private: PrivateWords | None) -> int:
    """Write the vectors, commonest first, and return how many. A phrase is written with underscores."""
    vocabulary, corpus = vectors.vocabulary, vectors.corpus
    entries = list(enumerate(vocabulary.words if corpus else vocabulary.spellings))
    # A word that shares no window with a common one has no direction, and other tools would divide by zero.
    entries = [(at, word) for at, word in entries if vectors.norms[at]]
    if private and corpus:
        shared_use = SharedUse(corpus)
        entries = [(at, word) for at, word in entries if " " not in word or shared_use.of_phrase(word)]
    if private:
        entries = [
            (at, word)
            for at, word in entries
            if not 0 < vocabulary.counts[at] < LEAST_USES and vocabulary.words[at] not in private
        ]
    dimensions = vectors.units.shape[1]
    layout = b" ".join([b"%.6g"] * dimensions)
    with xopen(path, "wb", threads=0) as file:
        if format != "glove":
            file.write(b"%d %d\n" % (len(entries), dimensions))
        for at, word in entries:
            row = vectors.units[at] * vectors.norms[at]
            numbers = row.astype("<f4").tobytes() if format == "binary" else layout % tuple(row.tolist())
            file.write(b"%s %s\n" % (word.replace(" ", "_").encode(), numbers))
    return len(entries)

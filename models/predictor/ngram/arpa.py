"""N-gram models to and from ARPA files."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np
from xopen import xopen

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.tokenizer import fold
from wordshell.corpora.vocabulary import BOUNDARY, vocabulary_arrays
from wordshell.models.predictor.ngram.model import Ngrams
from wordshell.models.predictor.ngram.tables import WORD_BITS, Table, locate, table_arrays, words_of
from wordshell.models.predictor.settings import PredictorDetails, PredictorMeta

START, END, UNKNOWN_WORD = "<s>", "</s>", "<unk>"
_MARKERS = {marker.upper(): marker for marker in (START, END, UNKNOWN_WORD)}
ROWS_AT_ONCE = 500_000
ABSENT_UNKNOWN = 1e-10


def write_arpa(model: Ngrams, path: Path) -> list[int]:
    """Write a model whose n-grams are all in tables. Returns how many there are of each order."""
    tables = [table for table in model.tables if len(table.keys)]
    if len(tables) == 1:
        tables.append(model.tables[0].ranked(np.zeros(0, int), np.zeros(0)))  # KenLM reads no unigram model.
    names = np.array(
        list(model.vocabulary.words if model.vocabulary.counts.any() else model.vocabulary.spellings), object
    )
    names[BOUNDARY] = END
    sizes = [len(table.keys) + 2 * (n == 0) for n, table in enumerate(tables)]
    with xopen(path, "wt", threads=0, newline="\n") as file:
        file.write("\\data\\\n" + "".join(f"ngram {n}={size}\n" for n, size in enumerate(sizes, 1)))
        for n, table in enumerate(tables, 1):
            file.write(f"\n\\{n}-grams:\n")
            backoffs = np.log10(np.maximum(table.backoffs, 1e-30))
            if n == 1:
                file.write(
                    f"{np.log10(model.unknown):.7g}\t{UNKNOWN_WORD}\t0\n-99\t{START}\t{backoffs[BOUNDARY]:.7g}\n"
                )
                backoffs[BOUNDARY] = 0
            layout = "%.7g\t" + " ".join(["%s"] * n) + ("\t%.7g\n" if n < len(tables) else "\n")
            for start in range(0, len(table.keys), ROWS_AT_ONCE):
                rows = np.arange(start, min(start + ROWS_AT_ONCE, len(table.keys)))
                grams = words_of(tables, n, rows)
                words = names[grams]
                words[(grams[:, 0] == BOUNDARY) & (n > 1), 0] = START
                columns = [np.minimum(np.log10(table.probabilities[rows]), 0), *words.T]
                if n < len(tables):
                    columns.append(backoffs[rows])
                file.writelines(
                    map(layout.__mod__, zip(*(column.tolist() for column in columns), strict=True))
                )
        file.write("\n\\end\\\n")
    return sizes


def _pieces(file: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Runs of whole lines, each with the heading that it lies under, such as `data` or `2-grams:`."""
    heading = b""
    while block := file.read(16 << 20) + file.readline(1 << 20):
        parts = re.split(
            rb"\n\\(data|end|\d+-grams:)\\?[ \t\r]*(?=\n|$)", b"\n" + block.removeprefix(b"\xef\xbb\xbf")
        )
        yield heading, parts[0]
        for heading, body in zip(parts[1::2], parts[2::2], strict=True):
            yield heading, body


def _read_rows(body: bytes, n: int, numbers: dict[str, int]) -> tuple[Array, Array]:
    """(rows, n) numbers of the words, and (rows, 2) log probabilities and back-offs."""
    import pandas as pd

    kinds = {0: "float64", **dict.fromkeys(range(1, n + 1), "category"), n + 1: "float64"}
    # A first row with every column, since the back-off is optional.
    table = pd.read_csv(
        io.BytesIO(b"0 " + b"<s> " * n + b"0\n" + body),
        sep=r"\s+",
        header=None,
        dtype=kinds,
        quoting=csv.QUOTE_NONE,
        keep_default_na=False,
        na_values={n + 1: [""]},
        encoding_errors="replace",
        low_memory=False,
    )[1:]
    grams = []
    for column in (table[at].cat for at in range(1, n + 1)):
        # Models for speech recognition write the three markers in capitals.
        names = (_MARKERS.get(word, word) for word in column.categories.tolist())
        numbered = [numbers.setdefault(name, len(numbers)) for name in names]
        grams.append(np.array(numbered, np.int32)[column.codes])
    return np.column_stack(grams), np.column_stack([table[0], table[n + 1].fillna(0)]).astype(np.float32)


def _read(path: Path) -> tuple[dict[str, int], list[tuple[Array, Array]]]:
    promised: dict[int, int] = {}
    numbers = {END: 0, START: 1, UNKNOWN_WORD: 2}
    rows = dict[int, list[tuple[Array, Array]]]()
    ended = False
    with xopen(path, "rb", threads=0) as file:
        for heading, body in _pieces(file):
            ended |= heading == b"end"
            if heading == b"data":
                promised |= {int(n): int(size) for n, size in re.findall(rb"ngram\s+(\d+)\s*=\s*(\d+)", body)}
            elif heading.endswith(b":") and (n := int(heading.partition(b"-")[0])) in promised:
                rows.setdefault(n, []).append(_read_rows(body, n, numbers))
    if not promised.get(1) or sorted(promised) != list(range(1, len(promised) + 1)):
        raise UserError(
            f"{path.name} is not an ARPA file: it has no \\data\\ header. A KenLM binary cannot be imported."
        )
    if not ended:
        raise UserError(f"{path.name} is cut short: it has no \\end\\ marker.")
    for n, size in promised.items():
        if (found := sum(len(grams) for grams, _ in rows.get(n, []))) != size:
            raise UserError(f"{path.name} promises {size:,} {n}-grams but has {found:,}.")
    return numbers, [
        (np.concatenate([g for g, _ in rows[n]]), np.concatenate([v for _, v in rows[n]]))
        for n in sorted(rows)
    ]


def import_arpa(path: Path) -> Bundle:
    try:
        numbers, orders = _read(path)
    except (ValueError, EOFError) as error:
        raise UserError(f"{path.name} is damaged: {str(error).strip()}.") from None
    values = np.tile(np.array([-np.inf, 0], np.float32), (len(numbers), 1))
    values[orders[0][0][:, 0]] = orders[0][1]
    values[BOUNDARY, 1] = values[1, 1]
    listed = np.append(BOUNDARY, 3 + np.argsort(-values[3:, 0], kind="stable"))
    id_of = np.full(len(numbers), -1, np.int32)
    id_of[listed] = np.arange(len(listed))
    id_of[1] = BOUNDARY
    tables = [Table.ranked(np.arange(len(listed)), 10 ** values[listed, 0])]
    tables[0].backoffs, unusable = 10 ** values[listed, 1], 0
    for numbered, logs in orders[1:]:
        grams = id_of[numbered]
        sensible = (
            (grams >= 0).all(axis=1)
            & (grams[:, 1:-1] != BOUNDARY).all(axis=1)
            & (numbered[:, 0] != 0)
            & (numbered[:, -1] != 1)
        )
        contexts = locate(tables, grams[:, :-1])
        rows = np.flatnonzero(sensible & (contexts >= 0))
        keys, first = np.unique(contexts[rows] << WORD_BITS | grams[rows, -1], return_index=True)
        tables.append(Table.ranked(keys, 10 ** logs[rows[first], 0]))
        tables[-1].backoffs = 10 ** logs[rows[first], 1]
        unusable = unusable + len(grams) - len(keys)
    names = list(numbers)
    spellings = ["", *(names[number] for number in listed[1:].tolist())]
    chosen = PredictorDetails(order=len(tables), ngrams=sum(len(table.keys) for table in tables))
    if unusable:
        chosen["unusable"] = unusable
    meta = PredictorMeta(
        imported=path.name, chosen=chosen, unknown=float(10 ** values[2, 0]) or ABSENT_UNKNOWN
    )
    return Bundle(
        table_arrays(tables)
        | vocabulary_arrays(list(map(fold, spellings)), spellings, np.zeros(len(listed))),
        meta,
    )

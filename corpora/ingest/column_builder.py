"""A column gathered batch by batch, which stays small even if every document has a value of its own."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, count

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings
from wordshell.corpora.documents import MISSING, Column
from wordshell.corpora.ingest.cleaning import clean_names


class ColumnBuilder:
    """Each batch's values are packed at once, and hashes tell at the end which ones batches share."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []  # each batch's distinct values, ended by NUL
        self._hashes: list[Array] = []  # of those values
        self._runs: list[tuple[int, Array]] = []  # a first document, and each one's place among all hashes
        self._values = 0

    def add(self, start: int, cells: Sequence[object]) -> None:
        """The values of the documents from `start` on. None and blanks are missing."""
        numbers: dict[object, int] = defaultdict(count(self._values).__next__)
        self._runs.append((start, np.fromiter(map(numbers.__getitem__, cells), np.int32, len(cells))))
        values = clean_names(["" if cell is None else str(cell) for cell in numbers])
        self._packed.append("\0".join([*values, ""]).encode(errors="replace"))
        self._hashes.append(np.fromiter(map(hash, values), np.int64, len(values)))
        self._values += len(values)

    def column(self, documents: int) -> Column:
        hashes = np.concatenate(self._hashes)
        _, firsts, distinct = np.unique(hashes, return_index=True, return_inverse=True)
        is_first = np.zeros(len(hashes), bool)
        is_first[firsts] = True
        is_first &= hashes != hash("")
        code_of = np.where(is_first, np.cumsum(is_first) - 1, MISSING)[firsts][distinct]
        codes = np.full(documents, MISSING, np.int32)
        for start, places in self._runs:
            codes[start : start + len(places)] = code_of[places]
        by_batch = np.split(is_first, np.cumsum([len(batch) for batch in self._hashes])[:-1])
        kept = (
            packed if keep.all() else b"\0".join([*compress(packed.split(b"\0"), keep.tolist()), b""])
            for packed, keep in zip(self._packed, by_batch, strict=True)
        )
        return Column(codes, Strings.from_bytes(b"".join(kept)))

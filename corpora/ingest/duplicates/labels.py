"""The columns that can tell two equal texts apart, such as `author` or `network`."""

import re

import numpy as np

from wordshell.corpora.documents import MISSING, Column, Documents

FEW_VALUES = 20
USES_OF_A_NAME = 4  # on average, in a column of more than a few. Ids, titles and biographies are rarer.
_NO_NAME = re.compile(r"[\d/]|.{40}")  # Counts, dates, links and prose change between exports.
# They say how a post was found or how it stood that day, not which post it is.
_ABOUT_THE_EXPORT = re.compile(r"(?i)^(?:file|sheet|list)$|query|search|keyword|^term$")
_YES_OR_NO = {"true", "false", "yes", "no"}


def _holds_names(name: str, column: Column) -> bool:
    values = column.names.between(0, 100)
    is_varied = len(column.names) > max(FEW_VALUES, len(column.codes) / USES_OF_A_NAME)
    is_flag = _YES_OR_NO.issuperset(map(str.lower, values))
    return not (is_varied or is_flag or _ABOUT_THE_EXPORT.search(name) or any(map(_NO_NAME.search, values)))


class Labels:
    """A missing value differs from nothing."""

    def __init__(self, documents: Documents) -> None:
        self._columns = [
            np.ascontiguousarray(column.codes)
            for name, column in documents.columns.items()
            if name == "author" or _holds_names(name, column)
        ]
        self._views = [codes.data for codes in self._columns]  # quicker than arrays for one row

    def differ(self, row: int, other: int) -> bool:
        for codes in self._views:
            if codes[row] != codes[other] and MISSING not in (codes[row], codes[other]):
                return True
        return False

    def most_differences(self, rows: list[int], others: list[int]) -> int:
        """In how many of these pairs of rows one column differs, for the column that differs most."""
        sides = ((codes[rows], codes[others]) for codes in self._columns)
        return max((int(np.sum((a != b) & (a != MISSING) & (b != MISSING))) for a, b in sides), default=0)

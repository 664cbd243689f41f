"""What documents can be selected and grouped by: their own columns, and those that are worked out."""

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import MISSING, Column

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
CLOCK_KEYS = ("hour", "weekday")


def _of_dated(corpus: Corpus, values: Array, names: list[str]) -> Column:
    codes = np.full(len(corpus), MISSING, np.int32)
    codes[: corpus.dated] = values
    return Column(codes, Strings.of(names))


def column_names(corpus: Corpus) -> list[str]:
    return list(dict.fromkeys([*corpus.columns, *(CLOCK_KEYS if corpus.dated else ()), *corpus.computed]))


def column_named(corpus: Corpus, name: str) -> Column | None:
    """The corpus's own column wins over one that is worked out."""
    if name in corpus.columns:
        return corpus.columns[name]
    if name == "hour":
        corpus.require_clock_times()
        return _of_dated(
            corpus, corpus.times[: corpus.dated].astype(np.int64) // 3600 % 24, list(map(str, range(24)))
        )
    if name == "weekday":
        corpus.require_dates()
        weekdays = (corpus.days.astype(np.int64) + 3) % 7  # day 0 was a Thursday
        return _of_dated(corpus, weekdays, [day[:3] for day in WEEKDAYS])
    return corpus.computed[name](corpus) if name in corpus.computed else None

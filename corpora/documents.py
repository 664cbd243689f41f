"""Documents as they are kept: their text, their times and their short columns."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypedDict, cast

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, offsets_of
from wordshell.corpora.compute.work import Work
from wordshell.corpora.ingest.report import StoredReport
from wordshell.corpora.store.bundles import Bundle

MISSING = -1
TIME = "datetime64[s]"


class TextMeta(TypedDict, total=False):
    """What is kept about the text. The keys are those of format 1."""

    columns: list[str]
    inputs: str | None  # a fingerprint of the files and the options that they were read with
    paths: str | None  # a digest of the files' paths
    readers: int  # READERS_VERSION
    report: StoredReport
    added: bool  # `add` has changed it since
    sample: str  # the name of the built-in corpus that it is
    # What `add` must do as the first load did.
    timezone: str
    unique: bool
    drop_profane: bool
    keep_retweets: bool
    languages: list[str]  # that --lang named
    habits: dict[str, str]  # LoadOptions.remembered
    # Of a copy.
    copy_of: str
    selection: str
    other_names: list[str]  # words of the names of authors who were left out


def text_meta(text: Bundle) -> TextMeta:
    return cast(TextMeta, text.meta)


@dataclass
class Column:
    codes: Array  # an index into `names` for each document, or MISSING
    names: Strings

    @cached_property
    def values(self) -> list[str]:
        return list(self.names)

    def __getitem__(self, document: int) -> str | None:
        code = self.codes[document]
        return None if code == MISSING else self.names[code]

    def totals(self, weights: Array) -> Array:
        """The sum of `weights` over the documents that have each value."""
        return np.bincount(self.codes + 1, weights, len(self.names) + 1)[1:]

    def commonest(self, mask: Array) -> dict[str, int]:
        """How many of the masked documents have each value, the commonest first."""
        totals = self.totals(mask)
        codes = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
        return {self.values[code]: int(totals[code]) for code in codes.tolist()}

    def take(self, documents: Array) -> "Column":
        codes = self.codes[documents]
        used = np.flatnonzero(np.bincount(codes + 1, minlength=1)[1:])
        renumbered = np.full(len(self.names) + 1, MISSING, np.int32)
        renumbered[used] = np.arange(len(used))
        return Column(renumbered[codes], Strings.of(self.values[code] for code in used.tolist()))


def spool(chunks: Iterable[bytes | memoryview], work: Work) -> Array:
    """The chunks end to end, in a nameless file, so that text need not fit in memory."""
    with tempfile.TemporaryFile(dir=work.scratch) as file:
        file.writelines(chunks)
        file.flush()
        return np.asarray(np.memmap(file, np.uint8, "c")) if file.tell() else np.empty(0, np.uint8)


@dataclass
class Documents:
    texts: Strings
    times: Array  # the writer's local time, or NaT
    columns: dict[str, Column]

    def __len__(self) -> int:
        return len(self.times)

    @classmethod
    def stored(cls, bundle: Bundle) -> Self:
        arrays = bundle.arrays
        columns = {
            name: Column(arrays[f"column{number}"], Strings.stored(arrays, f"values{number}"))
            for number, name in enumerate(text_meta(bundle)["columns"])
        }
        return cls(Strings.stored(arrays, "text"), arrays["times"], columns)

    def bundle(self, meta: TextMeta) -> Bundle:
        arrays = {**self.texts.arrays("text"), "times": self.times}
        for number, column in enumerate(self.columns.values()):
            arrays |= {f"column{number}": column.codes, **column.names.arrays(f"values{number}")}
        return Bundle(arrays, {**meta, "columns": list(self.columns)})

    def take(self, chosen: Array, work: Work) -> "Documents":
        if np.array_equal(chosen, np.arange(len(self))):
            return self
        starts, stops = self.texts.offsets[chosen], self.texts.offsets[chosen + 1]
        # Neighbours are copied as one stretch.
        breaks = np.flatnonzero(starts[1:] != stops[:-1])
        stretches = zip(np.r_[starts[:1], starts[breaks + 1]], np.r_[stops[breaks], stops[-1:]], strict=True)
        blob = spool((self.texts.blob.data[start:stop] for start, stop in stretches), work)
        columns = {name: column.take(chosen) for name, column in self.columns.items()}
        return Documents(Strings(blob, offsets_of(stops - starts)), self.times[chosen], columns)

    def time_order(self) -> Array:
        """Oldest first and undated last, so that every period is one stretch of documents."""
        return np.argsort(self.times, kind="stable")

    def in_time_order(self, work: Work) -> "Documents":
        return self.take(self.time_order(), work)

    def followed_by(self, other: "Documents", work: Work) -> "Documents":
        blob = spool((self.texts.blob.data, other.texts.blob.data), work)
        offsets = np.concatenate([self.texts.offsets, other.texts.offsets[1:] + self.texts.offsets[-1]])
        columns = join_columns([(len(self), self.columns), (len(other), other.columns)])
        return Documents(Strings(blob, offsets), np.concatenate([self.times, other.times]), columns)

    def text_hashes(self, hash_of: Callable[[str], int] = hash) -> Array:
        return np.fromiter(map(hash_of, self.each_text()), np.int64, len(self))

    def each_text(self) -> Iterator[str]:
        for start in range(0, len(self), 4096):
            yield from self.texts.between(start, start + 4096)


def join_columns(parts: Sequence[tuple[int, dict[str, Column]]]) -> dict[str, Column]:
    """The columns of several runs of documents, each given with its length, end to end."""
    joined = {}
    for name in dict.fromkeys(name for _, columns in parts for name in columns):
        numbers: dict[str, int] = {}
        codes = []
        for length, columns in parts:
            if name in columns:
                renumbered = [numbers.setdefault(value, len(numbers)) for value in columns[name].values]
                codes.append(np.array([*renumbered, MISSING], np.int32)[columns[name].codes])
            else:
                codes.append(np.full(length, MISSING, np.int32))
        joined[name] = Column(np.concatenate(codes), Strings.of(numbers))
    return joined

"""Array idioms shared by every layer."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any, Self

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]


class Strings:
    """Many strings as one UTF-8 blob, each ended by NUL, so that they open without being parsed."""

    def __init__(self, blob: Array, offsets: Array) -> None:
        self.blob, self.offsets = blob, offsets
        # Indexing a memoryview is several times as fast as indexing an array.
        self._bytes, self._offsets = blob.data, offsets.data

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        return cls.from_bytes("\0".join([*strings, ""]).encode(errors="replace"))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        blob = np.frombuffer(data, np.uint8)
        return cls(blob, np.concatenate([[0], np.flatnonzero(blob == 0) + 1]))

    @classmethod
    def stored(cls, arrays: Mapping[str, Array], name: str) -> Self:
        return cls(arrays[name], arrays[f"{name}_offsets"])

    def arrays(self, name: str) -> dict[str, Array]:
        return {name: self.blob, f"{name}_offsets": self.offsets}

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._bytes[self._offsets[index] : self._offsets[index + 1] - 1], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return iter(self.between(0, len(self)))

    def between(self, start: int, stop: int) -> list[str]:
        stop = min(stop, len(self))
        return str(self._bytes[self._offsets[start] : self._offsets[stop]], "utf-8").split("\0")[:-1]


def offsets_of(lengths: Array) -> Array:
    """Where each of consecutive runs starts, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: Array, stops: Array) -> Array:
    """All of `range(start, stop)` for each pair, end to end."""
    lengths = stops - starts
    offsets = offsets_of(lengths)
    indices: Array = np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])
    return indices


def split_evenly(offsets: Array, size: float) -> list[tuple[int, int]]:
    """Group consecutive runs into shards of about `size` elements. The data alone decides the cuts."""
    shards = max(1, int(np.ceil(offsets[-1] / max(size, 1))))
    cuts = np.searchsorted(offsets, np.linspace(0, offsets[-1], shards + 1)[1:-1])
    return list(pairwise(sorted({0, *cuts.tolist(), len(offsets) - 1})))


def best(scores: Array, count: int) -> Array:
    """Indices of the highest scores, best first. Scores of minus infinity are left out."""
    if count < len(scores):
        least = np.partition(scores, -count)[-count]
        chosen = np.flatnonzero((scores >= least) & (scores > -np.inf))
    else:
        chosen = np.flatnonzero(scores > -np.inf)
    top: Array = chosen[np.argsort(-scores[chosen], kind="stable")[:count]]
    return top


def find_sorted(haystack: Array, needles: Array) -> Array:
    """Each needle's index in a sorted array, or -1."""
    if not len(haystack):
        return np.full(len(needles), -1)
    at = np.minimum(haystack.searchsorted(needles), len(haystack) - 1)
    return np.where(haystack[at] == needles, at, -1)


def aligned_zeros(*shape: int) -> Array:
    """float32 zeros that start on a cache line, so that no vector load straddles two."""
    size = int(np.prod(shape))
    raw = np.zeros(size + 16, np.float32)
    start = -raw.ctypes.data % 64 // 4
    return raw[start : start + size].reshape(shape)

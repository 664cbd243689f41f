"""Numbering the space-delimited pieces of a text."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array, offsets_of
from wordshell.corpora.index.token_kernels import BATCH, PADDING, copy_stretches, intern_pieces

SPACE = ord(" ")
_PADDING = np.full(PADDING, SPACE, np.uint8)


class Pieces(NamedTuple):
    sequence: Array
    counts: Array  # of each distinct piece
    distinct: Array  # their bytes, with a space after each


def split_shard(text: Array, bytes_per_distinct: int = 6) -> Pieces:
    """A pure function of a shard. `bytes_per_distinct` sizes the first hash table."""
    text = np.concatenate([text, _PADDING])
    sequence = np.empty(len(text), np.int32)
    distinct = np.empty(len(text), np.uint8)
    batch = np.empty(5 * (BATCH + 1), np.int64)
    slots = 1 << max(10, (len(text) // bytes_per_distinct).bit_length())
    while True:
        table = np.zeros(2 * slots, np.int64)
        starts = np.zeros(slots, np.int64)
        count, known = intern_pieces(text, table, batch, sequence, distinct, starts)
        if count >= 0:
            sequence = sequence[:count].copy()
            return Pieces(sequence, np.bincount(sequence, minlength=known), distinct[: starts[known]].copy())
        slots *= 4


def joined(text: Array, starts: Array, stops: Array, ending: int = SPACE) -> Array:
    """Stretches of `text`, with the byte `ending` after each."""
    offsets = offsets_of(stops - starts + 1)
    out = np.full(offsets[-1], ending, np.uint8)
    copy_stretches(text, np.ascontiguousarray(starts), offsets, out)
    return out


def bounds_of(pieces: Array) -> tuple[Array, Array]:
    """Where each piece starts and stops."""
    stops = np.flatnonzero(pieces == SPACE)
    return np.append(0, stops + 1)[:-1], stops


def chosen(pieces: Array, numbers: Array) -> Array:
    starts, stops = bounds_of(pieces)
    return joined(pieces, starts[numbers], stops[numbers])


def having(pieces: Array, is_wanted: Array) -> tuple[Array, list[str]]:
    """The numbers and the text of the pieces that have a byte in this mask."""
    starts, stops = bounds_of(pieces)
    numbers = np.flatnonzero(np.bincount(stops.searchsorted(np.flatnonzero(is_wanted))))
    return numbers, joined(pieces, starts[numbers], stops[numbers]).tobytes().decode().split(" ")[:-1]


def replaced(pieces: Array, numbers: Array, texts: Iterable[str]) -> Array:
    """The pieces with these texts in place of those of these numbers."""
    both = np.concatenate([pieces, np.frombuffer(" ".join([*texts, ""]).encode(), np.uint8)])
    order = np.arange(np.count_nonzero(pieces == SPACE))
    order[numbers] = len(order) + np.arange(len(numbers))
    return chosen(both, order)

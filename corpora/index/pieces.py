"""Numbering the space-delimited pieces of a text."""

from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array, offsets_of
from wordshell.corpora.index.token_kernels import BATCH, copy_stretches, intern_pieces

SPACE = ord(" ")
_PADDING = np.full(8, SPACE, np.uint8)


class Pieces(NamedTuple):
    sequence: Array
    counts: Array  # of each distinct piece
    distinct: Array  # their bytes, with a space after each


def split_shard(text: Array, bytes_per_distinct: int = 6) -> Pieces:
    """A pure function of a shard. `bytes_per_distinct` sizes the first hash table."""
    text = np.concatenate([text, _PADDING])
    sequence = np.empty(len(text), np.int32)
    distinct = np.empty(len(text), np.uint8)
    batch = np.empty((BATCH + 1, 4), np.int64)
    slots = 1 << max(10, (len(text) // bytes_per_distinct).bit_length())
    while True:
        table = np.zeros((slots, 2), np.int64)
        starts = np.zeros(slots, np.int64)
        count, known = intern_pieces(text, table, batch, sequence, distinct, starts)
        if count >= 0:
            sequence = sequence[:count].copy()
            return Pieces(sequence, np.bincount(sequence, minlength=known), distinct[: starts[known]].copy())
        slots *= 4


def joined(text: Array, starts: Array, stops: Array) -> Array:
    """Stretches of `text`, with a space after each."""
    offsets = offsets_of(stops - starts + 1)
    out = np.full(offsets[-1], SPACE, np.uint8)
    copy_stretches(text, np.ascontiguousarray(starts), offsets, out)
    return out


def strings_of(pieces: Array) -> list[str]:
    return pieces.tobytes().decode().split(" ")[:-1]

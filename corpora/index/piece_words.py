"""The words in each distinct space-delimited piece of a corpus, found with few calls to the tokenizer.

Where an ASCII piece's words begin and end depends only on its shape: `Hello,` and `you,` are both `aa,`.
So the tokenizer sees each shape once.
"""

from itertools import chain
from string import ascii_letters, digits
from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array, offsets_of, ranges
from wordshell.corpora.index.pieces import SPACE, joined, split_shard
from wordshell.corpora.index.token_kernels import RESERVED, shorten_runs, write_shapes
from wordshell.corpora.text.tokenizer import (
    APOSTROPHE_ENDS,
    KEYWORD_ENDS,
    KEYWORDS,
    LONGEST_PLAIN_PIECE,
    spans,
)

_SHAPES = np.arange(256, dtype=np.uint8)
_SHAPES[list(ascii_letters.encode())] = ord("a")
_SHAPES[list(digits.encode())] = ord("0")
_ENDS_KEYWORD, _ENDS_APOSTROPHE = (
    np.isin(range(256), list(ends)) for ends in (KEYWORD_ENDS, APOSTROPHE_ENDS)
)
_KEYWORDS = np.array([int.from_bytes(word.encode(), "big") for word in KEYWORDS])


class Parts(NamedTuple):
    spans: Array  # (pieces, 2): where each piece's parts start and stop
    spelling_of_part: Array  # 0 for a sentence's end
    spellings: Array  # the distinct ones from number RESERVED on, as bytes with a space after each


def _shapes_of(distinct: Array) -> tuple[Array, Array]:
    """The shapes, and the place in `distinct` of each of their bytes."""
    shapes = np.empty_like(distinct)
    write_shapes(distinct, _SHAPES, _ENDS_KEYWORD, _ENDS_APOSTROPHE, _KEYWORDS, shapes)
    origins = np.empty(len(shapes), np.int64)
    size = shorten_runs(shapes, LONGEST_PLAIN_PIECE, origins)
    return shapes[:size], origins[:size]


def _matches(text: Array) -> Array:
    """(matches, 2) byte offsets in pieces that each end with a space. A sentence's end has no width."""
    found = np.fromiter(chain.from_iterable(spans(text.tobytes().decode())), int)
    return np.flatnonzero(text & 0xC0 != 0x80).take(found.reshape(-1, 2))


def words_of_pieces(distinct: Array) -> Parts:
    """`distinct` is the pieces from number RESERVED on, as bytes with a space after each."""
    written, origins = _shapes_of(distinct)
    shapes = split_shard(written)
    shape_starts, piece_starts = (
        np.append(0, np.flatnonzero(text == SPACE) + 1) for text in (shapes.distinct, written)
    )
    matches = _matches(shapes.distinct)
    first_match = matches[:, 0].searchsorted(shape_starts)
    shape = shapes.sequence - RESERVED
    sizes = np.diff(first_match)[shape]
    places = matches.take(ranges(first_match[shape], first_match[shape + 1]), axis=0)
    places += np.repeat(piece_starts[:-1] - shape_starts[shape], sizes)[:, None]
    places = origins.take(places)
    is_word = places[:, 1] > places[:, 0]
    spelled = split_shard(joined(distinct, places[:, 0][is_word], places[:, 1][is_word]))
    # Part 0 is the sentence's end that both reserved pieces stand for.
    spelling_of_part = np.zeros(len(places) + 1, int)
    stops = offsets_of(sizes) + 1
    spelling_of_part[1:][is_word] = spelled.sequence
    extents = np.concatenate([np.tile([0, 1], (RESERVED, 1)), np.column_stack([stops[:-1], stops[1:]])])
    return Parts(extents.astype(np.int32), spelling_of_part, spelled.distinct)

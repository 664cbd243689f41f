"""Compiled loops that turn bytes into token ids."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import load_integer, prefetch

# Pieces 0 and 1 stand for a line break and for the NUL that ends a document.
LINE_BREAK, DOCUMENT_END, RESERVED = 0, 1, 2
CAPITAL, PAUSE = 1, 2  # a word starts with a capital; punctuation follows it
BATCH = 64
PADDING = 24
_MIX = np.uint64(0x9E3779B97F4A7C15)
_ONE = np.uint64(1)
_HIGH_BITS = np.uint64(0x8080808080808080)
_SPACES = np.uint64(0x2121212121212121)
_LOW_BITS = np.uint64(0x0101010101010101)
_TABLED_BYTES = 11  # of a piece; the rest of a longer one is compared with its first use
MARK_BITS = 2


@kernel
def _before_blank(chunk: np.uint64) -> np.uint64:
    """A mask of the bytes before the first that is white space."""
    blanks = (chunk - _SPACES) & ~chunk & _HIGH_BITS
    return ((blanks & (~blanks + _ONE)) >> np.uint64(7)) - _ONE


@kernel
def _bytes_in(mask: np.uint64) -> np.int64:
    return np.int64((mask & _LOW_BITS) * _LOW_BITS >> np.uint64(56))


@kernel
def intern_pieces(
    text: Array, table: Array, batch: Array, pieces: Array, distinct: Array, distinct_starts: Array
) -> tuple[int, int]:
    """Split `text` at white space and number the pieces in order of first use.

    `text` ends with PADDING spaces. `table` is a zeroed hash table of 2^k slots, each of two integers: a
    piece's first eight bytes, then its next three << 40 | its length (up to 255) << 32 | its number.
    Each distinct piece goes to `distinct`, followed by a space. Returns the numbers of pieces and of
    distinct pieces, or -1 when the table is too small. Unsigned indices spare numba a test for negative ones.
    """
    wrap = len(table) - 2
    at, count, known, end = 0, 0, RESERVED, len(text) - PADDING
    while at < end:
        # Hash a batch first, so that its slots are fetched from memory together.
        size = 0
        while at < end and size < 5 * BATCH:
            # Sixteen bytes are taken without a branch, which the lengths of words would defeat.
            head, tail = load_integer(text, at), load_integer(text, at + 8)
            head_mask = _before_blank(head)
            mask = _before_blank(tail) * (head_mask >> np.uint64(63))
            head, tail = head & head_mask, tail & mask
            length = _bytes_in(head_mask) + _bytes_in(mask)
            digest = head * _MIX
            digest = (digest ^ (digest >> np.uint64(29)) ^ tail) * _MIX
            while mask >> np.uint64(63):
                chunk = load_integer(text, at + length)
                mask = _before_blank(chunk)
                digest = (digest ^ (digest >> np.uint64(29)) ^ chunk & mask) * _MIX
                length += _bytes_in(mask)
            if length:
                slot = np.int64(digest >> np.uint64(32)) & wrap
                prefetch(table, slot)
                batch[np.uint64(size)] = np.int64(head)
                batch[np.uint64(size + 1)] = np.int64(tail) << 40 >> 32 | min(length, 255)
                batch[np.uint64(size + 2)] = slot
                batch[np.uint64(size + 3)] = length
                batch[np.uint64(size + 4)] = at
                size += 5
            blank = text[np.uint64(at + length)]
            if blank == 10 or blank == 0:
                batch[size + 2], batch[size + 3] = LINE_BREAK if blank else DOCUMENT_END, 0
                size += 5
            at += length + 1
        if 3 * (known + BATCH) > len(table):
            return -1, -1
        for item in range(0, size, 5):
            first, rest = batch[np.uint64(item)], batch[np.uint64(item + 1)]
            slot, length = batch[np.uint64(item + 2)], batch[np.uint64(item + 3)]
            number = slot
            while length:
                entry = table[np.uint64(slot + 1)]
                if table[np.uint64(slot)] == first and entry >> 32 == rest:
                    number = entry & 0xFFFFFFFF
                    if length <= _TABLED_BYTES:
                        break
                    start, out, same = batch[item + 4], distinct_starts[number], _TABLED_BYTES
                    while same < length and distinct[out + same] == text[start + same]:
                        same += 1
                    if same == length and distinct[out + same] == 32:
                        break
                elif entry == 0:
                    number, known = known, known + 1
                    table[slot], table[slot + 1] = first, rest << 32 | number
                    start, out = batch[item + 4], distinct_starts[number]
                    for offset in range(length):
                        distinct[np.uint64(out + offset)] = text[np.uint64(start + offset)]
                    distinct[out + length] = 32
                    distinct_starts[known] = out + length + 1
                    break
                slot = (slot + 2) & wrap
            pieces[np.uint64(count)] = number
            count += 1
    return count, known


@kernel
def write_shapes(
    text: Array, shape_of: Array, ends_keyword: Array, ends_apostrophe: Array, keywords: Array, shapes: Array
) -> None:
    """Each byte's shape, or the byte itself where the tokenizer may tell it from others of that shape.

    `keywords` are of up to seven small letters, each as a big-endian integer.
    """
    letters, run = 0, 0
    for at in range(len(text)):
        byte = text[at]
        shapes[at] = byte if at and ends_apostrophe[text[at - 1]] else shape_of[byte]
        if shape_of[byte] == 97:
            letters, run = letters + 1, run << 8 | byte | 32
            continue
        if ends_keyword[byte] and 0 < letters < 8:
            # Case folding lets a letter beyond ASCII, such as the long s, begin a keyword.
            is_literal = letters == 1 or (at > letters and text[at - letters - 1] > 127)
            for keyword in keywords:
                is_literal |= keyword == run
            if is_literal:
                for back in range(at - letters, at):
                    shapes[back] = text[back]
        letters, run = 0, 0


@kernel
def shorten_runs(shapes: Array, longest: int, origins: Array) -> int:
    """Cut each run of `a` or `0` to two, in place and in pieces of up to `longest` bytes.

    Returns how many bytes are left. `origins` gets the place that each one had.
    """
    start, size = 0, 0
    while start < len(shapes):
        stop = start
        while shapes[stop] != 32:
            stop += 1
        last, before_last = 32, 32
        for at in range(start, stop + 1):
            byte = shapes[at]
            is_third = (byte == last) & (byte == before_last) & ((byte == 97) | (byte == 48))
            shapes[size], origins[size] = byte, at
            size += (not is_third) | (stop - start > longest)
            last, before_last = byte, last
        start = stop + 1
    return size


@kernel
def expand_pieces(
    pieces: Array, spans: Array, parts: Array, tokens: Array, marks: Array, ends: Array, votes: Array
) -> int:
    """Write the tokens of each piece, one boundary after each sentence, and return how many.

    A piece's tokens are the stretch `spans[2 * piece : 2 * piece + 2]` of `parts`, which holds a word id or 0
    above the CAPITAL and PAUSE bits. `votes` counts each part where its case is a choice: not first in a
    sentence, nor in a Title Case one.
    """
    count, documents, length, capitalised = 0, 0, 0, 0
    for at in range(len(pieces)):
        if at + 24 < len(pieces):
            prefetch(spans, 2 * pieces[np.uint64(at + 24)])
            coming = spans[np.uint64(2 * pieces[np.uint64(at + 12)])]
            prefetch(parts, coming)
            prefetch(votes, coming)
        piece = pieces[np.uint64(at)]
        for part in range(spans[np.uint64(2 * piece)], spans[np.uint64(2 * piece + 1)]):
            word = parts[np.uint64(part)]
            if word >> MARK_BITS:
                tokens[np.uint64(count + length)] = part  # until the sentence's end
                length, capitalised = length + 1, capitalised + (word & CAPITAL)
            elif length:
                for token in range(count, count + length):
                    written = np.uint64(tokens[np.uint64(token)])
                    word = parts[written]
                    votes[written] += (token > count) & (2 * capitalised <= length)
                    tokens[np.uint64(token)] = word >> MARK_BITS
                    marks[np.uint64(token)] = word & (CAPITAL | PAUSE)
                tokens[count + length], marks[count + length] = 0, 0
                count, length, capitalised = count + length + 1, 0, 0
        if piece == DOCUMENT_END:
            ends[documents] = count
            documents += 1
    return count


@kernel
def copy_stretches(text: Array, starts: Array, offsets: Array, out: Array) -> None:
    """Fill each run of `out`, but for its last byte, from `text`."""
    for run in range(len(starts)):
        # Loops over slices are vectorised, since their indices cannot be negative.
        source, target = text[starts[run] :], out[offsets[run] : offsets[run + 1] - 1]
        for at in range(len(target)):
            target[at] = source[at]

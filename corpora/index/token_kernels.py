"""Compiled loops that turn bytes into token ids."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import load_integer, prefetch

# Pieces 0 and 1 stand for a line break and for the NUL that ends a document.
LINE_BREAK, DOCUMENT_END, RESERVED = 0, 1, 2
CAPITAL, PAUSE = 1, 2  # a word starts with a capital; punctuation follows it
BATCH = 64
_MIX = np.uint64(0x9E3779B97F4A7C15)
_ONE = np.uint64(1)
_HIGH_BITS = np.uint64(0x8080808080808080)
_SPACES = np.uint64(0x2121212121212121)
_BYTE_INDEX = np.uint64(0x0001020304050607)


@kernel
def intern_pieces(
    text: Array, table: Array, batch: Array, pieces: Array, distinct: Array, distinct_starts: Array
) -> tuple[int, int]:
    """Split `text` at white space and number the pieces in order of first use.

    `text` ends with eight spaces. `table` is a zeroed (2^k, 2) hash table of a piece's first eight bytes
    and its length << 32 | number. Each distinct piece goes to `distinct`, followed by a space.
    Returns the numbers of pieces and of distinct pieces, or -1 when the table is too small.
    """
    slots = len(table)
    at, count, known, end = 0, 0, RESERVED, len(text) - 8
    while at < end:
        # Hash a batch first, so that its slots are fetched from memory together.
        size = 0
        while at < end and size < BATCH:
            start, head, digest = at, np.uint64(0), np.uint64(0)
            while True:
                chunk = load_integer(text, at)
                blanks = (chunk - _SPACES) & ~chunk & _HIGH_BITS
                lowest = (blanks & (~blanks + _ONE)) >> np.uint64(7)
                chunk &= lowest - _ONE
                head = chunk if at == start else head
                digest = (digest ^ (digest >> np.uint64(29)) ^ chunk) * _MIX
                if blanks:
                    at += int(np.int64((lowest * _BYTE_INDEX) >> np.uint64(56)))
                    break
                at += 8
            if at > start:
                slot = np.int64(digest >> np.uint64(33)) & (slots - 1)
                prefetch(table, 2 * slot)
                batch[size, 0] = np.int64(head)
                batch[size, 1] = at - start
                batch[size, 2], batch[size, 3] = slot, start
                size += 1
            if text[at] == 10 or text[at] == 0:
                batch[size, 1] = 0
                batch[size, 2] = LINE_BREAK if text[at] else DOCUMENT_END
                size += 1
            at += 1
        if 2 * (known + size) > slots:
            return -1, -1
        for item in range(size):
            first = batch[item, 0]
            length = batch[item, 1]
            slot = batch[item, 2]
            start = batch[item, 3]
            number = slot
            while length:
                entry = table[slot, 1]
                if entry == 0:
                    number, known = known, known + 1
                    table[slot, 0], table[slot, 1] = first, length << 32 | number
                    out = distinct_starts[number]
                    for offset in range(length):
                        distinct[out + offset] = text[start + offset]
                    distinct[out + length] = 32
                    distinct_starts[known] = out + length + 1
                    break
                if table[slot, 0] == first and entry >> 32 == length:
                    number, same = entry & 0xFFFFFFFF, 8
                    while same < length and distinct[distinct_starts[number] + same] == text[start + same]:
                        same += 1
                    if same >= length:
                        break
                slot = (slot + 1) & (slots - 1)
            pieces[count] = number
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
        if shape_of[byte] | 32 == 97:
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
def expand_pieces(
    pieces: Array, spans: Array, parts: Array, tokens: Array, marks: Array, ends: Array, votes: Array
) -> int:
    """Write the tokens of each piece, one boundary after each sentence, and return how many.

    A piece's tokens are rows `spans[piece]` of `parts`: (word id or 0, CAPITAL and PAUSE bits).
    `votes` counts each part where its case is a choice: not first in a sentence, nor in a Title Case one.
    """
    count, documents, length, capitalised = 0, 0, 0, 0
    for at in range(len(pieces)):
        if at + 16 < len(pieces):
            prefetch(spans, 2 * pieces[at + 16])
            prefetch(parts, 2 * spans[pieces[at + 8], 0])
        piece = pieces[at]
        for part in range(spans[piece, 0], spans[piece, 1]):
            if parts[part, 0]:
                tokens[count + length] = part  # until the sentence's end
                length, capitalised = length + 1, capitalised + (parts[part, 1] & CAPITAL)
            elif length:
                for token in range(count, count + length):
                    written = tokens[token]
                    votes[written] += token > count and 2 * capitalised <= length
                    tokens[token], marks[token] = parts[written, 0], parts[written, 1]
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

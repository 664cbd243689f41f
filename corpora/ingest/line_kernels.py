"""A compiled loop that finds the lines of UTF-8 text, and which of them can be kept byte for byte."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import load_integer

_ONES = np.uint64(0x0101010101010101)
_SPACES = np.uint64(0x2020202020202020)
_HIGH_BITS = np.uint64(0x8080808080808080)


@kernel
def find_lines(text: Array, is_space: Array, lines: Array) -> int:
    """List the lines that are not blank, without spaces and tabs at their ends, and return how many.

    `text` ends with a line feed. A row of `lines` is a start, a stop, and whether the line has a control
    character, bytes that are not UTF-8, or at either end a code point for which `is_space` is set.
    """
    at, count = 0, 0
    while at < len(text):
        if text[at] == 32 or text[at] == 9 or text[at] == 10 or text[at] == 13:
            at += 1
            continue
        start, after_space, is_irregular = at, -1, False
        while True:
            while at + 8 < len(text):  # Pass over printable ASCII eight bytes at a time.
                chunk = load_integer(text, at)
                if (chunk | (chunk - _SPACES) | (chunk + _ONES)) & _HIGH_BITS:
                    break
                at += 8
            while 32 <= text[at] < 127:
                at += 1
            lead = int(np.int64(text[at]))
            if lead == 10 or lead == 13:
                break
            if not 0xC2 <= lead <= 0xF4:
                is_irregular |= lead != 9
                at += 1
                continue
            size = 2 + (lead >= 0xE0) + (lead >= 0xF0)
            point, taken = lead & 0x7F >> size, 1
            while taken < size and text[at + taken] & 0xC0 == 0x80:
                point, taken = point << 6 | text[at + taken] & 0x3F, taken + 1
            is_overlong = size > 2 and point < 1 << 5 * size - 4
            if taken < size or is_overlong or point > 0x10FFFF or 0xD800 <= point < 0xE000:
                is_irregular = True
            elif point < len(is_space) and is_space[point]:
                is_irregular, after_space = is_irregular or at == start, at + size
            at += taken
        stop = at
        while text[stop - 1] == 32 or text[stop - 1] == 9:
            stop -= 1
        lines[count, 0], lines[count, 1], lines[count, 2] = start, stop, is_irregular or after_space == stop
        count += 1
    return count

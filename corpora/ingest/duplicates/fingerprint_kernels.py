"""The compiled hash by which equal texts are found."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel

_MIX = np.uint64(0x9E3779B97F4A7C15)
_FOLD = np.uint64(29)


@kernel
def _space_width(text: Array, at: int) -> int:
    """How many bytes of UTF-8 at `at` are one character that `str.split` splits at, or the closing NUL."""
    first = text[at]
    if first <= 32:
        return int(first >= 28 or 9 <= first <= 13 or first == 0)
    if first == 0xC2:
        return 2 * int(text[at + 1] == 0x85 or text[at + 1] == 0xA0)
    if 0xE1 <= first <= 0xE3:
        code = (first & 15) << 12 | (text[at + 1] & 63) << 6 | text[at + 2] & 63
        return 3 * int(0x2000 <= code <= 0x200A or code in (0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000))
    return 0


@kernel
def fingerprint_texts(text: Array, offsets: Array, fingerprints: Array) -> None:
    """A hash of each text without what exporters change: white space, and links unless there is no more."""
    for document in range(len(fingerprints)):
        at, stop = offsets[document], offsets[document + 1]
        words, links, has_words = np.uint64(0), np.uint64(0), False
        while at < stop:
            start, piece, width = at, np.uint64(1), 0
            while at < stop:
                if not 32 < text[at] < 0xC2:
                    width = _space_width(text, at)
                    if width:
                        break
                piece = piece * _MIX + np.uint64(text[at])
                piece ^= piece >> _FOLD
                at += 1
            is_link = at - start >= 4 and text[start] == ord("h") and text[start + 3] == ord("p")
            if is_link and text[start + 1] == text[start + 2] == ord("t"):
                links = (links ^ (links >> _FOLD) ^ piece) * _MIX
            elif at > start:
                words, has_words = (words ^ (words >> _FOLD) ^ piece) * _MIX, True
            at += width
        fingerprints[document] = np.int64(words if has_words else links)

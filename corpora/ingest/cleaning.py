"""Text as it is kept: no control characters and no mojibake."""

import re
from bisect import bisect_right

import ftfy
import numpy as np

from wordshell.corpora.compute.arrays import Strings, offsets_of
from wordshell.corpora.index.pieces import joined
from wordshell.corpora.ingest.line_kernels import find_lines

_CONTROLS = bytes(range(1, 9)) + b"\x0b\x0c" + bytes(range(14, 32)) + b"\x7f"
_WITHOUT_CONTROLS = bytes.maketrans(_CONTROLS + b"\r", b" " * len(_CONTROLS) + b"\n")
# What a UTF-8 continuation byte becomes when it is read as Windows-1252 and saved as UTF-8 again.
_MISREAD = rb"(?:\xc2[\x80-\xbf]|\xc5[\x92-\xbe]|\xc6\x92|\xcb[\x86\x9c]|\xe2[\x80\x82\x84].)"
# ftfy is slow, so it sees only documents with a sign of trouble. One literal first byte makes a fast search.
_SUSPECTS = (
    re.compile(rb"\xc3(?:[\x82-\x9f]|[\xa0-\xb4]" + _MISREAD + rb")" + _MISREAD),
    re.compile(rb"\xc2[\x80-\x9f]"),
)
_REPAIRS = ftfy.TextFixerConfig(
    unescape_html=False,
    uncurl_quotes=False,
    fix_latin_ligatures=False,
    fix_character_width=False,
    normalization=None,
    explain=False,
)
_TERMINAL_CODE = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]")
_INVISIBLE = re.compile("[\x80-\x84\x86-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_IS_SPACE = np.array([chr(point).isspace() for point in range(ord("\u3000") + 1)])


def _suspect_places(data: bytes) -> list[int]:
    if b"\xc2" not in data and b"\xc3" not in data:
        return []
    return [match.start() for pattern in _SUSPECTS for match in pattern.finditer(data)]


def _pack(texts: list[str]) -> bytes:
    data = b"\0".join([*(text.encode(errors="replace") for text in texts), b""])
    if data.count(0) != len(texts):
        return _pack([text.replace("\0", " ") for text in texts])
    data = _TERMINAL_CODE.sub(b"", data) if b"\x1b" in data else data
    return (data.replace(b"\r\n", b"\n") if b"\r" in data else data).translate(_WITHOUT_CONTROLS)


def clean_texts(texts: list[str]) -> Strings:
    data = _pack(texts)
    packed = Strings.from_bytes(data)
    offsets = packed.offsets.data
    suspects = {bisect_right(offsets, place) - 1 for place in _suspect_places(data)}
    if not suspects:
        return packed
    repaired = [
        ftfy.fix_text(packed[at], _REPAIRS) if at in suspects else text for at, text in enumerate(texts)
    ]
    return Strings.from_bytes(_pack(repaired))


def clean_lines(data: bytes) -> tuple[Strings, int]:
    """As `clean_texts` of the stripped lines that are not blank, and how many characters were not UTF-8.

    `data` ends with a line feed. Only the few lines that may need a change are decoded.
    """
    text = np.frombuffer(bytearray(data), np.uint8)  # numba compiles again for read-only arrays
    lines = np.empty((len(data) // 2, 3), np.int64)
    starts, stops, is_irregular = lines[: find_lines(text, _IS_SPACE, lines)].T
    is_irregular[starts.searchsorted(_suspect_places(data), side="right") - 1] = True
    undecodable = 0
    if len(irregular := np.flatnonzero(is_irregular)):
        written = b"\n".join(data[start:stop] for start, stop in lines[irregular, :2].tolist())
        decoded = written.decode(errors="replace")
        undecodable = decoded.count("\ufffd") - written.count("\ufffd".encode())
        stripped = [line.strip() for line in decoded.split("\n")]
        cleaned = clean_texts(stripped)
        starts[irregular], stops[irregular] = (
            len(text) + cleaned.offsets[:-1],
            len(text) + cleaned.offsets[1:] - 1,
        )
        blank = irregular[[not line for line in stripped]]
        text, starts, stops = np.append(text, cleaned.blob), np.delete(starts, blank), np.delete(stops, blank)
    return Strings(joined(text, starts, stops, ending=0), offsets_of(stops - starts + 1)), undecodable


def clean_names(names: list[str]) -> list[str]:
    """Authors or other values of a column: one line, plain spaces, no invisible marks."""
    joined = " ".join(names)
    if joined.isascii() and joined.isprintable():
        has_stray_spaces = "  " in joined or joined != joined.strip()
        return [" ".join(name.split()) for name in names] if has_stray_spaces else names
    visible = _INVISIBLE.sub("", "\0".join(clean_texts(names)))
    return [" ".join(name.split()) for name in visible.split("\0")]

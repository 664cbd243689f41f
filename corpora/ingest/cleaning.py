"""Text as it is kept: no control characters and no mojibake."""

import re
from bisect import bisect_right

import ftfy

from wordshell.corpora.compute.arrays import Strings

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
    suspects = {bisect_right(offsets, m.start()) - 1 for pattern in _SUSPECTS for m in pattern.finditer(data)}
    if not suspects:
        return packed
    repaired = [
        ftfy.fix_text(packed[at], _REPAIRS) if at in suspects else text for at, text in enumerate(texts)
    ]
    return Strings.from_bytes(_pack(repaired))


def clean_names(names: list[str]) -> list[str]:
    """Authors or other values of a column: one line, plain spaces, no invisible marks."""
    joined = " ".join(names)
    if joined.isascii() and joined.isprintable():
        has_stray_spaces = "  " in joined or joined != joined.strip()
        return [" ".join(name.split()) for name in names] if has_stray_spaces else names
    visible = _INVISIBLE.sub("", "\0".join(clean_texts(names)))
    return [" ".join(name.split()) for name in visible.split("\0")]

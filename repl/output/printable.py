"""Users' text made safe to show."""

_CONTROLS = {code: 0x2400 + code for code in range(32) if code != 10} | {9: 32, 127: 0x2421}
_UNPRINTABLE = _CONTROLS | dict.fromkeys(
    [*range(0x80, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], 0xFFFD
)


def printable(text: str) -> str:
    """Control characters as visible symbols."""
    return text.translate(_UNPRINTABLE)


def printable_with_tabs(text: str) -> str:
    return "\t".join(map(printable, text.split("\t")))

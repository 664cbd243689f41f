"""Users' text in figures: fonts that have its characters, and names for the emoji that none has."""

import re
import unicodedata
from functools import cache

from matplotlib import font_manager

from wordshell.models.privacy import masked
from wordshell.repl.output.printable import printable

# The first ships with matplotlib. The others cover more scripts, where the machine has them.
_FAMILIES = (
    *("DejaVu Sans", "Noto Sans CJK JP", "WenQuanYi Zen Hei", "Noto Sans Devanagari", "Noto Sans Thai"),
    *("Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic", "Segoe UI Symbol"),
)
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


@cache
def families() -> list[str]:
    installed = set(font_manager.get_font_names())
    return [family for family in _FAMILIES if family in installed]


def font_path(family: str) -> str:
    return str(font_manager.findfont(font_manager.FontProperties(family=[family])))


@cache
def characters_of(family: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(font_path(family)).get_charmap())


def font_safe(text: str, longest: int = 70) -> str:
    def drawn(character: str) -> str:
        if character.isalnum() or any(ord(character) in characters_of(family) for family in families()):
            return character
        return (
            f"[{unicodedata.name(character, '?').lower()}]" if unicodedata.category(character) == "So" else ""
        )

    text = _FLAG.sub(
        lambda flag: f"[flag {''.join(unicodedata.name(letter)[-1] for letter in flag[0])}]", text
    )
    text = "".join(map(drawn, printable(masked(" ".join(text.split())))))
    return text if len(text) <= longest else text[: longest - 1] + "…"

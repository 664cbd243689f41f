"""Users' text in figures: fonts that have its characters, and names for the emoji that none has."""

import logging
import re
import unicodedata
from functools import cache

import emoji
import matplotlib
from matplotlib import font_manager

from wordshell.corpora.wording import listed
from wordshell.models.privacy import masked
from wordshell.repl.output.printable import printable

USUAL_FAMILY = "DejaVu Sans"  # ships with matplotlib
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")

# It would print a line for each font that has no bold, or no exactly normal weight.
logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)


def font_path(family: str) -> str:
    return str(font_manager.findfont(font_manager.FontProperties(family=[family])))


@cache
def characters_of(family: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(font_path(family)).get_charmap())


def _is_symbol(character: str) -> bool:
    # Python's own tables lack the newest emoji.
    return unicodedata.category(character) == "So" or emoji.is_emoji(character)


def _name_of(symbol: str) -> str:
    if emoji.is_emoji(symbol):
        return emoji.demojize(symbol, delimiters=("", "")).replace("_", " ")
    return unicodedata.name(symbol, "?").lower()


def lacking(text: str, families: list[str]) -> list[str]:
    """The letters and symbols that none of these fonts has."""
    wanted = (character for character in dict.fromkeys(text) if character.isalnum() or _is_symbol(character))
    return [one for one in wanted if not any(ord(one) in characters_of(family) for family in families)]


def families_for(text: str) -> list[str]:
    """The usual font, and as few others of this machine as have the rest of the text's characters."""
    families = [USUAL_FAMILY]
    # Last Resort has a box for every character.
    regular = {font.name for font in font_manager.fontManager.ttflist if font.weight in (400, 500, "normal")}
    installed = sorted(name for name in regular if not name.replace(" ", "").startswith(("LastRes", ".")))
    while missing := set(map(ord, lacking(text, families))):
        fullest = max(installed, key=lambda name: (len(missing & characters_of(name)), "Sans" in name))
        if missing.isdisjoint(characters_of(fullest)):
            break
        families.append(fullest)
    return families


def families_in_use() -> list[str]:
    return list(matplotlib.rcParams["font.family"])


def font_notes(missing: list[str]) -> list[str]:
    """What to tell the user about characters that a figure could not draw."""
    symbols = [character for character in missing if _is_symbol(character)]
    letters = [character for character in missing if not _is_symbol(character)]
    notes = []
    if letters:
        notes.append(
            f"The figure's fonts lack {listed(letters, 5)}, which may show as empty boxes. Install a font "
            f"for that script, such as Noto Sans, and delete fontlist*.json in {matplotlib.get_cachedir()}."
        )
    if symbols:
        notes.append(
            f"The figure's fonts lack {listed(symbols, 5)}, so it gives their names. "
            "A black-and-white emoji font, such as Noto Emoji or Symbola, would draw them."
        )
    return notes


def _shortened(text: str, longest: int) -> str:
    """Cut between words. Only a single word that is too long by itself is cut inside."""
    if len(text) <= longest:
        return text
    whole_words = text[:longest].rpartition(" ")[0].rstrip(" ,;:")
    return (whole_words if any(map(str.isalpha, whole_words)) else text[: longest - 1]) + "…"


def font_safe(text: str, longest: int = 70) -> str:
    families = families_in_use()

    def drawn(character: str) -> str:
        is_letter = unicodedata.category(character)[0] in "LN" or unicodedata.category(character) == "Mc"
        if is_letter or any(ord(character) in characters_of(family) for family in families):
            return character
        return f"[{_name_of(character)}]" if _is_symbol(character) else ""

    text = _FLAG.sub(
        lambda flag: f"[flag {''.join(unicodedata.name(letter)[-1] for letter in flag[0])}]", text
    )
    return "".join(map(drawn, _shortened(printable(masked(" ".join(text.split()))), longest)))

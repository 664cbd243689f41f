"""The tokenizer. The same rules serve training, queries and live typing.

No rule looks across white space, so a corpus is tokenized once per distinct space-delimited piece.
"""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import regex

SENTENCE_END = ""

_SPACELESS = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_START = rf"[[\p{{L}}\p{{N}}]--{_SPACELESS}]"
_RUN = rf"{_START}[[\p{{L}}\p{{N}}\p{{M}}\u00ad\u200c\u200d]--{_SPACELESS}]*+"
_APOSTROPHES = "’‘ʼ´`′＇"
_TITLES = "mr|mrs|ms|dr|prof|st|vs|sr|sra|jr|inc|corp|co|ltd|gov|sen|rep|gen|lt|col|mt"
_CLOSERS = r"""["'”’»)\]]"""

# Group 1 is a word or a line break. Any other match ends a sentence, as a line break does.
# Links are skipped without matching.
TOKEN = regex.compile(
    rf"""(?|
      ( [A-Za-z]++ (?=[,;)"]?[ \n]) )  # the commonest case, first for speed
    | ( \n )
    | (?i: https?:// | www\. ) \S*+ (*SKIP)(*FAIL)
    | ( {_START} [{_START}._+'\-]{{0,63}}+ @ [{_START}\-]++ (?:\.[{_START}\-]++)++  # an address
      | {_START} (?<=\p{{L}}) (?: \.\p{{L}}\b )++ \.?  # initials
      | (?: (?<!\w) (?: [\#@] | \$(?=[A-Za-z]) ) )?  # a tag, a name or a stock symbol
        {_RUN} (?: (?: ['{_APOSTROPHES}&\-‐‑] | _++ | (?<=\d)[.,:](?=\d) ) {_RUN} )*+
        (?: (?<=[A-Za-z]) (?: \+\+?+ | \# ) (?![\w+\#]) )?  # as in Disney+ and C#
      | (?=[[\p{{Extended_Pictographic}}\p{{Regional_Indicator}}[{_SPACELESS}&&\p{{L}}]]--[©®™]]) \X
      | (?<!\S) & (?!\S)
      )
    | \. (?<= \b(?: (?i:{_TITLES}) | [\p{{Lu}}--I] ) \. ) (*SKIP)(*FAIL)  # an abbreviation's full stop
    | [.!?…।؟]++ (?: {_CLOSERS}*+ (?!\S) | (*SKIP)(*FAIL) )
    | [。！？]
    )""",
    regex.VERBOSE | regex.VERSION1,
)
# The rules tell ASCII letters apart only in titles and links: this many at most, before one of these.
LONGEST_KEYWORD, KEYWORD_ENDS = 5, b".:"
SPACELESS = regex.compile(_SPACELESS, regex.VERSION1)

PAUSE_MARKS = ',;:)]"-|/'
_ACCENTS = regex.compile(r"(?<=[A-Za-z])\p{M}+")
_STROKES = str.maketrans("łŁøØđĐı", "lLoOdDi")
_VARIANTS = {**dict.fromkeys(_APOSTROPHES, "'"), "‐": "-", "‑": "-", "\u00ad": ""}


class Token(NamedTuple):
    word: str
    start: int
    end: int


def tidy(spelling: str) -> str:
    """One apostrophe, one hyphen and composed accents; case is kept."""
    if spelling.isascii():
        return spelling
    for variant, plain in _VARIANTS.items():
        spelling = spelling.replace(variant, plain)
    return unicodedata.normalize("NFC", spelling)


def fold(spelling: str) -> str:
    """The form under which a word is counted."""
    if spelling.isascii():
        return spelling.lower()
    folded = unicodedata.normalize("NFKC", tidy(spelling)).lower()
    return folded.replace("i\u0307", "i").replace("\ufe0f", "").replace(" ", "") or spelling


def fold_phrase(phrase: str) -> str:
    return " ".join(map(fold, phrase.split()))


def bare(word: str) -> str:
    """Without the mark of a tag or a possessive."""
    return word.lstrip("#@").removesuffix("'s")


def unaccented(text: str) -> str:
    """Latin letters without their accents. In other scripts the marks are letters of their own."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text))).translate(
        _STROKES
    )


def scan(text: str) -> Iterator[Token]:
    """Words and sentence ends, with their places in `text`."""
    for match in TOKEN.finditer(text):
        yield Token(fold(match[1] or SENTENCE_END).strip(), *match.span())


def is_pause(gap: str) -> bool:
    """Whether what lies between two words of a sentence makes the reader pause, as a comma does."""
    touching, space, _ = gap.partition(" ")
    return bool(touching) and (touching[-1] in PAUSE_MARKS or not space)


def words(text: str) -> list[str]:
    return [fold(spelling) for spelling in TOKEN.findall(text) if spelling.strip()]


def sentences(text: str) -> list[list[str]]:
    found: list[list[str]] = [[]]
    for token in scan(text):
        if token.word:
            found[-1].append(token.word)
        else:
            found.append([])
    return [sentence for sentence in found if sentence]

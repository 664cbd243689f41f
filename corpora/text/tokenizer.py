"""The tokenizer. The same rules serve training, queries and live typing.

No rule looks across white space, so a corpus is tokenized once per distinct space-delimited piece.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

_SPACELESS = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_START = rf"[[\p{{L}}\p{{N}}]--{_SPACELESS}]"
_RUN = rf"{_START}[[\p{{L}}\p{{N}}\p{{M}}\u00ad\u200c\u200d\u2060\ufeff]--{_SPACELESS}]*+"
_APOSTROPHES = "’‘ʼ´`′＇"
_TITLES = "mr|mrs|ms|dr|prof|st|vs|sr|sra|jr|inc|corp|co|ltd|gov|sen|rep|gen|lt|col|mt"
# French, Italian and Catalan words that lose their last vowel before another: l'école, dell'arte.
_ELIDED = "c|d|j|l|m|n|s|t|qu|jusqu|lorsqu|puisqu|quoiqu|all|coll|dall|dell|nell|quell|sull|quest|un"
_VOWELS = "aeiouyhàâæèéêëìíîïòóôœùúû"
_CLOSERS = r"""["'”’»)\]]"""

# Group 1 is a word, a run of a script without spaces, or a line break. Any other match ends a sentence,
# as a line break does. Links are skipped without matching.
_TOKEN = regex.compile(
    rf"""(?|
      ( [A-Za-z]++ (?=[,;)"]?[ \n]) )  # the commonest case, first for speed
    | ( \n )
    | (?i: https?:// | www\. ) \S*+ (*SKIP)(*FAIL)
    | ( {_START} [{_START}._+'\-]{{0,63}}+ @ [{_START}\-]++ (?:\.[{_START}\-]++)++  # an address
      | {_START} (?<=\p{{L}}) (?: \.\p{{L}}\b )++ \.?  # initials
      | (?i: {_ELIDED} ) ['{_APOSTROPHES}] (?= (?i: [{_VOWELS}] ) )
      | (?: (?<!\w) (?: [\#@] | \$(?=[A-Za-z]) ) )?  # a tag, a name or a stock symbol
        {_RUN} (?: (?: ['{_APOSTROPHES}&\-‐‑] | _++ | (?<=\d)[.,:](?=\d) ) {_RUN} )*+
        (?: (?<=[A-Za-z]) (?: \+\+?+ | \# ) (?![\w+\#]) )?  # as in Disney+ and C#
      | [{_SPACELESS}&&\p{{L}}] [[{_SPACELESS}&&\p{{L}}]\p{{M}}]*+
      | (?=[[\p{{Extended_Pictographic}}\p{{Regional_Indicator}}]--[©®™]]) \X
      | (?<!\S) & (?!\S)
      )
    | \. (?<= \b(?: (?i:{_TITLES}) | [\p{{Lu}}--I] ) \. ) (*SKIP)(*FAIL)  # an abbreviation's full stop
    | [.!?…।؟]++ (?: {_CLOSERS}*+ (?!\S) | (*SKIP)(*FAIL) )
    | [。！？]
    )""",
    regex.VERBOSE | regex.VERSION1,
)
# The rules tell ASCII letters apart only in titles, links and elisions: a lone letter or one of KEYWORDS
# before one of the bytes KEYWORD_ENDS, and one letter after one of the bytes APOSTROPHE_ENDS.
KEYWORDS = f"{_TITLES}|{_ELIDED}|http|https|www".split("|")
# In a piece of up to this many bytes, they treat any run of two or more other letters or digits alike.
LONGEST_PLAIN_PIECE = 64
KEYWORD_ENDS = b".:'" + bytes(mark.encode()[0] for mark in _APOSTROPHES)
APOSTROPHE_ENDS = b"'" + bytes(mark.encode()[-1] for mark in _APOSTROPHES)
SPACELESS = regex.compile(_SPACELESS, regex.VERSION1)
_JOINS_NEXT = regex.compile(
    rf"(?:{_SPACELESS}\p{{M}}*|[、。，！？]|\b(?i:{_ELIDED})['{_APOSTROPHES}])\Z",
    regex.VERSION1 | regex.REVERSE,
)

PAUSE_MARKS = ',;:)]"-|/'
_ACCENTS = regex.compile(r"(?<=[A-Za-z])\p{M}+")
_WORD_PART = regex.compile(r"[\p{L}\p{M}']+|\p{N}+")
_STROKES = str.maketrans("łŁøØđĐı", "lLoOdDi")
_VARIANTS = {
    **dict.fromkeys(_APOSTROPHES, "'"),
    "‐": "-",
    "‑": "-",
    **dict.fromkeys("\u00ad\u2060\ufeff", ""),
}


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


def dotless(spelling: str) -> str:
    """With each capital I read as in Turkish, where its small letter has no dot."""
    return spelling.replace("I", "ı")


def fold(spelling: str) -> str:
    """The form under which a word is counted."""
    if spelling.isascii():
        return spelling.lower()
    if "ı" in spelling or "İ" in spelling:  # letters of Turkish and its kin alone
        spelling = dotless(spelling)
    folded = unicodedata.normalize("NFKC", tidy(spelling)).lower()
    return folded.replace("i\u0307", "i").replace("\ufe0f", "").replace(" ", "") or spelling


def fold_phrase(phrase: str) -> str:
    return " ".join(map(fold, phrase.split()))


def bare(word: str) -> str:
    """Without the mark of a tag or a possessive."""
    return word.lstrip("#@").removesuffix("'s")


def word_parts(text: str) -> list[str]:
    """The words within a compound, an address or a link, without possessives. A contraction stays whole."""
    return [part.strip("'").removesuffix("'s") for part in _WORD_PART.findall(text)]


def after_elision(text: str) -> str:
    """`amour` of `l'amour`. Other text comes back as it is."""
    found = words(text)
    return found[1] if len(found) == 2 and found[0].endswith("'") else text


def unaccented(text: str) -> str:
    """Latin letters without their accents. In other scripts the marks are letters of their own."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text))).translate(
        _STROKES
    )


@cache
def accented_forms(letter: str) -> list[str]:
    """The small Latin letters that are `letter` with an accent."""
    forms = filter(str.islower, map(chr, range(0xE0, 0x180)))
    return [form for form in forms if form != letter == unaccented(form)]


def spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each word starts and stops. A sentence's end has no width."""
    for match in _TOKEN.finditer(text):
        start, spelling = match.start(), match[1]
        if not spelling or spelling == "\n":
            yield start, start
        elif spelling.isascii() or not SPACELESS.match(spelling):
            yield match.span()
        else:
            from icu4py.breakers import WordBreaker

            for word in WordBreaker(spelling, ""):  # ICU chooses a dictionary by the script.
                yield start, start + len(word)
                start += len(word)


def scan(text: str) -> Iterator[Token]:
    """Words and sentence ends, with their places in `text`."""
    for start, end in spans(text):
        yield Token(fold(text[start:end]), start, end)


def joins_next(text: str) -> bool:
    """Whether the next word follows with no space, as in Chinese or after `l'`."""
    return bool(_JOINS_NEXT.match(text))


def is_pause(gap: str) -> bool:
    """Whether what lies between two words of a sentence makes the reader pause, as a comma does."""
    touching, space, _ = gap.partition(" ")
    return bool(touching) and (touching[-1] in PAUSE_MARKS or not space)


def words(text: str) -> list[str]:
    return [fold(text[start:end]) for start, end in spans(text) if end > start]


def sentences(text: str) -> list[list[str]]:
    found: list[list[str]] = [[]]
    for token in scan(text):
        if token.word:
            found[-1].append(token.word)
        else:
            found.append([])
    return [sentence for sentence in found if sentence]

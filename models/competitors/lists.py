"""Lists of names, as in `Ford, Toyota and Honda`. They are read from the text, which has the commas."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

import numpy as np
import regex

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.tokenizer import bare, spans, words

Name = tuple[str, ...]  # folded words

LEAST_USES = 3  # for anything to be said of a name
MOST_DOCUMENTS = 1500
REACH = 200  # characters on each side of a name
QUOTED = 40  # characters on each side of a list
# Brackets, and a stock symbol with its exchange.
_ASIDE = regex.compile(
    r" ?(?:\([^()]{0,40}\)|<[^<>]{0,20}>|\[[^\[\]]{0,20}\])| [A-Z\d]{2,}[a-z]?\.[A-Z]{1,2}\b"
)
_WORD = r"(?:\p{Ll}?\p{Lu}[\w&'’-]*+)"
_NAME = rf"{_WORD}(?: (?:& )?{_WORD})*+"
_AND = r"(?:and|or|vs\.?|versus|y|e|o|et|ou|und|oder|en|och|og|i|и)"
_PARTING = regex.compile(rf"\.? ?,? {_AND} |\.? ?, |/")
_LIST = regex.compile(rf"(?<![\w-]){_NAME}(?:(?:\.? ?, |/){_NAME})*+\.? ?,? {_AND} {_NAME}")
_SMALL_WORD = regex.compile(r"(?<![\w'’-])\p{Ll}{4}")  # too long for a title to leave small
_HUMP = regex.compile(r"\p{Lu}\p{Ll}+")
_LEGAL_FORMS = frozenset(words("co corp corporation inc ltd plc llc llp lp ag sa se nv spa asa ab gmbh"))


class Listing(NamedTuple):
    names: frozenset[Name]
    sentence: str
    is_title_case: bool


def _without_owner(corpus: Corpus, parts: list[str]) -> list[str]:
    """`Japan's Toyota` is Toyota. A possessive that mostly has the same word after it is part of the name."""
    for place in reversed(range(len(parts) - 1)):
        if parts[place].endswith("'s"):
            whole, owner = corpus.find_exactly(parts[place : place + 2]), corpus.find_exactly([parts[place]])
            if len(whole) < LEAST_USES or 2 * len(whole) < len(owner):
                return parts[place + 1 :]
    return parts


def name_of(corpus: Corpus, written: str) -> Name:
    """Without an owner or a sentence's first word before it, or a legal form and what follows that."""
    first, *rest = words(written) or [""]
    parts = _without_owner(corpus, [first, *takewhile(lambda word: word not in _LEGAL_FORMS, rest)])
    if parts[-1] == "&":
        parts.pop()
    while parts and (parts[0] in _LEGAL_FORMS or corpus.is_stop_word[corpus.vocabulary.id(parts[0])]):
        parts.pop(0)
    return tuple(word for word, _ in groupby(parts) if word)  # A symbol may repeat the name.


def _abbreviates(short: str, long: str) -> bool:
    """Whether it has just the capitals of a camel-case name, with at most a small letter between each two."""
    humps = _HUMP.findall(long)
    if len(humps) < 2 or "".join(humps) != long or len(short) < 3:
        return False
    pattern = "".join(f"{hump[0]}[{hump[1:]}]?" for hump in humps[:-1]) + humps[-1][0]
    return bool(regex.fullmatch(pattern, short))


def is_same_name(corpus: Corpus, name: Name, other: Name) -> bool:
    """Whether one is a form of the other, its initials or its abbreviation."""
    shorter, longer = sorted((name, other), key=len)
    vocabulary = corpus.vocabulary
    if len(longer) == 1 and all(word in vocabulary for word in name + other):
        spellings = [vocabulary.spellings[vocabulary.id(word)] for word in name + other]
        if _abbreviates(*sorted(spellings, key=len)):
            return True
    return is_form_of(name, other) or (len(longer) > 1 and shorter == ("".join(word[0] for word in longer),))


def is_form_of(name: Name, other: Name) -> bool:
    """Whether one starts or ends the other, as in `Exxon Mobil` and `Royal Dutch Shell`, or only spaces
    differ."""
    shorter, longer = sorted((tuple(map(bare, name)), tuple(map(bare, other))), key=len)
    return "".join(shorter) == "".join(longer) or shorter in (longer[: len(shorter)], longer[-len(shorter) :])


def _spelled_freely(word: str) -> str:
    """A pattern for the word with any kind of apostrophe."""
    return regex.escape(word).replace("'", ".")


def _sentence_at(text: str, place: int) -> str:
    """The sentence that holds a place, or as much of it as is within reach."""
    offset = max(place - REACH, 0)
    near, place = text[offset : place + REACH], place - offset
    first, has_ended = 0, False
    for start, end in spans(near):
        if start == end and start > place:
            return near[first : start + 1]
        if has_ended and start < end:
            first = start
        has_ended = start == end
    return near[first:]


def _is_title_case(sentence: str) -> bool:
    """Whether even its ordinary words have capitals, which then do not mark names."""
    return not _SMALL_WORD.search(sentence)


def _sentences_with(corpus: Corpus, name: Name) -> Iterator[str]:
    documents = np.unique(corpus.documents_at(corpus.find(" ".join(name))[0]))
    pattern = regex.compile(rf"\b{_spelled_freely(name[0])}\b", regex.IGNORECASE)
    for document in documents[:: len(documents) // MOST_DOCUMENTS + 1].tolist():
        text = corpus.documents.texts[document]
        for use in pattern.finditer(text):
            yield _sentence_at(text, use.start())


def _excerpt(sentence: str, start: int, end: int) -> str:
    """A list with the whole words on either side of it."""
    before, after = sentence[:start], sentence[end:]
    if len(before) > QUOTED:
        before = "… " + before[-QUOTED:].partition(" ")[2]
    if len(after) > QUOTED:
        after = after[:QUOTED].rpartition(" ")[0] + " …"
    return (before + sentence[start:end] + after).strip()


def excerpt_around(text: str, phrase: Name) -> str:
    """The first use of a phrase with the words on either side of it, or nothing."""
    use = regex.search(r"\W+".join(map(_spelled_freely, phrase)), text, regex.IGNORECASE)
    return " ".join(_excerpt(text, *use.span()).split()) if use else ""


def listings_with(corpus: Corpus, name: Name) -> list[Listing]:
    """Each distinct list once, so that a sentence that every article repeats does not decide."""
    found: dict[frozenset[Name], Listing] = {}
    for sentence in dict.fromkeys(_sentences_with(corpus, name)):
        plain = _ASIDE.sub("", sentence)
        for match in _LIST.finditer(plain):
            written = match[0]
            if name[0].split("'")[0] not in written.lower():
                continue
            names = frozenset(filter(None, (name_of(corpus, item) for item in _PARTING.split(written))))
            if len(names) > 1 and any(len(other) >= len(name) and is_form_of(other, name) for other in names):
                found.setdefault(names, Listing(names, _excerpt(plain, *match.span()), _is_title_case(plain)))
    return list(found.values())

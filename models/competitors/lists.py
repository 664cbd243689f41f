"""Lists of names, as in `Ford, Toyota and Honda`. They are read from the text, which has the commas."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import regex

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.tokenizer import bare, words

Name = tuple[str, ...]  # folded words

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
_OWNER = regex.compile(r"^.*['’]s (?=\p{Lu})")  # Japan's Toyota
_SENTENCE_END = regex.compile(r"""(?<=\p{Ll}{3}[.!?]["”]?) (?=["“]?\p{Lu})|\n""")
_LEGAL_FORMS = frozenset(
    [
        "co",
        "corp",
        "corporation",
        "inc",
        "ltd",
        "plc",
        "llc",
        "llp",
        "lp",
        "ag",
        "sa",
        "se",
        "nv",
        "spa",
        "asa",
        "ab",
        "gmbh",
        "&",
    ]
)


class Listing(NamedTuple):
    names: frozenset[Name]
    sentence: str


def name_of(corpus: Corpus, written: str) -> Name:
    """Without an owner or a sentence's first word before it, or a legal form after it."""
    parts = words(written if (rest := _OWNER.sub("", written)).lower() in _LEGAL_FORMS else rest)
    while parts and parts[-1] in _LEGAL_FORMS:
        parts.pop()
    while parts and corpus.is_stop_word[corpus.vocabulary.id(parts[0])]:
        parts.pop(0)
    return tuple(parts)


def is_form_of(name: Name, other: Name) -> bool:
    """Whether one starts or ends the other, as in `Exxon Mobil` and `Royal Dutch Shell`, or only spaces
    differ."""
    shorter, longer = sorted((tuple(map(bare, name)), tuple(map(bare, other))), key=len)
    return "".join(shorter) == "".join(longer) or shorter in (longer[: len(shorter)], longer[-len(shorter) :])


def _sentences_with(corpus: Corpus, name: Name) -> Iterator[str]:
    documents = np.unique(corpus.documents_at(corpus.find(" ".join(name))[0]))
    first_word = regex.escape(name[0]).replace("'", ".")  # The text may have any kind of apostrophe.
    pattern = regex.compile(rf"\b{first_word}\b", regex.IGNORECASE)
    for document in documents[:: len(documents) // MOST_DOCUMENTS + 1].tolist():
        text = corpus.documents.texts[document]
        for use in pattern.finditer(text):
            before = _SENTENCE_END.split(text[max(use.start() - REACH, 0) : use.start()])[-1]
            yield before + _SENTENCE_END.split(text[use.start() : use.end() + REACH], 1)[0]


def _excerpt(sentence: str, start: int, end: int) -> str:
    """A list with the whole words on either side of it."""
    before, after = sentence[:start], sentence[end:]
    if len(before) > QUOTED:
        before = "… " + before[-QUOTED:].partition(" ")[2]
    if len(after) > QUOTED:
        after = after[:QUOTED].rpartition(" ")[0] + " …"
    return (before + sentence[start:end] + after).strip()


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
                found.setdefault(names, Listing(names, _excerpt(plain, *match.span())))
    return list(found.values())

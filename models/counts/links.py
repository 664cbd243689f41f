"""Searching the links in a corpus's text. They are not words, so the index does not hold them."""

import re

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.counts.concordance import Use, use_at

# Two patterns, since one that starts with fixed letters is many times as fast as a choice.
_LINKS = (re.compile(rb"://[^\s\0]+"), re.compile(rb"www\.(?<!://www\.)[^\s\0]+"))
_SCHEME = re.compile(r"^https?://", re.IGNORECASE)


def looks_like_a_link(phrase: str) -> bool:
    return bool(re.fullmatch(r"\S*(?:\w\.[^\W\d]{2}|://)\S*", phrase.strip()))


def links_with(selection: Selection, phrase: str) -> Array:
    """(links, 3): the document of each link that holds `phrase`, and its bytes in the text. Oldest first."""
    texts = selection.corpus.documents.texts
    typed = _SCHEME.sub("", phrase.strip())
    ending = b"" if typed.endswith(("*", "/")) else rb"(?![a-z0-9])"
    wanted = re.compile(rb"(?<![a-z0-9])" + re.escape(typed.rstrip("*").encode()) + ending, re.IGNORECASE)
    text = texts.blob.data
    found = (wanted.search(text, *link.span()) for links in _LINKS for link in links.finditer(text))
    spans = np.array(sorted(match.span() for match in found if match and match[0]), int).reshape(-1, 2)
    documents = texts.offsets.searchsorted(spans[:, 0], side="right") - 1
    return np.column_stack([documents, spans])[selection.mask[documents]]


def links_in_context(corpus: Corpus, links: Array) -> list[Use]:
    texts, uses = corpus.documents.texts, []
    for document, *places in links.tolist():
        start, end = (len(str(texts.blob[texts.offsets[document] : place].data, "utf-8")) for place in places)
        uses.append(use_at(document, texts[document], start, end))
    return uses

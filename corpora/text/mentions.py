"""Every place where a word can be read in a text, so that it can be taken out."""

import regex

from wordshell.corpora.text.tokenizer import bare, fold, scan, word_parts

_PIECE = regex.compile(r"\S+")


def places_of(word: str, text: str) -> list[tuple[int, int]]:
    """Its uses, and the compounds, addresses and links that it is a part of."""
    places = []
    for piece in _PIECE.finditer(text):
        if word not in fold(piece[0]):
            continue
        tokens = [
            token
            for token in scan(piece[0])
            if word in (token.word, bare(token.word), *word_parts(token.word))
        ]
        # Links are no tokens, so what is left of the piece is searched too.
        if word_parts(fold(piece[0])).count(word) > sum(
            word_parts(token.word).count(word) for token in tokens
        ):
            places.append(piece.span())
        else:
            places += [(piece.start() + token.start, piece.start() + token.end) for token in tokens]
    return places


def without_word(text: str, word: str) -> str:
    """A line break takes its place, so that its neighbours do not become a phrase."""
    bounds = [0, *(bound for place in places_of(word, text) for bound in place), len(text)]
    kept = (text[start:end].strip() for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    return "\n".join(filter(None, kept))

"""The text in the typing pad, and how each of its characters came to be there."""

import re

from rapidfuzz.distance import Postfix, Prefix

from wordshell.corpora.text.tokenizer import scan


class PadText:
    def __init__(self) -> None:
        self.text = ""
        self.keys_pressed = 0
        self._suggested: list[bool] = []
        self._private: list[bool] = []  # typed while learning was off

    def change(self, text: str, *, private: bool, one_key: bool = False, suggested: bool = False) -> None:
        start = Prefix.similarity(self.text, text)
        kept = Postfix.similarity(self.text[start:], text[start:])
        replaced, added = slice(start, len(self.text) - kept), len(text) - start - kept
        self._private[replaced] = [private or any(self._private[replaced])] * added
        self._suggested[replaced] = [suggested] * added
        self.keys_pressed += 1 if one_key else max(added, 1)
        self.text = text

    @property
    def saved(self) -> float:
        return max(1 - self.keys_pressed / len(self.text), 0.0) if self.text else 0.0

    @property
    def hit_rate(self) -> float:
        """The share of words that came from a suggestion."""
        hits = [any(self._suggested[token.start : token.end]) for token in scan(self.text) if token.word]
        return sum(hits) / max(len(hits), 1)

    def learnable(self, length: int | None = None) -> str:
        """The first `length` characters, with a line break in place of each private word."""

        def public(piece: re.Match[str]) -> str:
            return "\n" if any(self._private[slice(*piece.span())]) else piece[0]

        return re.sub(r"\S+", public, self.text[:length]) if any(self._private) else self.text[:length]

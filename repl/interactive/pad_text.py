"""The text in the typing pad, and how each of its characters came to be there.

A change costs time in proportion to its own size, apart from copying, so a long text slows no key.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from rapidfuzz.distance import Postfix, Prefix

from wordshell.corpora.text.tokenizer import scan
from wordshell.models.predictor.suggestions.cursor import LONGEST_WORD, unfinished_word
from wordshell.models.predictor.suggestions.personal import Personal

LONGEST_SENTENCE = 300  # characters; a longer one is learned in parts
_PIECE = re.compile(r"\S*")


def difference(old: str, new: str) -> tuple[int, int, int]:
    """Where two texts begin to differ, and where that ends in the old and in the new."""
    start = Prefix.similarity(old, new)
    kept = Postfix.similarity(old[start:], new[start:])
    return start, len(old) - kept, len(new) - kept


def _piece_length(text: str) -> int:
    """The number of characters before the first space."""
    found = _PIECE.match(text)
    return found.end() if found else 0


class PadText:
    def __init__(self) -> None:
        self.text = ""
        self.keys_pressed = 0
        self._words = self._hits = 0
        # A byte for each character.
        self._suggested = bytearray()
        self._private = bytearray()  # typed while learning was off
        self._deleted_private: set[str] = set()  # so that undoing or yanking brings them back private

    def _widened(self, start: int, end: int) -> tuple[int, int]:
        """A stretch of the text, out to the space on each side."""
        start -= _piece_length(self.text[max(start - LONGEST_WORD, 0) : start][::-1])
        return start, end + _piece_length(self.text[end : end + LONGEST_WORD])

    def _pieces(self, start: int, end: int) -> Iterator[tuple[slice, set[str]]]:
        """The unspaced runs that a stretch touches: their places, and their text whole and cut to it."""
        for piece in _PIECE.finditer(self.text, *self._widened(start, end)):
            within = self.text[max(piece.start(), start) : min(piece.end(), end)]
            yield slice(*piece.span()), {piece[0], within} - {""}

    def _count_words(self, start: int, end: int, sign: int) -> None:
        """Add to the totals, or take from them, the words that touch a stretch of the text."""
        start, end = self._widened(start, end)
        suggested = self._suggested[start:end]
        hits = [1 in suggested[token.start : token.end] for token in scan(self.text[start:end]) if token.word]
        self._words += sign * len(hits)
        self._hits += sign * sum(hits)

    def change(self, text: str, *, private: bool, one_key: bool = False, suggested: bool = False) -> None:
        start, old_end, new_end = difference(self.text, text)
        replaced, added = slice(start, old_end), new_end - start
        self._count_words(start, old_end, -1)
        if 1 in self._private[replaced]:
            for span, forms in self._pieces(start, old_end):
                self._deleted_private.update(forms if 1 in self._private[span] else ())
        self._private[replaced] = bytes([private or 1 in self._private[replaced]]) * added
        self._suggested[replaced] = bytes([suggested]) * added
        self.keys_pressed += 1 if one_key else max(added, 1)
        self.text = text
        self._count_words(start, new_end, 1)
        if self._deleted_private and added > 1 and not one_key:
            for span, forms in self._pieces(start, new_end):
                if forms & self._deleted_private:
                    self._private[span] = b"\1" * (span.stop - span.start)

    @property
    def saved(self) -> float:
        return max(1 - self.keys_pressed / len(self.text), 0.0) if self.text else 0.0

    @property
    def hit_rate(self) -> float:
        """The share of words that came from a suggestion."""
        return self._hits / max(self._words, 1)

    def learnable(self) -> str:
        """The text, with a line break in place of each run of private words."""
        return self._public(self.text)

    def settled(self, cursor: int) -> str:
        """As `learnable`, less the word at the cursor, which would otherwise be suggested as itself."""
        start = cursor - len(unfinished_word(self.text[max(cursor - LONGEST_WORD, 0) : cursor]))
        following = self.text[cursor : cursor + LONGEST_WORD]
        gap = len(following) - len(following.lstrip(" ")) if start == cursor else 0
        end = cursor + gap + _piece_length(following[gap:])
        rest = "\n" * (end - start) + self.text[end:] if end < len(self.text) else ""
        return self._public(self.text[:start] + rest)

    def _public(self, text: str) -> str:
        """`text` has its characters in the same places as the pad's."""
        public, done = [], 0
        start = self._private.find(1, 0, len(text))
        while start >= 0:
            end = self._private.find(0, start, len(text))
            end = len(text) if end < 0 else end
            if not text[start:end].isspace():
                if not text[start].isspace():
                    start -= _piece_length(text[done:start][::-1])
                if not text[end - 1].isspace():
                    end += _piece_length(text[end:])
                public.append(text[done:start])
                done = end
            start = self._private.find(1, end, len(text))
        return "\n".join([*public, text[done:]])


def _sentences(text: str) -> list[str]:
    """`text` in parts that join to give it again."""
    cuts, has_ended = [0], False
    for word, start, _ in scan(text):
        length, is_spaced = start - cuts[-1], text[start - 1 : start].isspace()
        # Text with no spaces, such as Chinese, has to be cut somewhere too.
        if word and (
            (is_spaced and (has_ended or length > LONGEST_SENTENCE)) or length > 2 * LONGEST_SENTENCE
        ):
            cuts.append(start)
        has_ended = not word
    return [text[start:end] for start, end in pairwise([*cuts, len(text)]) if end > start]


class LearnedText:
    """Keeps a changing text in the personal layer. Only the sentences that change are learned again."""

    def __init__(self, personal: Personal) -> None:
        self.personal = personal
        self._text = ""
        self._sentences: list[str] = []

    def update(self, text: str) -> None:
        if text == self._text:
            return
        start, old_end, new_end = difference(self._text, text)
        bounds = [0, *accumulate(map(len, self._sentences))]
        # A sentence that only touches the change is included, since the change may join it to the next.
        first = max(bisect_left(bounds, start) - 1, 0)
        last = min(bisect_right(bounds, old_end), len(self._sentences))
        fresh = _sentences(text[bounds[first] : bounds[last] + new_end - old_end])
        for sentence in self._sentences[first:last]:
            self.personal.learn(sentence, times=-1)
        for sentence in fresh:
            self.personal.learn(sentence)
        self._sentences[first:last] = fresh
        self._text = text

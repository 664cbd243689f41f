"""Lines that were broken to fit a page, put together again."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-\u00ad\u2010][ \t]*\n[ \t\f]*([^\W\d_]+)")
_HYPHENS = ("-", "\u00ad", "\u2010")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def is_wrapped(head: str) -> bool:
    """Whether there are paragraphs whose lines end where the next word would not have fitted."""
    lines = [line.rstrip() for line in head.split("\n")]
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    if not pairs or "" not in lines[1:-1]:
        return False
    width = sorted(len(line) for line, _ in pairs)[len(pairs) * 9 // 10]
    full = sum(len(line) + len(following.split()[0]) >= 0.85 * width for line, following in pairs)
    mid_sentence = sum(line[-1] not in '.!?"' for line, _ in pairs)
    return 40 <= width <= 130 and full > 0.6 * len(pairs) and mid_sentence > 0.6 * len(pairs)


def is_hyphenated(head: str) -> bool:
    """Whether lines break inside words as often as in print, where a tenth or so do."""
    return sum(head.count(f"{hyphen}\n") for hyphen in _HYPHENS) > 0.04 * head.count("\n") and any(
        broken[2].islower() for broken in _BROKEN_WORD.finditer(head)
    )


def with_whole_words(lines: Iterable[str], sample: str) -> Iterator[str]:
    """A line that ends inside a word is joined to the next. `sample` shows how compounds are spelled."""
    known = set(_WORD.findall(_BROKEN_WORD.sub(" ", sample).lower()))

    def mended(broken: re.Match[str]) -> str:
        start, end = broken[1].lower(), broken[2].lower()
        is_compound = (
            f"{start}-{end}" in known
            or (start + end not in known and start in known and end in known)
            or broken[2].istitle()
        )
        return f"{broken[1]}-{broken[2]}" if is_compound else broken[1] + broken[2]

    held = list[str]()
    for line in map(str.strip, lines):
        if line.endswith(_HYPHENS) and line[-2:-1].isalpha():
            held.append(line)
        elif held:
            yield from _BROKEN_WORD.sub(mended, "\n".join([*held, line])).split("\n")
            held.clear()
        else:
            yield line
    yield from held


def paragraphs(lines: Iterable[str]) -> Iterator[str]:
    return (" ".join(group) for has_text, group in groupby(map(str.strip, lines), bool) if has_text)

"""The rows of `read` and `find` as lines of a conversation."""

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from wordshell.repl.output.shapes import Prose, Said

if TYPE_CHECKING:
    from wordshell.models.reading.answers import Found
    from wordshell.models.reading.messages import Marks, Message


def said(row: "Message", marks: "Marks", is_hit: bool = False, note: str = "") -> Said:
    place = " · ".join(filter(None, (row.date, row.chat)))
    return Said(row.id, place, (row.time or "")[:5], row.author or "", row.text, marks, is_hit, note)


def sorted_value(row: "Message", key: str) -> str:
    """What the rows are sorted by, where the screen would not show it otherwise."""
    if key in row.columns:
        return f"{key} {row.columns[key] or '(none)'}"
    if key == "mood" and row.mood is not None:
        return f"mood {row.mood:+z.2f}"
    return f"topic {row.topic}" if key == "topic" and row.topic else ""


def order_in_words(sort: str) -> str:
    named = {
        "date": "",
        "-date": ", the newest first",
        "mood": ", the most negative first",
        "-mood": ", the most positive first",
        "random": ", in random order",
    }
    return named.get(sort, f", by {sort.removeprefix('-')}{' from the highest' * sort.startswith('-')}")


def context_hint(rows: Sequence["Message"]) -> Prose:
    return Prose(f"`read --around {rows[0].id}` shows one in its context.", "dim")


def _joined(one: list["Message"], other: list["Message"]) -> list["Message"]:
    """Two stretches of a chat that overlap, as one."""
    first, second = (one, other) if other[0] in one else (other, one)
    return first + [row for row in second if row not in first]


def _without_repeats(passages: list[list["Message"]]) -> list[list["Message"]]:
    """Passages that share a message are joined, in the place of the earliest."""
    kept: dict[int, list[Message]] = {}
    place_of: dict[str, int] = {}
    for number, passage in enumerate(passages):
        places = sorted({place_of[row.id] for row in passage if row.id in place_of}) or [number]
        whole = reduce(_joined, (kept.pop(place) for place in places if place in kept), passage)
        kept[places[0]] = whole
        place_of |= {row.id: places[0] for row in whole}
    return [kept[place] for place in sorted(kept)]


def passages_of(found: "Found") -> list[list[Said]]:
    """Each message is shown once. Posts make one list."""
    if not found.is_chat:
        return [[said(row, found.marks.get(row.id, [])) for row in found.rows]]
    hits = {row.id for row in found.rows}
    return [
        [said(row, found.marks.get(row.id, []), row.id in hits) for row in passage]
        for passage in _without_repeats(found.passages)
    ]

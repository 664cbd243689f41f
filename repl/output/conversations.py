"""The rows of `read` and `find` as lines of a conversation."""

from collections.abc import Sequence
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
        return f"mood {row.mood:+.2f}"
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


def passages_of(found: "Found") -> list[list[Said]]:
    """A hit that is the neighbour of a better one is shown once. Posts make one list."""
    if not found.is_chat:
        return [[said(row, found.marks.get(row.id, [])) for row in found.rows]]
    hits, shown, passages = {row.id for row in found.rows}, set[str](), []
    for hit, passage in zip(found.rows, found.passages, strict=True):
        if hit.id not in shown:
            shown.update(row.id for row in passage)
            passages.append([said(row, found.marks.get(row.id, []), row.id in hits) for row in passage])
    return passages

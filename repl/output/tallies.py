"""A tally as a table, or as a heat map where it is by two things."""

from typing import TYPE_CHECKING, Any

from wordshell.corpora.wording import counted, duration
from wordshell.repl.output.shapes import HeatMap, NothingFound, Prose, View, bars, table

if TYPE_CHECKING:
    from wordshell.models.tally.answers import Tally

LISTED_GROUPS, LISTED_TIMES = 15, 60
FEW_REPLIES = 5  # say nothing of how fast someone is


def _noun(found: "Tally") -> str:
    return "message" if found.is_chat else "document"


def tally_title(found: "Tally") -> str:
    by = " and ".join(key.removesuffix("_class") for key in found.summary.by)
    return f"{counted(found.summary.documents, _noun(found))} by {by}"


def _reply_time(row: Any) -> str:
    if (seconds := row.reply_seconds) is None:
        return ""
    return duration(seconds) + ("?" if row.replies < FEW_REPLIES else "")


def _one_way(found: "Tally", lists_all: bool, with_chart: bool) -> list[View]:
    axis = found.axes[0]
    rows = found.rows if lists_all else found.rows[: LISTED_TIMES if axis.is_ordered else LISTED_GROUPS]
    terms = {row.selection: axis.terms[place] for row, place in zip(rows, axis.places, strict=False)}
    columns: list[Any] = [(axis.key.removesuffix("_class"), "label"), (f"{_noun(found)}s", "documents", ",")]
    columns += [("share", "share", ".0%"), ("mood", "mood", "+z.2f"), ("negative", "negative", ".0%")]
    notes = []
    if hasattr(rows[0], "starts"):
        columns += [("starts", "starts", ","), ("reply", _reply_time)]
        notes.append("starts: conversations begun. reply: the median wait (? if from few replies).")
    if len(rows) < found.summary.groups:
        notes.append(f"{len(rows):,} of {found.summary.groups:,} groups; --top N shows more.")
    # Where a term only repeats its label, the example under the table is enough.
    if not all(row.label in terms[row.selection] for row in rows) or axis.key == "week":
        columns.append(("read", lambda row: terms[row.selection]))
    listing = table(rows, *columns)
    chart = [bars(rows, "label", "documents", ",")] if with_chart else []
    return [listing, *chart, *(Prose(note, "dim") for note in notes)]


def _heat_map(found: "Tally") -> HeatMap:
    down, across = found.axes
    cells = zip(down.places, across.places, found.rows, strict=True)
    counts = {(line, column): row.documents for line, column, row in cells}
    return HeatMap(down.labels, across.labels, counts, f"{_noun(found)}s", across.is_ordered)


def tally_views(found: "Tally", lists_all: bool, with_chart: bool) -> list[View]:
    if not any(row.documents for row in found.rows):
        return [NothingFound("No group has any documents, or as many as --least asks for.")]
    views: list[View] = _one_way(found, lists_all, with_chart) if len(found.axes) == 1 else [_heat_map(found)]
    if ungrouped := found.summary.ungrouped:
        views.append(Prose(f"In no group: {counted(ungrouped, _noun(found))}.", "dim"))
    largest = max(found.rows, key=lambda row: row.documents)
    return [*views, Prose(f"To read the largest: read {largest.selection}", "dim")]

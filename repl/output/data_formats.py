"""A reply as JSON, CSV or Markdown."""

import csv
import io
import json
import math
import re
from typing import Any

from wordshell.models.results import plain
from wordshell.repl.output.printable import printable
from wordshell.repl.output.reply import Reply


def _rounded(value: Any) -> Any:
    """Plain data with ten significant digits, and None for a missing number."""
    if isinstance(value, dict):
        return {key: _rounded(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_rounded(inner) for inner in value]
    if isinstance(value, float):
        return float(f"{value:.10g}") if math.isfinite(value) else None
    return value


def _payload(reply: Reply) -> dict[str, Any]:
    extras = {
        "selection": reply.selection,
        "ignored_selection": reply.ignored_selection,
        "notes": reply.notes,
    }
    data = {"summary": reply.summary or {}, "rows": reply.rows}
    return dict(_rounded(plain(data | {key: value for key, value in extras.items() if value})))


def json_line(line: str, corpus: str, outcome: Reply | str) -> str:
    """`outcome` is a reply, or the message of a failure."""
    body = {"ok": False, "error": outcome} if isinstance(outcome, str) else {"ok": True, **_payload(outcome)}
    return json.dumps({"command": line.strip(), "corpus": corpus, **body})


def as_json(reply: Reply) -> str:
    return json.dumps({"title": reply.title, "corpus": reply.corpus, **_payload(reply)}, indent=1) + "\n"


def _cell(value: Any) -> Any:
    if value is None or type(value) in (str, int):
        return value
    value = _rounded(value)
    if isinstance(value, list) and all(isinstance(inner, str) for inner in value):
        return ", ".join(value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def grid(reply: Reply) -> tuple[list[str], list[list[Any]]]:
    """Column names, and rows of plain cells. One row is converted at a time, as there may be a million."""
    keys: dict[str, Any] = {}
    rows = []
    for row in map(plain, reply.rows or [reply.summary or {}]):
        keys |= row
        rows.append([_cell(row.get(key)) for key in keys])
    for cells in rows:
        cells += [None] * (len(keys) - len(cells))
    return list(keys), rows


def as_csv(reply: Reply) -> str:
    def inert(cell: Any) -> Any:
        if not isinstance(cell, str):
            return cell
        # A spreadsheet would run text that starts like a formula. The apostrophe marks it as text.
        return "'" + printable(cell) if cell.lstrip().startswith(("=", "+", "-", "@")) else printable(cell)

    keys, rows = grid(reply)
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([keys, *([inert(cell) for cell in row] for row in rows)])
    return out.getvalue()


def cell_text(cell: Any) -> str:
    """For a person to read."""
    if isinstance(cell, float):
        return f"{cell:.4g}" if abs(cell) < 1000 else f"{cell:.0f}"
    return "" if cell is None else str(cell)


def _escaped(cell: Any) -> str:
    if not isinstance(cell, str):
        return cell_text(cell)
    return re.sub(r"([\\`*_\[\]<>|#~&$!]|:(?=//))", r"\\\1", printable(" ".join(cell.split())))


def as_markdown(reply: Reply) -> str:
    keys, rows = grid(reply)
    table = [
        [_escaped(key) for key in keys],
        ["---"] * len(keys),
        *([_escaped(c) for c in row] for row in rows),
    ]
    lines = [
        f"## {_escaped(reply.title)}",
        "",
        *([f"From {_escaped(reply.source)}.", ""] if reply.source else []),
    ]
    return "\n".join([*lines, *(f"| {' | '.join(row)} |" for row in table), ""])

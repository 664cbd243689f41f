"""Pieces of the sentences that users read."""

from collections.abc import Iterable, Mapping, Sequence


def closest(typed: str, choices: Iterable[str], limit: int = 3) -> list[str]:
    """The choices fewest slips of the finger away from `typed`, earlier ones first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 1 if len(typed) <= 4 else 2
    found = process.extract(typed, list(choices), scorer=OSA.distance, score_cutoff=slips, limit=limit)
    return [choice for choice, distance, _ in found if distance == found[0][1]]


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no choice is close."""
    return suggesting(closest(typed, choices))


def suggesting(near: Sequence[str]) -> str:
    return f" Did you mean {' or '.join(near)}?" if near else ""


def not_in(phrase: str, corpus: str, selection: str, near: Sequence[str]) -> str:
    return f"'{phrase}' is not in {corpus}{f' where {selection}' if selection else ''}.{suggesting(near)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    """Many exports keep only the minute, so a wait of 0 or 60 seconds is not to be taken exactly."""
    if seconds in (0, 60):
        return "1 min" if seconds else "<1 min"
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def short_model_name(name: str) -> str:
    """Without its publisher or folder."""
    return name.rstrip("/").rpartition("/")[2]


def unmistakable(name: str) -> str:
    """In quotes, if it could be read as several names of a list."""
    return f'"{name}"' if "," in name else name


def listed(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def documents_by_language(counts: Mapping[str, int]) -> str:
    names = {"unknown": "an unknown language (--lang names it on loading)"}
    return ", ".join(
        f"{counted(count, 'document')} in {names.get(code, code)}" for code, count in counts.items()
    )

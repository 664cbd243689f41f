"""The one kind of failure that users see as a plain message."""

from collections.abc import Iterable


class UserError(Exception):
    """A problem the user can act on. The message names the cause and the next step."""


def closest(typed: str, choices: Iterable[str], limit: int = 3) -> list[str]:
    """The choices fewest slips of the finger away from `typed`, earlier ones first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 1 if len(typed) <= 4 else 2
    found = process.extract(typed, list(choices), scorer=OSA.distance, score_cutoff=slips, limit=limit)
    return [choice for choice, distance, _ in found if distance == found[0][1]]


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no choice is close."""
    near = closest(typed, choices)
    return f" Did you mean {' or '.join(near)}?" if near else ""

"""Values that stand for several: ranges of numbers, of hours and of weekdays."""

import math
import re

from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.columns import WEEKDAYS

_NUMBER = r"[-+]?\d+(?:\.\d+)?"
NUMBER_RANGE = re.compile(rf"(?=.*\d)({_NUMBER})?\.\.({_NUMBER})?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")


def _number(value: str) -> float:
    try:
        return float(value.replace(",", "" if _THOUSANDS.fullmatch(value) else "."))
    except ValueError:
        return math.nan


def in_number_range(name: str, span: re.Match[str], values: list[str]) -> list[bool]:
    """Both ends count. A value that is no number is in no range."""
    low, high = float(span[1] or "-inf"), float(span[2] or "inf")
    if low > high:
        raise UserError(f"{name}={span[0]} is empty. Write the smaller number first.")
    numbers = list(map(_number, values))
    if all(map(math.isnan, numbers)):
        raise UserError(f"{name} holds no numbers, so it has no range {span[0]}.")
    return [low <= number <= high for number in numbers]


def _hour(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 2 and int(text) < 24):
        raise UserError(f"'{text}' is not an hour. Write 0 to 23, as in hour=9 or hour=22..2.")
    return int(text)


def _weekday(text: str) -> int:
    fitting = [number for number, day in enumerate(WEEKDAYS) if day.startswith(text.lower())]
    if len(fitting) != 1:
        raise UserError(f"'{text}' is not a weekday. Write weekday=sat|sun or weekday=mon..fri.")
    return fitting[0]


def on_the_clock(key: str, text: str) -> list[bool]:
    """Which hours or weekdays are meant. A range may run past midnight, or past Sunday."""
    place_of, size = (_hour, 24) if key == "hour" else (_weekday, 7)
    start, dots, end = text.partition("..")
    first = place_of(start) if start else 0
    last = first if not dots else place_of(end) if end else size - 1
    return [(place - first) % size <= (last - first) % size for place in range(size)]

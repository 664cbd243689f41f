"""Dates as people and programs write them, turned into the writer's local time.

A value is cut into its day and its clock. Each distinct day and clock is parsed once, and whether the
day or the month comes first is decided once for the file.
"""

import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.documents import TIME
from wordshell.corpora.errors import UserError

DAY = 86_400
BUDDHIST_YEARS = 543
SOLAR_HIJRI_YEARS = 621
_HIJRI_YEARS = range(1300, 1500)
_MORNING = (
    r"a\.?\s?m\.?|vorm\.?|上午|凌晨|早上|清晨|午前|오전|ص|π\.μ\.|öö|sa(?=\s|$)"
    r"|de la (?:mañana|madrugada)|da (?:manhã|madrugada)|in the morning"
)
_AFTERNOON = (
    r"p\.?\s?m\.?|nachm\.?|下午|中午|晚上|傍晚|午後|오후|م|μ\.μ\.|ös|ch(?=\s|$)"
    r"|de la (?:tarde|noche)|da (?:tarde|noite)|in the (?:afternoon|evening)|at night"
)
MERIDIEM = rf"(?i:{_MORNING}|{_AFTERNOON})"
_ZONE = r"Z|(?:UTC|GMT)?\s?[+-]\d\d?(?::?\d\d)?|[A-Z]{2,5}\b|[A-Z][a-z]+/[\w/+-]+"
_CLOCK = re.compile(
    rf"((?:{MERIDIEM}\s?)?(?<![\d.:/+])\d\d?(?::\d\d|(?<=\s\d)[.h]\d\d|(?<=\s\d\d)[.h]\d\d)"
    rf"(?:[:.]\d\d(?:[.,]\d+)?)?(?!\d|\.\d)(?:\s?{MERIDIEM}(?![^\W\d]))?(?:\s?(?:{_ZONE}))?)"
)
_CLOCK_FIELDS = re.compile(r"(\d+)\D(\d\d)(?:[:.](\d\d))?")
_IS_MORNING, _IS_AFTERNOON = (
    re.compile(rf"(?i)(?<![a-z])(?:{half})(?![a-z])") for half in (_MORNING, _AFTERNOON)
)
_UNIVERSAL = re.compile(r"(?:(?<![A-Za-z])Z|UTC|GMT|[+-]00?(?::?00)?)$")
_NUMERIC_DAY = re.compile(r"\D{0,12}?(\d{1,4})([-/.年년 ]) ?(\d\d?)(?:[-/.月월 ] ?(\d{1,4}))?\D{0,12}")
_PACKED = re.compile(r"^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(?=\d\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_READINGS = {"day": (2, 1, 0), "month": (2, 0, 1), "year": (0, 1, 2)}  # where year, month and day stand
_DIGITS_ALIKE = str.maketrans("123456789", "0" * 9)
_NOT_A_DATE = np.datetime64("NaT", "s")
# In a table, this many distinct days in order are evidence; fewer may be so by luck.
ORDER_EVIDENCE = 6


# The zero of a clock or the end of a calendar, in Unix, Windows, Excel, SQL Server, macOS and others.
_PLACEHOLDER_DAYS = np.array(
    "1601-01-01 1753-01-01 1899-12-30 1899-12-31 1900-01-01 1904-01-01 1969-12-31 1970-01-01 1980-01-01 "  # noqa: SIM905
    "2000-12-31 2001-01-01 2038-01-19 2099-01-01 2099-12-31 2100-01-01".split(),
    "datetime64[D]",
)
_EARLIEST, _LATEST = np.datetime64("0101-01-01"), np.datetime64("2200-01-01")


class DayOrder(NamedTuple):
    """What is known of whether the "day" or the "month" comes first, apart from the dates themselves."""

    said: str | None = None
    usual: str | None = None  # said of the corpus's earlier files
    in_order: bool = False  # the file runs from old to new


def _calendar_day(year: int, month: int, day: int, has_century: bool = True) -> date | None:
    if not has_century:
        year += 2000 if year <= date.today().year % 100 + 1 else 1900
    year -= BUDDHIST_YEARS * (2450 < year < 2650)
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _solar_hijri_day(year: int, month: int, day: int) -> date | None:
    """Iran's calendar: six months of 31 days, then months of 30, with eight leap years in 33."""
    if year > date.today().year - SOLAR_HIJRI_YEARS:
        raise UserError(
            f"the year {year} seems to be of the lunar Hijri calendar, which is not read. "
            "Export it again with Gregorian dates."
        )
    if not (1 <= month <= 12 and 1 <= day <= (31 if month <= 6 else 30)):
        return None

    def days_before(year: int) -> int:
        return 365 * year + (8 * year + 21) // 33

    new_year = date(2022, 3, 21) + timedelta(days_before(year) - days_before(1401))
    return new_year + timedelta(30 * (month - 1) + min(month - 1, 6) + day - 1)


def _worded_day(text: str) -> date | None:
    # Without a year or a month's name, the libraries would fill in today.
    if not re.search(r"\d{4}|\d\d.*[^\W\d]{3}|[^\W\d]{3}.*\d\d", text) or len(text) > 60:
        return None
    # Words after the last number ("at", "a las", "kello") only introduce the clock.
    text = re.sub(r"(?<=\d{4})\D+$", "", text.strip(" ,"))
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # advice on pandas's own options
        english = pd.to_datetime(text, errors="coerce") if text.isascii() else pd.NaT
    if not pd.isna(english):
        return date(english.year, english.month, english.day) if english.year > 1000 else None
    import dateparser

    settings: Any = {
        "PREFER_DAY_OF_MONTH": "first",
        "REQUIRE_PARTS": ["month", "year"],
        "PARSERS": ["absolute-time"],
    }
    for attempt in (text, re.sub(r"^[^\d,]+,|,[^\d,]+$", "", text)):  # without the weekday
        with suppress(ValueError, OverflowError):
            if found := dateparser.parse(attempt, settings=settings):
                return date(found.year, found.month, found.day)
    return None


def _read_day(text: str, has_clock: bool) -> tuple[date | None, ...]:
    """The day under each of the readings."""
    text = text.rstrip(" T").strip(" ,")
    if re.fullmatch(r"\d{4}-?W\d\d(?:-?\d)?", text):
        with suppress(ValueError):
            return (date.fromisoformat(text),) * 3
    if match := _MONTH_AND_YEAR.fullmatch(text):
        return (_calendar_day(int(match[2]), int(match[1]), 1),) * 3
    match = _NUMERIC_DAY.fullmatch(text)
    if not match or (match[2] == " " and not match[4]) or (len(match[1]) < 4 and not match[4]):
        return (_worded_day(text),) * 3
    fields = int(match[1]), int(match[3]), int(match[4] or 1)
    # Medieval dates come without a clock, and seldom as 1401/3/28 or in Persian digits.
    if fields[0] in _HIJRI_YEARS and (has_clock or match[2] == "/" or not match[1].isascii()):
        return (_solar_hijri_day(*fields),) * 3
    if fields[2] in _HIJRI_YEARS and (has_clock or not match[1].isascii()):
        return (_solar_hijri_day(*reversed(fields)),) * 3
    if len(match[1]) == 4:
        return (_calendar_day(*fields),) * 3
    day_first, month_first, year_first = (
        _calendar_day(fields[year], fields[month], fields[day], has_century=len(match[4]) > 2)
        for year, month, day in _READINGS.values()
    )
    return day_first, month_first, year_first if len(match[4]) <= 2 else None


def _disorder(days: Array, either_way: bool) -> int:
    """Days by which a sequence runs backwards, leaving out the small reversals of real exports."""
    steps = np.diff(days[~np.isnat(days)]).astype(np.int64)
    backwards = -int(steps[steps < -2].sum())
    forwards = int(steps[steps > 2].sum())
    return min(backwards, forwards) if either_way else backwards


def _choose_reading(readings: Array, texts: Sequence[str], sequence: Array, order: DayOrder) -> int:
    """`readings` is (distinct days, 3); `sequence` gives each record's distinct day."""
    in_order = order.in_order
    failures = np.isnat(readings).sum(axis=0)
    differ = np.flatnonzero(readings[:, 0].view(np.int64) != readings[:, 1].view(np.int64))
    disorder = [_disorder(readings[sequence, reading], either_way=not in_order) for reading in range(3)]
    fitting = [reading for reading in (0, 1) if failures[reading] == failures[:2].min()]
    # The user's word settles a doubt. It does not overrule a 13th month in one of several files.
    if order.said and (chosen := list(_READINGS).index(order.said)) in fitting:
        return chosen
    if in_order and failures[2] <= failures.min() and disorder[2] == 0 < min(disorder[r] for r in fitting):
        return 2
    if len(fitting) == 1 or not len(differ):
        return fitting[0]
    if in_order or len(readings) >= ORDER_EVIDENCE:
        for reading in fitting:
            if 10 * disorder[reading] < disorder[1 - reading]:
                return reading
    example = texts[differ[0]].strip(" ,")
    if "." in example and "/" not in example:
        return 0  # No country writes month.day.year.
    if order.usual:
        return list(_READINGS).index(order.usual)
    raise UserError(
        f"cannot tell whether the day or the month comes first in dates such as {example}. "
        "Add --day-first or --month-first."
    )


def _seconds_into_day(clock: str) -> int:
    match = _CLOCK_FIELDS.search(clock)
    if not match:
        return 0
    hour = int(match[1])
    if _IS_AFTERNOON.search(clock):
        hour = hour % 12 + 12
    elif _IS_MORNING.search(clock):
        hour %= 12
    return min(hour * 3600 + int(match[2]) * 60 + int(match[3] or 0), DAY - 1)


@lru_cache(maxsize=1 << 16)
def _clock_span(shape: str) -> tuple[int, int]:
    return found.span() if (found := _CLOCK.search(shape)) else (0, 0)


def _from_text(values: list[str], order: DayOrder) -> tuple[Array, Array]:
    if any(map(_PACKED.match, values[:100])):
        values = [_PACKED.sub(r"\1-\2-\3T\4:\5:", value) for value in values]
    # Where the clock lies depends only on a value's shape, and a million values have a handful of shapes.
    shapes = "\n".join(values).translate(_DIGITS_ALIKE).split("\n")
    spans = list(zip(values, map(_clock_span, shapes), strict=True))
    day_codes, days = pd.factorize(
        np.array([value[:start] + value[end:] for value, (start, end) in spans], object)
    )
    clock_codes, clocks = pd.factorize(np.array([value[start:end] for value, (start, end) in spans], object))
    seconds = np.array([_seconds_into_day(clock) for clock in clocks], "timedelta64[s]")
    has_clock = bool(seconds.any())
    readings = np.array(
        [_read_day(" ".join(day.split()), has_clock) for day in days], "datetime64[D]"
    ).reshape(-1, 3)
    chosen = _choose_reading(readings, list(days), day_codes, order)
    universal = np.array([bool(_UNIVERSAL.search(clock)) for clock in clocks], bool)
    return readings[day_codes, chosen] + seconds[clock_codes], universal[clock_codes]


def _from_numbers(numbers: Array) -> tuple[Array, Array]:
    """Years, spreadsheet serials, YYYYMMDD and epochs in any unit differ enough in size to tell apart."""
    times = np.full(len(numbers), _NOT_A_DATE)
    years = (numbers >= 1000) & (numbers < 2200)
    times[years] = (numbers[years].astype(np.int64) - 1970).astype("datetime64[Y]")
    serials = (numbers >= 10_000) & (numbers < 80_000)
    times[serials] = np.datetime64("1899-12-30") + np.rint(numbers[serials] * DAY).astype("timedelta64[s]")
    for low, high, layout in ((1e5, 2.2e5, "%Y%m"), (1e7, 2.2e7, "%Y%m%d"), (1.9e13, 2.2e13, "%Y%m%d%H%M%S")):
        if (packed := (numbers >= low) & (numbers < high)).any():
            digits = numbers[packed].astype(np.int64).astype(str)
            times[packed] = pd.to_datetime(digits, format=layout, errors="coerce").to_numpy(TIME)
    epochs = np.zeros(len(numbers), bool)
    for unit in (1, 1e3, 1e6, 1e9):
        fits = (numbers >= 1e8 * unit) & (numbers < 7e9 * unit)
        times[fits] = (numbers[fits] // unit).astype(np.int64).astype(TIME)
        epochs |= fits
    return times, epochs


def _as_number(value: Any) -> float:
    if isinstance(value, str):
        return float(value) if value.replace(".", "", 1).isdecimal() else np.nan
    return float(value) if isinstance(value, int | float) and abs(value) < 1e20 else np.nan


def local_times(values: Sequence[Any], zone: str, order: DayOrder | None = None) -> Array:
    """One file's dates as local times, NaT where a value is no date.

    A local time stays as written; epochs and UTC times move to `zone`.
    """
    codes, distinct = pd.factorize(np.fromiter(values, object, len(values)))
    numbers = np.array([_as_number(value) for value in distinct], float)
    times, universal = _from_numbers(numbers)
    if len(worded := np.flatnonzero(np.isnan(numbers))):
        times[worded], universal[worded] = _from_text(
            [str(value).replace("\n", " ") for value in distinct[worded]], order or DayOrder()
        )
    universal &= (times >= np.datetime64("1700")) & (times < _LATEST)  # as far as pandas converts
    # Nothing but midnights is a column of dates, which belong to no zone.
    if (times[universal].astype(np.int64) % DAY).any():
        moments = pd.DatetimeIndex(times[universal], tz="UTC")
        times[universal] = moments.tz_convert(zone).tz_localize(None).to_numpy(TIME)
    result: Array = np.append(times, _NOT_A_DATE)[codes]
    return result


def placeholders(times: Array) -> Array:
    """A mask of the times that a program wrote for want of a date.

    A day such as 1970-01-01 is real among other old dates, and a placeholder when it lies far from them all.
    """
    days = times.astype("datetime64[D]")
    impossible = (days < _EARLIEST) | (days >= _LATEST)
    suspect = np.isin(days, _PLACEHOLDER_DAYS)
    real = np.unique(days[~(impossible | suspect | np.isnat(days))])
    if (real == real.astype("datetime64[Y]")).all():  # Among bare years, 1970 is one more.
        return impossible
    reach = max(5 * 365, 3 * int(np.diff(real).astype(int).max(initial=0)))
    return np.asarray(impossible | (suspect & ((days < real[0] - reach) | (days > real[-1] + reach))))

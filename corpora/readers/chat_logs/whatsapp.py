"""WhatsApp's exported chats, from Android and iOS, in any locale."""

import re
from datetime import date, timedelta
from functools import lru_cache

from wordshell.corpora.readers.chat_logs.layouts import (
    SAMPLE_LINES,
    are_enough,
    entries,
    first_lines,
    without_copy_number,
)
from wordshell.corpora.readers.chat_logs.whatsapp_notices import is_attachment, is_notice, is_poll
from wordshell.corpora.readers.documents.not_prose import LOG_LEVEL
from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped, Unreadable
from wordshell.corpora.readers.source import Source

NAME = "whatsapp"
OLDEST_FIRST = True

_MARKS = "\u200e\u200f"
_START = rf"[{_MARKS}\ufeff]*"  # Joined exports have a byte order mark at each seam.
_DAY = r"(?P<day>\d{1,4}[\u200e\u200f]?[-/.] ?\d\d?[\u200e\u200f]?[-/.] ?\d{1,4})"
_CLOCK = r"(?P<clock>\d\d?(?:[:.]|\sh\s)\d\d(?:[:.]\d\d)?)(?P<after>[^\d\]:\-–,;|\t]{0,20}?)"
_DAY_FIRST = rf"{_DAY}(?P<before>[^\d\[\]]{{1,14}}){_CLOCK}"
_CLOCK_FIRST = rf"(?P<before>(?:[上下]午|午[前後]|오[전후] )?){_CLOCK},? {_DAY}"
_ANDROID = tuple(re.compile(rf"{_START}{stamp}\s[-–]\s(?P<rest>.*)") for stamp in (_DAY_FIRST, _CLOCK_FIRST))
_HEADERS = (
    re.compile(rf"{_START}\[{_START}{_DAY_FIRST}\]\s?(?:[-–]\s)?(?P<rest>.*)"),  # iOS
    *_ANDROID,
    re.compile(rf"{_START}{_DAY_FIRST}: (?P<rest>.*)"),  # iOS, until 2017
    re.compile(rf"{_START}{_DAY} (?P<before>)- {_CLOCK}; (?P<rest>.*)"),  # WhatsApp Viewer
    re.compile(rf"{_START}\[{_CLOCK_FIRST}\]\s?(?P<rest>.*)"),  # copied from WhatsApp Web
)
_SENDER = re.compile(r"(.{1,70}?):(?:\s|$)(.*)")
# With no space after it, the colon must not be that of a time, an address or a smiley, nor end a sentence.
_TIGHT_SENDER = re.compile(r"([^:]{0,69}[^:\s]):(?![\s/().,;]|(?<=\d:)\d)(.*)")
_BOTS = ("Meta AI",)
# A notice has no sender, but may hold a colon.
_NOT_A_NAME = re.compile(
    r"\S (?:changed|created|added|removed|pinned|turned) (?:the|this|group|you|a|on|off)\b|(?:\S+ ){8}"
)
_EDITED = re.compile(
    r"\s*(?:\u200e<[^<>]+>|<[^<>]*(?i:edit|bearbeitet|modifi|bewerkt|muokat|измен|düzenlen|redig|edyt|編集"
    r"|编辑|수정)[^<>]*>)$"
)


def _header_of(source: Source) -> re.Pattern[str] | None:
    """One layout holds for the whole file, so that a pasted chat stays inside its message."""
    opening = first_lines(source, 4)
    return next((header for line in opening for header in _HEADERS if header.match(line)), None)


@lru_cache(maxsize=4096)
def _author(sender: str) -> str | None:
    is_name = sum(map(sender.count, '"“”„«»')) % 2 == 0 and not _NOT_A_NAME.search(sender)
    return sender.lstrip("~\u202f\u00a0 ") if is_name else None


def _has_sender(rest: str) -> bool:
    return bool((sent := _SENDER.match(rest)) and _author(sent[1]) and not LOG_LEVEL.search(sent[1]))


def recognise(source: Source) -> bool:
    header = _header_of(source)
    found = list(filter(None, map(header.match, first_lines(source, SAMPLE_LINES)))) if header else []
    return are_enough(sum(_has_sender(match["rest"]) for match in found), len(found))


def _from_solar_hijri(year: int, month: int, day: int) -> date:
    """Eight years in 33 are leap years. Six months of 31 days come first, then months of 30."""

    def days_before(year: int) -> int:
        return 365 * year + (8 * year + 21) // 33

    into_year = 30 * (month - 1) + min(month - 1, 6) + day - 1
    new_year_1401 = date(2022, 3, 21)
    return new_year_1401 + timedelta(days_before(year) - days_before(1401) + into_year)


@lru_cache(maxsize=4096)
def _western_day(day: str) -> str:
    """No chat is older than 2009, so an earlier year belongs to another calendar."""
    fields = [int(field) for field in re.findall(r"\d+", day)]
    year = max(fields)
    if 1387 <= year < 1430:
        return _from_solar_hijri(*(fields if fields[0] == year else fields[::-1])).isoformat()
    if 1430 <= year < 1500:
        raise Unreadable("a chat dated by the lunar Hijri calendar", "export it with Gregorian dates")
    if day[-3] == "/" and "52" <= day[-2:] <= "99":  # Thailand's year 25xx
        return f"{day[:-2]}25{day[-2:]}"
    return day


def _date(header: re.Match[str]) -> str:
    day, before, clock, after = header.group("day", "before", "clock", "after")
    clock = f"{clock[:-5]}:{clock[-2:]}" if "h" in clock else clock.replace(".", ":")
    stamp = f"{_western_day(day)} {before.strip(' ,،')} {clock}{after}"
    return stamp if stamp.isascii() else stamp.replace("\u200e", "").replace("\u200f", "")


def _sent(rest: str, senders: set[str]) -> re.Match[str] | None:
    """The sender and the text. `A:b: c` is from `A:b`, unless `A` has written before."""
    sent = _SENDER.match(rest)
    if sent and ":" not in sent[1]:
        senders.add(sent[1])
        return sent
    tight = _TIGHT_SENDER.match(rest)
    return tight if tight and (not sent or tight[1] in senders) else sent


def _message(header: re.Match[str], more: list[str], is_ios: bool, senders: set[str]) -> Record | Skipped:
    rest = header["rest"]
    if not (sent := _sent(rest, senders)) or (author := _author(sent[1])) is None:
        return Skipped("notice", rest)
    if author in _BOTS:
        return Skipped("bot")
    first = sent[2]
    if is_ios and not first.isascii():
        # iOS puts a direction mark before whatever it wrote itself.
        if first.startswith(tuple(_MARKS)) and first[1:2] != "@" and not (more and first[1:2] == "<"):
            return Skipped("notice or attachment", first)
        if header.string.startswith(tuple(_MARKS)):
            first = re.sub(rf"^.*\.\w+ (?:• .*)?[{_MARKS}].*|[{_MARKS}][^{_MARKS}]*$", "", first)
    bare = first.strip(_MARKS + " ")
    if is_attachment(bare):
        if not any(more):
            return Skipped("attachment", bare)
        first = ""  # What follows is its caption.
    elif is_notice(bare) or (more and is_poll(bare, more)):
        return Skipped("deleted message or poll", bare)
    text = "\n".join([first, *more]).strip() if more else first
    return Record(_EDITED.sub("", text) if text.endswith(">") else text, _date(header), author)


def _chat_name(source: Source) -> str:
    """From `WhatsApp Chat with Tom (1).txt`, or from the zip or folder around iOS's `_chat.txt`."""
    path = source.path
    name = path.parent.name.removesuffix(".zip") if path.stem.startswith("_chat") else path.stem
    name = re.sub(r"(?i)^.*whatsapp(?:[ -]chat)? (?:-|\w{1,4}) ", "", name)
    return without_copy_number(name or path.stem, source)


def read(source: Source) -> Records:
    yield ChatName(_chat_name(source))
    pattern = _header_of(source) or _ANDROID[0]
    is_ios, senders = pattern not in _ANDROID, set[str]()
    for header, more in entries(source.lines(), pattern):
        if header:
            yield _message(header, more, is_ios, senders)
        else:
            yield from (Skipped("before the first message", line) for line in more if line.strip())

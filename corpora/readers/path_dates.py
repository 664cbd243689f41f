"""The date that a file's name, or the folders around it, give to what it holds."""

import re

from wordshell.corpora.readers.source import Source

_YEAR, _MONTH, _DAY = r"(?:1[6-9]|20)\d\d", r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
_WHOLE_DATE = rf"(?P<year>{_YEAR})(?P<gap>[-_. /]?)(?P<month>{_MONTH})(?P=gap)(?P<day>{_DAY})(?!\d)"
_IN_NAME = re.compile(rf"(?<!\d){_WHOLE_DATE}")
_OTHER_IN_NAME = re.compile(rf"(?<!\d)(?:\d\d?([-.])\d\d?\1\d{{4}}|\d{{4}}-{_MONTH}|^{_YEAR})(?!\d)")
# A folder's name has to start with the date: `export-2024-05-01` tells when it was saved, not written.
_IN_FOLDERS = re.compile(rf".*/{_WHOLE_DATE}")
_PERIOD_FOLDER = re.compile(rf".*/({_YEAR}(?:[-/]{_MONTH})?)/")


def _day(found: re.Match[str]) -> str:
    return "-".join(found.group("year", "month", "day"))


def date_in_path(source: Source) -> str | None:
    name, path = source.path.name, f"/{source.path}"
    if found := _IN_NAME.search(name):
        return _day(found)
    other = _OTHER_IN_NAME.search(name)
    if other and len(other[0]) > 4:
        return other[0]
    if found := _IN_FOLDERS.match(path):
        return _day(found)
    if period := _PERIOD_FOLDER.match(path):
        return period[1].replace("/", "-")
    return other[0] if other and not source.named else None

"""What a user may say about how files are read."""

import codecs
import re
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Annotated, Any

from wordshell.corpora.errors import UsageError
from wordshell.corpora.options import SEED, Checked, Option, decimal, flag, lower_case


def _encoding(name: Any) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError, TypeError):
        raise ValueError("an encoding such as utf-8, cp1252 or shift_jis") from None


@cache
def _zones() -> dict[str, str]:
    import zoneinfo

    return {zone.lower(): zone for zone in zoneinfo.available_timezones()}


def _zone(name: Any) -> str:
    if str(name).lower() not in _zones():
        raise ValueError("a time zone such as Europe/Madrid or UTC")
    return _zones()[str(name).lower()]


def _languages(codes: Any) -> str:
    if not re.fullmatch(r"[a-z]{2,3}(?:,[a-z]{2,3})*", text := str(codes).lower().replace(" ", "")):
        raise ValueError("ISO 639 codes such as en or en,hi")
    return text


@dataclass(frozen=True)
class LoadOptions(Checked):
    text: Annotated[str | None, Option("COLUMN", "The column of text; join several with commas")] = None
    date: Annotated[str | None, Option("COLUMN", "The column of dates")] = None
    author: Annotated[str | None, Option("COLUMN", "The column of authors")] = None
    day_first: Annotated[bool, flag("Read 03/04/2021 as 3 April")] = False
    month_first: Annotated[bool, flag("Read 03/04/2021 as March 4")] = False
    encoding: Annotated[
        str | None, Option("NAME", "The files' encoding, if it is detected wrongly", _encoding)
    ] = None
    format: Annotated[
        str | None, Option("NAME", "The files' format, if it is detected wrongly", lower_case)
    ] = None
    timezone: Annotated[
        str | None, Option("ZONE", "Where epoch and UTC times were written (default: here)", _zone)
    ] = None
    sample: Annotated[
        float | None, Option("SHARE", "Keep this share of each file, such as 0.1", decimal(1e-6, 1))
    ] = None
    seed: Annotated[int, SEED] = 0  # of the sample
    unique: Annotated[bool, flag("Keep only the first of documents with the same text")] = False
    drop_profane: Annotated[bool, flag("Drop documents with swear words or slurs")] = False
    no_header: Annotated[bool, flag("A table's first row is data")] = False
    keep_retweets: Annotated[bool, flag("Count retweets as documents")] = False
    lang: Annotated[
        str | None, Option("CODES", "The text's languages, such as en,hi (default: detected)", _languages)
    ] = None
    # For `add`: the `text`, `date`, `author` and `order` of earlier loads, used where they fit a file.
    earlier: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.day_first and self.month_first:
            raise UsageError("Give either --day-first or --month-first.")

    @property
    def order(self) -> str | None:
        return "day" if self.day_first else "month" if self.month_first else None

    @property
    def remembered(self) -> dict[str, str]:
        """`earlier` for the next `add`."""
        said = {name: getattr(self, name) for name in ("text", "date", "author", "order")}
        return self.earlier | {name: value for name, value in said.items() if value}

    def as_fingerprinted(self) -> dict[str, Any]:
        """Stored fingerprints cover the options that format 1 began with, so later ones count only when
        set."""
        later = ("no_header", "keep_retweets", "lang")
        return {name: value for name, value in asdict(self).items() if value or name not in later}

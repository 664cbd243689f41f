"""What a user may say about how files are read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LoadOptions:
    text: str | None = None
    date: str | None = None
    author: str | None = None
    day_first: bool = False
    month_first: bool = False
    encoding: str | None = None
    format: str | None = None
    timezone: str | None = None
    sample: float | None = None
    seed: int = 0  # of the sample
    unique: bool = False
    drop_profane: bool = False

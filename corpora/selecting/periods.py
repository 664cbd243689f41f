"""Documents by hour, day, week, month or year."""

from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.selection import Selection

STEPS = ("day", "week", "month", "year")
MOST_PERIODS = 100_000
_DAYS_IN_STEP = (1, 7, 30, 365)


class Periods(NamedTuple):
    """Every period from a selection's first dated document to its last, the empty ones too."""

    step: str
    starts: Array  # datetime64, in the unit that names the period; a week is named by its Monday
    of_document: Array  # -1 where a document is undated or not selected

    @property
    def labels(self) -> list[str]:
        return list(
            np.datetime_as_string(
                self.starts.astype("datetime64[m]") if self.step == "hour" else self.starts
            ).tolist()
        )

    def totals(self, weights: Array) -> Array:
        return np.bincount(self.of_document + 1, weights, len(self.starts) + 1)[1:]


def periods_of(selection: Selection, step: str | None, most: int = 150) -> Periods:
    """Without a `step`, the finest one that gives at most `most` periods."""
    corpus = selection.corpus
    corpus.require_dates()
    mask = selection.mask[: corpus.dated]
    if not mask.any():
        raise UserError(f"No dated document matches {selection.text}.")
    ends = [mask.argmax(), len(mask) - 1 - mask[::-1].argmax()]
    first, last = corpus.days[ends]
    span = int((last - first).astype(int))
    step = step or next(
        (name for name, days in zip(STEPS, _DAYS_IN_STEP, strict=True) if span < most * days), "year"
    )
    if step == "hour":
        corpus.require_clock_times()
        first_hour, last_hour = corpus.times[ends].astype("datetime64[h]")
        starts = np.arange(first_hour, last_hour + 1)
    elif step == "week":
        starts = np.arange(first - (first.astype(int) + 3) % 7, last + 1, 7)  # day 0 was a Thursday
    else:
        unit = f"datetime64[{step[0].upper()}]"
        starts = np.arange(first.astype(unit), last.astype(unit) + 1)
    if len(starts) > MOST_PERIODS:
        raise UserError(
            f"From {first} to {last} there are {len(starts):,} {step}s, and the limit is {MOST_PERIODS:,}. "
            "Take a longer period with --by, or fewer dates with --in."
        )
    times = corpus.times[: corpus.dated]
    edges = np.r_[0, times.searchsorted(starts[1:].astype(times.dtype)), corpus.dated, len(corpus)]
    of_document = np.repeat(np.r_[np.arange(len(starts)), -1].astype(np.int32), np.diff(edges))
    of_document[~selection.mask] = -1
    return Periods(step, starts, of_document)

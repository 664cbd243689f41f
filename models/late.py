"""The modules that answer questions. Each is imported at its first use, to keep a cold query fast."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = [
    "aliases",
    "builder",
    "competitors",
    "counts",
    "exchange",
    "info",
    "listing",
    "mood",
    "prediction",
    "reading",
    "report",
    "stories",
    "tally",
    "teaching",
    "timelines",
    "topics",
    "training",
    "vectors",
]


class _LateModule:
    def __init__(self, name: str) -> None:
        self._name = f"wordshell.models.{name}"

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


if TYPE_CHECKING:
    from wordshell.models.building import answers as training
    from wordshell.models.building import builder
    from wordshell.models.competitors import answers as competitors
    from wordshell.models.counts import answers as counts
    from wordshell.models.keeping import aliases, exchange, info, listing, teaching
    from wordshell.models.mood import answers as mood
    from wordshell.models.predictor import answers as prediction
    from wordshell.models.reading import answers as reading
    from wordshell.models.report import answers as report
    from wordshell.models.stories import answers as stories
    from wordshell.models.tally import answers as tally
    from wordshell.models.topics import answers as topics
    from wordshell.models.topics import timelines
    from wordshell.models.vectors import answers as vectors
else:
    aliases = _LateModule("keeping.aliases")
    builder = _LateModule("building.builder")
    training = _LateModule("building.answers")
    competitors = _LateModule("competitors.answers")
    counts = _LateModule("counts.answers")
    exchange = _LateModule("keeping.exchange")
    info = _LateModule("keeping.info")
    listing = _LateModule("keeping.listing")
    teaching = _LateModule("keeping.teaching")
    mood = _LateModule("mood.answers")
    prediction = _LateModule("predictor.answers")
    reading = _LateModule("reading.answers")
    tally = _LateModule("tally.answers")
    report = _LateModule("report.answers")
    stories = _LateModule("stories.answers")
    topics = _LateModule("topics.answers")
    timelines = _LateModule("topics.timelines")
    vectors = _LateModule("vectors.answers")

"""What `train` returns."""

from dataclasses import dataclass

from wordshell.corpora.errors import UserError
from wordshell.models.building.request import LOADING, BuildLog, Request
from wordshell.models.results import Result
from wordshell.models.warnings import Caveat, InputReused, NotBuilt


@dataclass(frozen=True)
class Built:
    model: str
    seconds: float  # zero if it was up to date


class Training(Result[Built, None]):
    pass


def training_result(request: Request, log: BuildLog) -> Training:
    """It is an error if no model at all could be built."""
    rows = [Built(task, seconds or 0.0) for task, seconds in log.finished.items() if task != LOADING]
    if log.refused and not rows:
        raise UserError(" ".join(log.refused.values()))
    warnings: list[Caveat] = [NotBuilt(model, reason) for model, reason in log.refused.items()]
    warnings += [InputReused(request.name)] if request.reuses_input else []
    return Training(rows, None, warnings=warnings, corpus=request.name)

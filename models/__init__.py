"""The library: `from wordshell.models import Library`. Names are imported when they are first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordshell.corpora.errors import NeedsForce, UsageError, UserError
    from wordshell.models.building.request import LOADING, Progress, Request
    from wordshell.models.dataset import Dataset
    from wordshell.models.library import Library
    from wordshell.models.mood.head import WORD_LISTS
    from wordshell.models.opened import NotTrained
    from wordshell.models.options import (
        LOADING_OPTIONS,
        PRETRAINED_OPTIONS,
        RESOURCE_OPTIONS,
        Expression,
        Force,
        Name,
        With,
    )
    from wordshell.models.registry import DEFAULT_MODELS, TRAINING_OPTIONS
    from wordshell.models.results import Result

_HOMES = {
    "corpora.errors": ("NeedsForce", "UsageError", "UserError"),
    "models.library": ("Library",),
    "models.dataset": ("Dataset",),
    "models.mood.head": ("WORD_LISTS",),
    "models.results": ("Result",),
    "models.opened": ("NotTrained",),
    "models.registry": ("DEFAULT_MODELS", "TRAINING_OPTIONS"),
    "models.options": (
        "LOADING_OPTIONS",
        "PRETRAINED_OPTIONS",
        "RESOURCE_OPTIONS",
        "Expression",
        "Force",
        "Name",
        "With",
    ),
    "models.building.request": ("LOADING", "Progress", "Request"),
}
__all__ = [
    "DEFAULT_MODELS",
    "LOADING",
    "LOADING_OPTIONS",
    "PRETRAINED_OPTIONS",
    "RESOURCE_OPTIONS",
    "TRAINING_OPTIONS",
    "WORD_LISTS",
    "Dataset",
    "Expression",
    "Force",
    "Library",
    "Name",
    "NeedsForce",
    "NotTrained",
    "Progress",
    "Request",
    "Result",
    "UsageError",
    "UserError",
    "With",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"wordshell.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

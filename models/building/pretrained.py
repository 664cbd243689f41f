"""Whether a build uses pretrained models, and whether it may download them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from wordshell.corpora.errors import UsageError
from wordshell.corpora.options import take
from wordshell.models.building.request import Request
from wordshell.models.meaning.settings import MeaningSettings
from wordshell.models.options import PRETRAINED_OPTIONS
from wordshell.models.registry import MEANING, StoredSettings

PRETRAINED = "pretrained"  # its key among a corpus's remembered settings


@dataclass(frozen=True)
class Download:
    source: str
    size: int | None  # in bytes; None where only the hub could tell


def with_pretrained_choice(request: Request, given: dict[str, Any], only: Collection[str]) -> Request:
    """Takes the two switches out of `given`.

    Naming meaning or one of its settings switches it on too, but only --pretrained agrees to a download.
    """
    switches = take(given, PRETRAINED_OPTIONS)
    said = {name: PRETRAINED_OPTIONS[name].accept(name, value) for name, value in switches.items()}
    is_on = (
        said.get("pretrained") or MEANING.name in only or any(name in given for name in MEANING.field_names)
    )
    is_off = said.get("no_pretrained") or said.get("pretrained") is False
    if is_on and is_off:
        raise UsageError(
            "--no-pretrained cannot go with --pretrained, --only meaning or a setting of meaning."
        )
    choice = True if is_on else False if is_off or (request.reset and not only) else None
    return replace(request, pretrained=choice, may_download=said.get("pretrained", False))


def uses_pretrained(request: Request, remembered: StoredSettings) -> bool:
    return bool(remembered.get(PRETRAINED)) if request.pretrained is None else request.pretrained


def encoder_source(settings: MeaningSettings) -> str:
    """A hub name, or a folder's whole path, which stays right when the shell is started elsewhere."""
    from wordshell.models.pretrained.cache import local_folder
    from wordshell.models.pretrained.encoder import DEFAULT_ENCODER

    source = settings.encoder or DEFAULT_ENCODER
    return str(local_folder(source) or source)


def download_for(request: Request, remembered: StoredSettings) -> Download | None:
    """What the request needs that is not on this computer. This never uses the network."""
    if MEANING.name not in request.models:
        return None
    from wordshell.models.pretrained.download import PINS, is_fetched

    source = encoder_source(MEANING.remembered(remembered).changed(**request.models[MEANING.name]))
    return None if is_fetched(source) else Download(source, PINS[source].size if source in PINS else None)

"""Whether a build uses pretrained models, and whether it may download them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from wordshell.corpora.errors import UsageError
from wordshell.corpora.options import take
from wordshell.models.building.request import Request
from wordshell.models.meaning.settings import MeaningSettings
from wordshell.models.options import PRETRAINED_OPTIONS
from wordshell.models.predictor.settings import DEFAULT_LANGUAGE_MODEL
from wordshell.models.registry import LANGUAGE, MEANING, PREDICTOR, TOPICS, StoredSettings

PRETRAINED = "pretrained"  # its key among a corpus's remembered settings


@dataclass(frozen=True)
class Download:
    sizes: dict[str, int | None]  # in bytes, by model; None where only the hub could tell

    @property
    def source(self) -> str:
        return " and ".join(self.sizes)

    @property
    def size(self) -> int | None:
        return None if None in self.sizes.values() else sum(filter(None, self.sizes.values()))

    def __str__(self) -> str:
        return " and ".join(
            f"{source} ({size / 1e6:,.0f} MB)" if size else source for source, size in self.sizes.items()
        )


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
    if (is_on or given.get(LANGUAGE.switch)) and is_off:
        raise UsageError(
            "--no-pretrained cannot go with --pretrained, --language-model, --only meaning or a setting "
            "of meaning."
        )
    if is_on and only and not {MEANING.name, TOPICS.name} & set(only):  # The encoder is left as it is.
        return replace(request, may_download=said.get("pretrained", False))
    choice = True if is_on else False if is_off or (request.reset and not only) else None
    return replace(request, pretrained=choice, may_download=said.get("pretrained", False))


def uses_pretrained(request: Request, remembered: StoredSettings) -> bool:
    return bool(remembered.get(PRETRAINED)) if request.pretrained is None else request.pretrained


def _whole_source(source: str) -> str:
    """A hub name, or a folder's whole path, which stays right when the shell is started elsewhere."""
    from wordshell.models.pretrained.cache import local_folder

    return str(local_folder(source) or source)


def encoder_source(settings: MeaningSettings) -> str:
    from wordshell.models.pretrained.encoder import DEFAULT_ENCODER

    return _whole_source(settings.encoder or DEFAULT_ENCODER)


def language_model_choice(request: Request, given: dict[str, Any], remembered: StoredSettings) -> str | None:
    """The language model that the predictor is to have, once this request is built."""
    if request.pretrained is False:
        return None
    chosen = PREDICTOR.remembered(remembered).changed(
        **{name: value for name, value in given.items() if name == LANGUAGE.switch}
    )
    source = chosen.language_model or (DEFAULT_LANGUAGE_MODEL if request.may_download else None)
    return source and _whole_source(source)


def download_for(request: Request, remembered: StoredSettings) -> Download | None:
    """What the request needs that is not on this computer. This never uses the network."""
    if not request.models.keys() & {LANGUAGE.name, MEANING.name}:
        return None
    from wordshell.models.pretrained.bert import SENTENCE_ENCODER
    from wordshell.models.pretrained.download import PINS, is_fetched
    from wordshell.models.pretrained.llama import LANGUAGE_MODEL

    needed = []
    if LANGUAGE.name in request.models:
        predictor = PREDICTOR.remembered(remembered).changed(**request.models.get(PREDICTOR.name, {}))
        needed.append((predictor.language_model, LANGUAGE_MODEL))
    if MEANING.name in request.models:
        meaning = MEANING.remembered(remembered).changed(**request.models[MEANING.name])
        needed.append((encoder_source(meaning), SENTENCE_ENCODER))
    missing = [source for source, recipe in needed if source and not is_fetched(source, recipe)]
    sizes = {source: PINS[source].size if source in PINS else None for source in missing}
    return Download(sizes) if sizes else None

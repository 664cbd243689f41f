"""From what a user says to a request for a build. Nothing is changed here, so every mistake shows early."""

import os
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from wordshell.corpora.compute.work import Resources
from wordshell.corpora.documents import text_meta
from wordshell.corpora.errors import NeedsForce, UsageError, UserError
from wordshell.corpora.ingest.inputs import READERS_VERSION, Files, Frame, Inputs
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.ingest.paths import find_paths
from wordshell.corpora.options import take
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import parse_terms
from wordshell.corpora.store.folder import StoredCorpus
from wordshell.corpora.store.pointer import TEXT
from wordshell.corpora.wording import did_you_mean
from wordshell.models.building.pretrained import (
    Download,
    download_for,
    language_model_choice,
    uses_pretrained,
    with_pretrained_choice,
)
from wordshell.models.building.request import Request
from wordshell.models.opened import OpenStore
from wordshell.models.options import LOADING_OPTIONS, PRETRAINED_OPTIONS, RESOURCE_OPTIONS
from wordshell.models.registry import (
    DEFAULT_MODELS,
    LANGUAGE,
    MAIN_MODELS,
    MEANING,
    MODELS,
    PREDICTOR,
    SWEEP,
    TOPICS,
    TRAINING_OPTIONS,
    StoredSettings,
)

Sources = Any  # a path or pattern, a sequence of them, or a pandas DataFrame


def inputs_of(sources: Sources) -> Inputs:
    if hasattr(sources, "itertuples"):
        return Frame(sources)
    patterns = [sources] if isinstance(sources, str | os.PathLike) else sources
    if not (
        isinstance(patterns, list | tuple)
        and patterns
        and all(isinstance(one, str | os.PathLike) for one in patterns)
    ):
        raise UsageError("Give a path, a list of paths or a pandas DataFrame.")
    return Files(find_paths(list(map(os.fspath, patterns))))


def _refuse_others(given: dict[str, Any], known: Iterable[str]) -> None:
    for name in given:
        raise UsageError(f"There is no option '{name}'.{did_you_mean(name, known)}")


def _take_loading(given: dict[str, Any]) -> dict[str, Any]:
    """Remove the options about reading. The seed stays, since it serves training too."""
    loading = take(given, {name: option for name, option in LOADING_OPTIONS.items() if name != "seed"})
    if loading.get("sample"):
        loading["seed"] = given.get("seed", 0)
    return loading


def claim(stored: StoredCorpus, force: bool) -> bool:
    """Whether something stored under this name is to be replaced, which the user must agree to."""
    stored.check_writable()
    if stored.exists() and not force:
        raise NeedsForce(
            f"A corpus called {stored.name} exists (--as gives this one another name). Replace "
            "it, and what you "
            "taught it if this is other text?"
        )
    return stored.exists()


def _holds(stored: StoredCorpus, inputs: Inputs, loading: LoadOptions, force: bool) -> bool:
    """Whether reading these inputs would give what the corpus has already."""
    stored.pointer()  # Damaged text can be replaced, but a newer format is refused here.
    try:
        text = stored.part(TEXT)
    except UserError:
        return False
    if text is None or text_meta(text)["inputs"] != inputs.fingerprint(loading):
        return False
    may_differ = text_meta(text).get("added") or text_meta(text).get("readers") != READERS_VERSION
    return not (force and may_differ)


def _with_models(
    request: Request, names: Collection[str], given: dict[str, Any], remembered: StoredSettings
) -> Request:
    """The request with these models, the changes that belong to each, and the extensions that are on."""
    _refuse_others(
        {name: None for name in given if name not in TRAINING_OPTIONS},
        [*TRAINING_OPTIONS, *LOADING_OPTIONS, *PRETRAINED_OPTIONS],
    )
    models: dict[str, dict[str, Any]] = {}
    for kind in MODELS.values():
        if kind.name in names:
            models[kind.name] = {name: given[name] for name in kind.field_names if name in given}
            remembered = kind.remembering(
                kind.remembered(remembered).changed(**models[kind.name]), remembered
            )
        elif kind.based_on and kind.based_on.name in names and kind.is_switched_on(remembered):
            models[kind.name] = {}
    for name in given.keys() - {name for changes in models.values() for name in changes}:
        owner = next(kind.name for kind in MODELS.values() if name in kind.field_names)
        raise UsageError(f"--{name.replace('_', '-')} is a setting of the {owner}, which --only leaves out.")
    return replace(request, models=models)


class Planner:
    def __init__(self, corpora: OpenStore) -> None:
        self.corpora, self.store = corpora, corpora.store

    def _loading(self, sources: Sources, name: str | None, loading: LoadOptions, force: bool) -> Request:
        inputs = inputs_of(sources)
        stored = self.store[name or inputs.corpus_name]
        if _holds(stored, inputs, loading, force):
            return Request(stored.name, reuses_input=True)
        return Request(stored.name, inputs, loading=loading, replaces=claim(stored, force) or force)

    def load(
        self, sources: Sources, *, name: str | None = None, force: bool = False, **given: Any
    ) -> Request:
        loading, resources = LoadOptions(**_take_loading(given)), Resources(**take(given, RESOURCE_OPTIONS))
        given.pop("seed", None)
        _refuse_others(given, LOADING_OPTIONS)
        return replace(self._loading(sources, name, loading, force), resources=resources)

    def train(
        self,
        corpus: str | None,
        sources: Sources = None,
        *,
        name: str | None = None,
        in_: str = "",
        only: Collection[str] | None = None,
        reset: bool = False,
        force: bool = False,
        **given: Any,
    ) -> Request:
        """Train new `sources` if there are any, else a copy of `corpus` if there is a `name`, else
        `corpus`."""
        loading, resources = _take_loading(given), Resources(**take(given, RESOURCE_OPTIONS))
        only = only.split(",") if isinstance(only, str) else only
        if in_ and (sources is not None or not name):
            raise UsageError(
                "--in trains on a copy of the current corpus, so it needs --as NAME and no path."
            )
        if sources is not None or corpus is None:
            request = self._loading(sources, name, LoadOptions(**loading), force)
        elif loading:
            raise UsageError(
                f"--{next(iter(loading)).replace('_', '-')} is about reading files, so it needs a PATH."
            )
        elif name and (in_ or name.lower() != corpus):
            Selection(self.corpora[corpus].corpus(), parse_terms(in_)).require_text()
            copy = self.store[name]
            request = Request(copy.name, copy_of=corpus, selection=in_, replaces=claim(copy, force) or force)
        else:
            request = Request(corpus)
        request = replace(request, resources=resources, reset=reset)
        request = with_pretrained_choice(request, given, only or ())
        remembered = self._remembered(request)
        names = {*(only or (MAIN_MODELS if uses_pretrained(request, remembered) else DEFAULT_MODELS))}
        if request.may_download and not names & {MEANING.name, TOPICS.name, PREDICTOR.name}:
            raise UsageError(
                "--pretrained serves meaning, topics and the predictor, which --only leaves out."
            )
        if request.may_download and TOPICS.name in names:
            names.add(MEANING.name)
        if PREDICTOR.name in names:
            language_model = language_model_choice(request, given, remembered)
            if language_model or PREDICTOR.remembered(remembered).language_model:
                given[LANGUAGE.switch] = language_model
        if request.pretrained is False and TOPICS.remembered(remembered).encoder_identity:
            names.add(TOPICS.name)
        return _with_models(request, names, given, remembered)

    def _remembered(self, request: Request) -> StoredSettings:
        starts_afresh = request.reset or (request.inputs and not request.adds)
        return {} if starts_afresh else self.store[request.copy_of or request.name].pointer().settings

    def download(self, request: Request) -> Download | None:
        """What would have to be downloaded for all of a request to be built."""
        return download_for(request, self._remembered(request))

    def add(self, corpus: str, sources: Sources, **given: Any) -> Request:
        """The models that the corpus has, or had before an `add` that was cut short, are renewed."""
        loading, resources = LoadOptions(**_take_loading(given)), Resources(**take(given, RESOURCE_OPTIONS))
        given.pop("seed", None)
        _refuse_others(given, LOADING_OPTIONS)
        inputs = inputs_of(sources)
        self.corpora[corpus].corpus()
        pointer = self.store[corpus].pointer()
        had = {*pointer.parts, *pointer.retired}.intersection(MAIN_MODELS)
        request = Request(corpus, inputs, adds=True, loading=loading, resources=resources)
        return _with_models(request, had, {}, pointer.settings)

    def sweep(self, corpus: str, span: tuple[int, int] | None, **given: Any) -> Request | None:
        """None if the corpus has that sweep already."""
        resources = Resources(**take(given, RESOURCE_OPTIONS))
        _refuse_others(given, RESOURCE_OPTIONS)
        stored = self.store[self.corpora[corpus].corpus().name]
        changes = {"fewest": span[0], "most": span[1]} if span else {}
        if SWEEP.is_current(
            stored.part(SWEEP.name), SWEEP.remembered(stored.pointer().settings).changed(**changes)
        ):
            return None
        return Request(corpus, models={SWEEP.name: changes}, resources=resources)

    def missing(self, corpus: str, *models: str) -> Request:
        """Build these models, and the index and a sample's text if they are missing too."""
        return Request(corpus, models={name: {} for name in MODELS if name in models})

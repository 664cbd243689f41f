"""Carrying out a request: load, index and train, publishing each part as it is finished."""

import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordshell.corpora.compute.cluster import on_cluster
from wordshell.corpora.compute.memory import default_memory, over_the_cap, require_memory
from wordshell.corpora.compute.work import Work, usable_cores
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import Documents, text_meta
from wordshell.corpora.errors import UserError
from wordshell.corpora.growth import Growth
from wordshell.corpora.ingest.inputs import Files, Inputs
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.samples import SAMPLES, write_sample
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import parse_terms
from wordshell.corpora.store.atomic_files import draft_of
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.store.home import Store
from wordshell.corpora.store.notes import Notes
from wordshell.corpora.store.pointer import INDEX, TEXT
from wordshell.corpora.store.replacement import is_same_corpus
from wordshell.corpora.vocabulary import Vocabulary
from wordshell.models.building.pretrained import PRETRAINED, encoder_source
from wordshell.models.building.request import (
    LOADING,
    Added,
    BuildLog,
    Event,
    Finished,
    OnProgress,
    Progress,
    Refused,
    Request,
)
from wordshell.models.document_values import STORED_MOODS, grown_moods, word_list_moods
from wordshell.models.keeping.aliases import keep_names_within
from wordshell.models.meaning.model import Meaning
from wordshell.models.meaning.settings import MeaningSettings
from wordshell.models.metadata import model_meta
from wordshell.models.opened import OpenCorpus
from wordshell.models.predictor.settings import LanguageSettings
from wordshell.models.registry import (
    LANGUAGE,
    MEANING,
    MODELS,
    PREDICTOR,
    SWEEP,
    TOPICS,
    ModelKind,
    StoredSettings,
    extensions_of,
)
from wordshell.models.topics.names import names_within
from wordshell.models.topics.settings import SWEEP_SHARE, TopicSettings

DOWNLOAD_SHARE = 0.1  # of the progress of building meaning, or the language model


class Builder:
    def __init__(self, store: Store, request: Request, report: Callable[[Event], None]) -> None:
        self.store, self.request, self.report = store, request, report
        self.stored = store[request.name]
        self._earlier_language_model: str | None = None  # It stays, if the one asked for cannot be had.
        # What `add` did to the text, and the models from before it.
        self._growth: Growth | None = None
        self._earlier_models: dict[str, Bundle] = {}
        resources = request.resources
        self.work = Work(
            resources.threads or usable_cores(),
            resources.memory or default_memory(),
            scratch=self.stored.folder,
        )

    def _work_on(self, task: str, share: float = 1.0) -> Work:
        return replace(
            self.work, on_progress=lambda stage, done: self.report(Progress(task, stage, share * done))
        )

    def _index(self, text: Bundle, work: Work) -> Bundle:
        from wordshell.corpora.index.build import build_index

        index = build_index(Documents.stored(text), work, text_meta(text).get("languages", []))
        corpus = Corpus(self.stored.name, text, index)
        index.arrays[STORED_MOODS] = word_list_moods(corpus)
        corpus.release()
        return index

    def _corpus(self, name: str) -> Corpus:
        text, index = self.store[name].parts(TEXT, INDEX)
        if text is None:
            raise UserError(f"{name} has no text. `load` some, or `use` another corpus.")
        if index is None:
            index = self._index(text, self._work_on(LOADING))
            if name == self.stored.name:
                self.stored.publish({INDEX: index})
        return OpenCorpus(self.store[name]).corpus_from(text, index)

    def _read(self, work: Work) -> Bundle:
        from wordshell.corpora.ingest.load import load_text

        if self.request.inputs:
            return load_text(self.request.inputs, self.request.loading, work)
        with tempfile.TemporaryDirectory(
            prefix=draft_of(Path("sample")).name, dir=self.stored.folder
        ) as folder:
            text = load_text(Files([write_sample(self.request.name, Path(folder))]), LoadOptions(), work)
        text_meta(text)["sample"] = self.request.name
        return text

    def _add(self, inputs: Inputs, work: Work) -> None:
        from wordshell.corpora.index.build import extend_index
        from wordshell.corpora.ingest.load import add_text

        before = self._corpus(self.request.name)
        text, is_new, report = add_text(before, inputs, self.request.loading, work)
        if text:
            index = extend_index(before, text, is_new, work)
            self._growth = Growth(before, Corpus(before.name, text, index, before.naming), is_new)
            work.stage("scoring moods", 0.97, 1.0)
            index.arrays[STORED_MOODS] = grown_moods(self._growth, work)
            self._earlier_models = OpenCorpus(self.stored).built_models()
            self.stored.publish({TEXT: text, INDEX: index})
            self._growth.after = self._corpus(before.name)  # mapped from disk, which frees the arrays
        self.report(Added(int(is_new.sum()), report.stored()))

    def _copy(self, source: str, work: Work) -> None:
        from wordshell.corpora.ingest.copies import copied_text

        chosen = Selection(self._corpus(source), parse_terms(self.request.selection)).require_text()
        text = copied_text(chosen, work)
        index = self._index(text, work) if chosen else chosen.corpus.index
        notes = self.store[source].notes()
        if is_same_corpus(self.stored, text):
            notes = self.stored.notes().merged_with(notes)
        notes.topic_names = names_within(Vocabulary(index.arrays), notes.topic_names)
        if chosen:
            keep_names_within(Corpus(self.stored.name, text, index), notes)
        settings = self.store[source].pointer().settings
        self.stored.publish({TEXT: text, INDEX: index}, settings, fresh=True, notes=notes)

    def _bring_text(self) -> None:
        request, work = self.request, self._work_on(LOADING)
        work.stage("starting", 0.0, 0.0)
        if request.adds and request.inputs:
            self._add(request.inputs, work)
        elif self.stored.exists() and not request.replaces:
            if not request.sample:  # which is the same whoever loads it
                raise UserError(
                    f"Another shell has just stored a corpus called {request.name}. --as gives "
                    "this one another name."
                )
        elif request.copy_of:
            self._copy(request.copy_of, work)
        else:
            text = self._read(work)
            notes = None if is_same_corpus(self.stored, text) else Notes()
            self.stored.publish({TEXT: text, INDEX: self._index(text, work)}, {}, fresh=True, notes=notes)

    def _meaning_inputs(self, settings: MeaningSettings) -> tuple[MeaningSettings, dict[str, Any]]:
        """The settings with the encoder's identity, and what the trainer needs."""
        from wordshell.models.pretrained.download import fetch
        from wordshell.models.pretrained.encoder import open_encoder

        source = encoder_source(settings)
        if self.request.may_download:
            fetch(source, self._work_on(MEANING.name, DOWNLOAD_SHARE).on_progress)
        encoder = open_encoder(source, self.work.threads)
        settings = replace(settings, encoder=source, identity=encoder.identity)

        def publish_early(early: Bundle) -> None:
            self.stored.publish({MEANING.name: early}, self._remembering(MEANING, settings))

        return settings, {
            "encoder": encoder,
            "checkpoints": self.stored.checkpoints,
            "publish_early": publish_early,
            "may_download": self.request.may_download,
        }

    def _language_inputs(self, settings: LanguageSettings) -> tuple[LanguageSettings, dict[str, Any]]:
        from wordshell.models.pretrained.cache import identity_of
        from wordshell.models.pretrained.download import fetch, fetched_folder
        from wordshell.models.pretrained.llama import LANGUAGE_MODEL

        if not (source := settings.language_model):
            raise UserError("The language model needs the predictor, which was not built.")
        try:
            if self.request.may_download:
                fetch(source, self._work_on(LANGUAGE.name, DOWNLOAD_SHARE).on_progress, LANGUAGE_MODEL)
            folder = fetched_folder(source, LANGUAGE_MODEL)
        except UserError:
            if self.request.models.get(PREDICTOR.name, {}).get(LANGUAGE.switch):
                self._remember_language_model(self._earlier_language_model)
            raise
        inputs = {"ngrams": OpenCorpus(self.stored).model(PREDICTOR), "folder": folder}
        return replace(settings, identity=identity_of(folder)), inputs

    def _remember_language_model(self, source: str | None) -> None:
        stored = self.stored.pointer().settings
        if (settings := PREDICTOR.remembered(stored)).language_model != source:
            self.stored.publish({}, PREDICTOR.remembering(replace(settings, language_model=source), stored))

    def _drop_pretrained(self) -> None:
        self.stored.withdraw(LANGUAGE.name)
        self._remember_language_model(None)
        self.stored.checkpoints.clear()
        self.stored.withdraw(MEANING.name)
        settings = self.stored.pointer().settings
        if settings.pop(PRETRAINED, False):
            self.stored.publish({}, settings)

    def _remembering(self, kind: ModelKind[Any, Any], settings: Any) -> StoredSettings:
        remembered = kind.remembering(settings, self.stored.pointer().settings)
        return {**remembered, PRETRAINED: True} if kind.is_pretrained else remembered

    def _with_sweep_pick(
        self, settings: TopicSettings, corpus: Corpus, meaning: Meaning | None
    ) -> TopicSettings:
        """`auto` is the pick of the sweep over the remembered range, which runs unless it is stored."""
        if settings.topics != "auto":
            return replace(settings, swept=None)
        wanted = SWEEP.remembered(TOPICS.remembering(settings, self.stored.pointer().settings))
        sweep = self.stored.part(SWEEP.name)
        if sweep is None or not SWEEP.is_current(sweep, wanted):
            require_memory(corpus.words, self.work.memory)
            sweep = SWEEP.train(corpus, wanted, self._work_on(TOPICS.name, SWEEP_SHARE), meaning=meaning)
            self.stored.publish({SWEEP.name: sweep})
        return replace(settings, swept=SWEEP.open(sweep, corpus)["chosen"]["best"])

    def _extended(self, kind: ModelKind[Any, Any], settings: Any, inputs: dict[str, Any]) -> Bundle | None:
        """The model from before `add`, carried over to the new text, if it will still do."""
        earlier = self._earlier_models.pop(kind.name, None)
        if not (earlier and self._growth) or (kind is LANGUAGE and not kind.is_current(earlier, settings)):
            return None
        return kind.extend(earlier, self._growth, self._work_on(kind.name), **inputs)

    def _stays_behind(self, kind: ModelKind[Any, Any]) -> bool:
        """An `add` that brings nothing leaves a model as an earlier one carried it over."""
        built = self.stored.part(kind.name)
        return self.request.adds and built is not None and "unseen" in model_meta(built)

    def _is_up_to_date(self, kind: ModelKind[Any, Any], settings: Any) -> bool:
        built = self.stored.part(kind.name)
        return built is not None and kind.is_current(built, settings) and "unseen" not in model_meta(built)

    def _train(self, kind: ModelKind[Any, Any], corpus: Corpus) -> float | None:
        """Seconds taken, or None if it was up to date. Settings are remembered once they have worked."""
        started, stored = time.perf_counter(), self.stored.pointer().settings
        starts_afresh = self.request.reset and not kind.based_on
        settings = kind.remembered({} if starts_afresh else stored).changed(**self.request.models[kind.name])
        inputs: dict[str, Any] = {}
        if kind is MEANING:
            settings, inputs = self._meaning_inputs(settings)
        if kind is LANGUAGE:
            settings, inputs = self._language_inputs(settings)
        if kind in (TOPICS, SWEEP):
            meaning = inputs["meaning"] = OpenCorpus(self.stored).ready_model(MEANING)
            settings = replace(settings, encoder_identity=meaning and meaning.edition)
        built = {}
        if extended := self._extended(kind, settings, inputs):
            built[kind.name] = extended
        elif kind is TOPICS and not self._stays_behind(kind):
            ignored = zlib.crc32(corpus.is_ignored.nonzero()[0].astype("<i8").tobytes())
            settings = replace(self._with_sweep_pick(settings, corpus, meaning), ignored=ignored)
        remembered = self._remembering(kind, settings)
        if not (built or self._stays_behind(kind) or self._is_up_to_date(kind, settings)):
            require_memory(corpus.words, self.work.memory)
            corpus.release()
            built[kind.name] = kind.train(corpus, settings, self._work_on(kind.name), **inputs)
        self.stored.publish(built, remembered)
        for extension in extensions_of(kind):
            wanted = extension.remembered(remembered)
            if extension is LANGUAGE:  # The model in use is replaced only once another has been built.
                wanted = replace(wanted, language_model=self._earlier_language_model)
            fits = extension.is_current(self.stored.part(extension.name), wanted)
            if not (fits and extension.is_switched_on(remembered)):
                self.stored.withdraw(extension.name)
        return time.perf_counter() - started if built else None

    def run(self) -> None:
        self.store.tidy()
        address = self.request.resources.cluster
        with (
            on_cluster(address) if address else nullcontext(0) as self.work.cluster_threads,
            self.stored.writing(),
        ):
            if self.request.brings_text:
                started = time.perf_counter()
                self._bring_text()
                self.report(Finished(LOADING, time.perf_counter() - started))
            corpus = self._corpus(self.stored.name)
            if self.request.pretrained is False:
                self._drop_pretrained()
            self._earlier_language_model = PREDICTOR.remembered(self.stored.pointer().settings).language_model
            for name in self.request.models:
                try:
                    self.report(Finished(name, self._train(MODELS[name], corpus)))
                except UserError as error:
                    self.report(Refused(name, str(error)))


def build(store: Store, request: Request, progress: OnProgress = None) -> BuildLog:
    """Carry out a request in this process. `progress` hears of each stage, and of each tenth of a task."""
    import psutil

    log, cap = BuildLog(), request.resources.memory
    memory_before = psutil.Process().memory_info().rss
    told: tuple[str, str, int] | None = None

    def report(event: Event) -> None:
        nonlocal told
        log.record(event)
        if not isinstance(event, Progress):
            return
        if cap and psutil.Process().memory_info().rss - memory_before > cap:
            raise MemoryError(over_the_cap(cap, event.stage))
        if progress and told != (told := (event.task, event.stage, int(10 * event.fraction))):
            progress(event)

    is_missing_sample = request.name in SAMPLES and not (request.brings_text or store[request.name].exists())
    Builder(store, replace(request, sample=is_missing_sample), report).run()
    return log

"""Carrying out a request: load, index and train, publishing each part as it is finished."""

import tempfile
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordshell.corpora.bundles import Bundle
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import Documents
from wordshell.corpora.errors import UserError
from wordshell.corpora.files import draft_of
from wordshell.corpora.memory import default_memory, require_memory
from wordshell.corpora.notes import Notes
from wordshell.corpora.options import LoadOptions
from wordshell.corpora.pointer import INDEX, TEXT
from wordshell.corpora.replacement import is_same_corpus
from wordshell.corpora.store import Store
from wordshell.corpora.vocabulary import Vocabulary
from wordshell.corpora.work import Work, usable_cores
from wordshell.models.catalogue import MODELS, extensions_of
from wordshell.models.topics.names import names_within
from wordshell.repl.cluster import on_cluster
from wordshell.repl.request import LOADING, Request

Emit = Callable[[dict[str, Any]], None]


class Builder:
    def __init__(self, store: Store, request: Request, emit: Emit) -> None:
        self.store, self.request, self.emit = store, request, emit
        self.stored = store[request.name]
        self.work = Work(
            request.threads or usable_cores(), request.memory or default_memory(), scratch=self.stored.folder
        )

    def _work_on(self, task: str) -> Work:
        return replace(
            self.work, on_progress=lambda stage, done: self.emit({"progress": [task, stage, done]})
        )

    def _index(self, text: Bundle, work: Work) -> Bundle:
        from wordshell.corpora.indexing import build_index

        return build_index(Documents.stored(text), work)

    def _corpus(self, name: str) -> Corpus:
        text, index = self.store[name].parts(TEXT, INDEX)
        if text is None:
            raise UserError(f"{name} has no text. `load` some, or `use` another corpus.")
        if index is None:
            index = self._index(text, self._work_on(LOADING))
            if name == self.stored.name:
                self.stored.publish({INDEX: index})
        return Corpus(name, text, index)

    def _read(self, work: Work) -> Bundle:
        from wordshell.corpora.loading import load_text
        from wordshell.corpora.samples import write_sample

        if not self.request.sample:
            return load_text(
                [Path(path) for path in self.request.paths], LoadOptions(**self.request.loading), work
            )
        with tempfile.TemporaryDirectory(
            prefix=draft_of(Path("sample")).name, dir=self.stored.folder
        ) as folder:
            text = load_text([write_sample(self.request.name, Path(folder))], LoadOptions(), work)
        text.meta["sample"] = self.request.name
        return text

    def _add(self) -> None:
        from wordshell.corpora.loading import add_text
        from wordshell.models.copies import Gate

        request, work = self.request, self._work_on(LOADING)
        held, paths = self._corpus(request.name), list(map(Path, request.paths))
        gate = Gate(held, work) if "selection" in held.text.meta else None
        text, added, report = add_text(held.text, paths, LoadOptions(**request.loading), gate, work)
        if text:
            if gate:
                text.meta |= {"selection": gate.selection, "other_names": gate.other_names}
            self.stored.publish({TEXT: text, INDEX: self._index(text, work)})
        self.emit({"addition": {"added": added, **report.as_json()}})

    def _bring_text(self) -> None:
        request = self.request
        work = self._work_on(LOADING)
        settings = {}
        notes: Notes | None
        work.stage("starting", 0.0, 0.0)
        if request.sample and self.stored.exists():
            return  # Another shell has just loaded it.
        if self.stored.exists() and not request.replaces:
            raise UserError(
                f"Another shell has just stored a corpus called {request.name}. --as gives this one "
                "another name."
            )
        if request.copy_of:
            from wordshell.models.copies import copied_text

            source = self._corpus(request.copy_of)
            settings = self.store[request.copy_of].pointer().settings
            text = copied_text(source, request.selection, work)
            index = self._index(text, work) if request.selection else source.index
            notes = self.store[request.copy_of].notes()
            if self.stored.exists() and is_same_corpus(self.stored, text):
                notes = self.stored.notes().merged_with(notes)
            notes.topic_names = names_within(Vocabulary(index.arrays), notes.topic_names)
        else:
            text = self._read(work)
            index = self._index(text, work)
            notes = None if is_same_corpus(self.stored, text) else Notes()
        self.stored.publish({TEXT: text, INDEX: index}, settings, fresh=True, notes=notes)

    def _settings(self, name: str) -> dict[str, Any]:
        """The remembered settings, with those of the request that belong to no other model."""
        own = MODELS[name].wanted({}).keys()
        others = {key for other in self.request.models for key in MODELS[other].wanted({})} - own
        forgotten = {*own, *extensions_of(name)} if self.request.reset else set()
        remembered = self.stored.pointer().settings
        settings = {key: value for key, value in remembered.items() if key not in forgotten}
        return settings | {key: value for key, value in self.request.settings.items() if key not in others}

    def _publish(self, parts: dict[str, Bundle], name: str, settings: dict[str, Any]) -> None:
        self.stored.publish(parts, settings)
        for extension in extensions_of(name):
            if not (
                settings.get(extension)
                and MODELS[extension].is_current(self.stored.part(extension), settings)
            ):
                self.stored.withdraw(extension)

    def _train(self, name: str, corpus: Corpus) -> float | None:
        """Seconds taken, or None if it was up to date. Settings are remembered once they have worked."""
        kind, settings, started = MODELS[name], self._settings(name), time.perf_counter()
        if kind.is_current(self.stored.part(name), settings):
            self._publish({}, name, settings)
            return None
        require_memory(corpus.words, self.work.memory)
        bundle = kind.train(corpus, settings, self._work_on(name))
        bundle.meta |= {"settings": kind.wanted(settings), "seconds": round(time.perf_counter() - started, 2)}
        self._publish({name: bundle}, name, settings)
        return time.perf_counter() - started

    def run(self) -> None:
        self.store.tidy()
        cluster = on_cluster(self.request.cluster) if self.request.cluster else nullcontext(0)
        with cluster as self.work.cluster_threads, self.stored.writing():
            if self.request.brings_text:
                started = time.perf_counter()
                (self._add if self.request.adds else self._bring_text)()
                self.emit({"finished": [LOADING, time.perf_counter() - started]})
            corpus = self._corpus(self.stored.name)
            for name in self.request.models:
                try:
                    self.emit({"finished": [name, self._train(name, corpus)]})
                except UserError as error:
                    self.emit({"refused": [name, str(error)]})

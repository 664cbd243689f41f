"""Stored corpora and their models, opened once and kept for as long as the store has not changed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.naming import Naming
from wordshell.corpora.samples import EVERYDAY, SAMPLES
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.store.folder import StoredCorpus
from wordshell.corpora.store.home import Store
from wordshell.corpora.store.pointer import INDEX, TEXT
from wordshell.corpora.wording import did_you_mean
from wordshell.models.document_values import computed_columns
from wordshell.models.metadata import model_meta
from wordshell.models.registry import MODELS, ModelKind

Made = TypeVar("Made")


class NotTrained(UserError):
    """A question needs a model, or the index, and that has not been built."""

    def __init__(self, corpus: str, model: str) -> None:
        super().__init__(f"{corpus} has no {model} yet. `train` builds what is missing.")
        self.corpus, self.model = corpus, model


class OpenCorpus:
    def __init__(self, stored: StoredCorpus) -> None:
        self.stored, self.name = stored, stored.name
        self._made: dict[str, tuple[Sequence[object], Any]] = {}
        self._naming = Naming()

    def cached(self, key: str, make: Callable[..., Made], *inputs: object) -> Made:
        """`make(*inputs)`, kept for as long as it is asked for with the very same inputs."""
        known = self._made.get(key)
        if known is None or any(old is not new for old, new in zip(known[0], inputs, strict=True)):
            known = self._made[key] = inputs, make(*inputs)
        made: Made = known[1]
        return made

    def close(self) -> None:
        self._made.clear()

    def is_imported(self) -> bool:
        """Whether it is models from another tool, without text."""
        return self.stored.exists() and TEXT not in self.stored.pointer().parts

    def corpus_from(self, text: Bundle, index: Bundle) -> Corpus:
        """With the names that the user has given, and the columns that models supply."""
        with suppress(UserError):  # Damaged notes stop only the commands that cannot do without them.
            if (noted := Naming.noted(self.stored.notes())) != self._naming:
                self._naming = noted
        return self.cached(
            TEXT, partial(Corpus, self.name, computed=computed_columns(self)), text, index, self._naming
        )

    def _corpus_of(self, text: Bundle | None, index: Bundle | None) -> Corpus | None:
        return self.corpus_from(text, index) if text and index else None

    def _missing(self, model: str) -> UserError:
        if self.is_imported():
            wanted = "`use` another corpus for this" if model == INDEX else f"It cannot have {model} built"
            return UserError(f"{self.name} is an imported model and has no text. {wanted}.")
        if not (self.stored.exists() or self.name in SAMPLES):
            return UserError(f"There is no corpus '{self.name}'. See `corpora`.")
        return NotTrained(self.name, model)

    def ready_corpus(self) -> Corpus | None:
        return self._corpus_of(*self.stored.parts(TEXT, INDEX))

    def corpus(self) -> Corpus:
        if (corpus := self.ready_corpus()) is None:
            raise self._missing(INDEX)
        return corpus

    def ready_model(self, kind: ModelKind[Any, Made]) -> Made | None:
        built, text, index = self.stored.parts(kind.name, TEXT, INDEX)
        corpus = self._corpus_of(text, index)
        if built is None or (corpus is None and "imported" not in model_meta(built)):
            return None
        return self.cached(kind.name, kind.open, built, corpus)

    def model(self, kind: ModelKind[Any, Made]) -> Made:
        if (model := self.ready_model(kind)) is None:
            raise self._missing(kind.name)
        return model

    def built_models(self) -> dict[str, Bundle]:
        return {name: built for name, built in zip(MODELS, self.stored.parts(*MODELS), strict=True) if built}


class OpenStore:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._corpora: dict[str, OpenCorpus] = {}

    def __getitem__(self, name: str) -> OpenCorpus:
        return self._corpora.setdefault(name.lower(), OpenCorpus(self.store[name]))

    def __iter__(self) -> Iterator[OpenCorpus]:
        return (self[name] for name in self.store.names())

    def means_everyday(self, name: str) -> bool:
        """Whether `--with NAME` is the everyday model. A corpus of that name comes first."""
        return name.strip().lower() == EVERYDAY and not self[EVERYDAY].stored.exists()

    def existing(self, name: str) -> OpenCorpus:
        """A stored corpus or a sample."""
        opened = self[name]
        if not (opened.name in SAMPLES or opened.stored.exists()):
            hint = did_you_mean(opened.name, sorted({*self.store.names(), *SAMPLES})) or " See `corpora`."
            raise UserError(f"There is no corpus '{opened.name}'.{hint}")
        return opened

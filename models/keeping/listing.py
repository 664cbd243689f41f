"""Listing stored corpora, and removing one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from wordshell.corpora.documents import Documents, text_meta
from wordshell.corpora.errors import NeedsForce, UserError
from wordshell.corpora.store.error_log import log_file
from wordshell.corpora.store.history import CommandHistory
from wordshell.corpora.store.pointer import TEXT
from wordshell.models.opened import OpenCorpus, OpenStore
from wordshell.models.registry import MODELS
from wordshell.models.results import Result
from wordshell.models.topics.names import names_within
from wordshell.models.warnings import Caveat, CopiesRemain, FilesInUse


@dataclass(frozen=True)
class CorpusSize:
    name: str
    documents: int | None  # None for imported models
    words: int | None  # None too while the index waits to be rebuilt
    models: list[str]


@dataclass(frozen=True)
class DamagedCorpus(CorpusSize):
    problem: str


class CorpusList(Result[CorpusSize, None]):
    pass


def size_of(opened: OpenCorpus) -> CorpusSize:
    try:
        corpus, text = opened.ready_corpus(), opened.stored.part(TEXT)
        # Models that a new release outdates are listed too, since they are rebuilt when first asked for.
        models = [name for name in MODELS if name in opened.stored.pointer().parts]
    except UserError as error:
        return DamagedCorpus(opened.name, None, None, [], str(error))
    documents = len(Documents.stored(text)) if text else None
    return CorpusSize(opened.name, documents, corpus.words if corpus else None, models)


def listed_corpora(corpora: Iterable[OpenCorpus]) -> CorpusList:
    return CorpusList(list(map(size_of, corpora)), None)


def _copies_of(corpora: OpenStore, name: str) -> Iterator[OpenCorpus]:
    for other in corpora:
        with suppress(UserError):
            if (text := other.stored.part(TEXT)) and text_meta(text).get("copy_of") == name:
                yield other


def remove(corpora: OpenStore, history: CommandHistory, name: str, force: bool) -> CorpusList:
    opened, store = corpora.existing(name), corpora.store
    if not opened.stored.exists():
        raise UserError(f"Nothing is stored for {opened.name} yet.")
    if not force:
        raise NeedsForce(f"Delete {opened.name} with its text, models and learned words?")
    size = size_of(opened)
    # Lines typed while it was current, and tracebacks, may quote its text.
    history.forget_corpus(opened.name)
    log_file(store.home).unlink(missing_ok=True)
    for other in corpora:  # Another corpus's predictor may be mixed with this one's.
        other.close()
    warnings: list[Caveat] = [] if opened.stored.remove() else [FilesInUse()]
    store.remember()
    store.tidy()
    if copies := list(_copies_of(corpora, opened.name)):
        warnings.append(CopiesRemain([copy.name for copy in copies]))
    for copy in copies:
        # A copy made by release 1.0.0 has topic names with words of the text that it left out.
        with suppress(UserError), copy.stored.editing_notes() as notes:
            notes.topic_names = names_within(copy.corpus().vocabulary, notes.topic_names)
    return CorpusList([size], None, warnings=warnings, corpus=opened.name)

"""Models to and from other tools."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast

from wordshell.corpora.compute.work import Work
from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.paths import check_free, default_name, find_paths, user_path
from wordshell.corpora.store.atomic_files import replacing
from wordshell.corpora.store.home import Store
from wordshell.corpora.store.notes import Notes
from wordshell.corpora.store.pointer import TEXT
from wordshell.corpora.wording import counted
from wordshell.models.block_list import BlockList
from wordshell.models.building.planning import claim
from wordshell.models.opened import OpenCorpus
from wordshell.models.predictor.ngram.model import Ngrams
from wordshell.models.privacy import LEAST_USES, PrivateWords, SharedUse
from wordshell.models.registry import PREDICTOR, VECTORS
from wordshell.models.results import Result
from wordshell.models.warnings import HoldsMessages, Truncated


@dataclass(frozen=True)
class ImportedVectors:
    dim: int
    entries: int


@dataclass(frozen=True)
class ImportedNgrams:
    order: int
    ngrams: int
    unusable: int = 0  # with <unk>, or whose context is missing


class Imported(Result[None, ImportedVectors | ImportedNgrams]):
    pass


def import_model(store: Store, kind: str, file: str, name: str | None, limit: int, force: bool) -> Imported:
    from wordshell.models.predictor.ngram.arpa import import_arpa
    from wordshell.models.vectors.exchange import import_vectors

    path, *others = find_paths([file])
    if others:
        raise UserError(f"{file} matches {len(others) + 1} files. Import one at a time.")
    stored = store[name or default_name([path])]
    parts = stored.pointer().parts
    if TEXT in parts or kind in parts or not stored.exists():
        claim(stored, force)
    built = import_vectors(path, limit) if kind == VECTORS.name else import_arpa(path)
    with stored.writing():
        has_text = TEXT in stored.pointer().parts
        stored.publish({kind: built}, {}, fresh=has_text, notes=Notes() if has_text else None)
    chosen = cast(dict[str, int], built.meta["chosen"])
    summary = ImportedVectors(**chosen) if kind == VECTORS.name else ImportedNgrams(**chosen)
    warnings = [Truncated("vectors", limit, None)] if chosen.get("entries") == limit else []
    return Imported([], summary, warnings=warnings, corpus=stored.name)


@dataclass(frozen=True)
class ExportedVectors:
    entries: int
    left_out: int
    file: str


@dataclass(frozen=True)
class ExportedNgrams:
    ngrams: list[int]  # how many of each order
    file: str


class Support(NamedTuple):
    """What a run of words needed, to be in an export."""

    documents: int
    authors: int
    days: int


@dataclass(frozen=True, kw_only=True)
class Exported(Result[None, ExportedVectors | ExportedNgrams]):
    is_from_text: bool  # and so in lower case
    has_authors: bool
    support: Support | None  # None if nothing was left out for want of it


def _export_predictor(opened: OpenCorpus, path: Path, private: PrivateWords | None) -> ExportedNgrams:
    from wordshell.models.predictor.ngram.arpa import write_arpa
    from wordshell.models.predictor.ngram.training import standalone

    ngrams = opened.model(PREDICTOR).ngrams
    if corpus := opened.ready_corpus():
        ngrams = Ngrams(standalone(corpus, ngrams.bundle, private, Work()), None)
    elif private and (found := sum(word in private for word in ngrams.vocabulary.words)):
        raise UserError(
            f"An imported predictor cannot be filtered, and it has {counted(found, 'word')} that "
            "an export leaves "
            "out. --everything writes it as it is."
        )
    with replacing(path) as draft:
        return ExportedNgrams(write_arpa(ngrams, draft), str(path))


def _export_vectors(
    opened: OpenCorpus, path: Path, format: str | None, private: PrivateWords | None
) -> ExportedVectors:
    from wordshell.models.vectors.exchange import export_vectors

    vectors = opened.model(VECTORS)
    by_ending = "binary" if ".bin" in path.suffixes else "glove" if ".glove" in path.suffixes else "text"
    with replacing(path) as draft:
        written = export_vectors(vectors, draft, format or by_ending, private)
    return ExportedVectors(written, len(vectors.units) - written, str(path))


def export_model(
    opened: OpenCorpus, kind: str, file: str, format: str | None, everything: bool, force: bool
) -> Exported:
    check_free(path := user_path(file), force)
    corpus = None if opened.is_imported() else opened.corpus()
    is_predictor = kind == PREDICTOR.name
    block_list = BlockList.noted(opened.stored.notes())
    private = None if everything else PrivateWords(corpus, block_list, profanity_too=is_predictor)
    summary = (
        _export_predictor(opened, path, private)
        if is_predictor
        else _export_vectors(opened, path, format, private)
    )
    shared = SharedUse(corpus) if corpus and private else None
    return Exported(
        [],
        summary,
        warnings=[HoldsMessages()] if corpus and everything and is_predictor else [],
        is_from_text=corpus is not None,
        has_authors=bool(corpus and corpus.authors),
        support=Support(LEAST_USES, shared.authors, shared.days) if shared else None,
    )

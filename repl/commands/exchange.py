"""Commands that move models to and from other tools."""

from pathlib import Path
from typing import Annotated

from wordshell.corpora.errors import UserError
from wordshell.corpora.files import replacing
from wordshell.corpora.inputs import default_name, find_paths, user_path
from wordshell.corpora.notes import Notes
from wordshell.corpora.pointer import TEXT
from wordshell.corpora.wording import counted
from wordshell.corpora.work import Work
from wordshell.models.block_list import BlockList
from wordshell.models.predictor.ngrams import Ngrams
from wordshell.models.privacy import LEAST_USES, PrivateWords, SharedUse
from wordshell.models.vectors.space import Vectors
from wordshell.repl.commands.building import claim, make_current
from wordshell.repl.declaring import Param, command
from wordshell.repl.parameters import As, File, Force, Kind, flag, whole
from wordshell.repl.predictors import predictor_of
from wordshell.repl.session import Session
from wordshell.repl.views.files import check_free
from wordshell.repl.views.result import Result

LEFT_OUT = (
    "what is seen under three times, long numbers and codes, addresses, authors' names and blocked words"
)


@command()
def import_(
    session: Session,
    kind: Kind,
    file: File,
    *,
    as_: As = None,
    limit: Annotated[int, Param("N", "Vectors: read only the first N", parse=whole(1, 10**9))] = 500_000,
    force: Force = False,
) -> Result:
    """Read a model made by another tool, as a corpus without text.

    Vectors may be word2vec text or binary, .vec or GloVe, and a predictor ARPA, compressed or not.

        import vectors pretrained.bin --as pretrained
    """
    from wordshell.models.predictor.arpa import import_arpa
    from wordshell.models.vectors.exchange import import_vectors

    path, *others = find_paths([file])
    if others:
        raise UserError(f"{file} matches {len(others) + 1} files. Import one at a time.")
    stored = session.workspace.store[as_ or default_name([path])]
    parts = stored.pointer().parts
    if TEXT in parts or kind in parts or not stored.exists():
        claim(session, stored.name, force)
    session.forces = True
    bundle = import_vectors(path, limit) if kind == "vectors" else import_arpa(path)
    with stored.writing():
        has_text = TEXT in stored.pointer().parts
        stored.publish({kind: bundle}, {}, fresh=has_text, notes=Notes() if has_text else None)
    make_current(session, stored.name)
    chosen = bundle.meta["chosen"]
    notes = (
        [f"Stopped at the first {limit:,}; --limit N reads more."] if chosen.get("entries") == limit else []
    )
    return Result(
        f"Imported {kind}: {', '.join(f'{key} {value:,}' for key, value in chosen.items())}",
        [],
        chosen,
        notes=notes,
    )


def _export_predictor(session: Session, path: Path, private: PrivateWords | None) -> Result:
    from wordshell.models.predictor.arpa import write_arpa
    from wordshell.models.predictor.training import standalone

    source = predictor_of(session.workspace).sources[0]
    bundle, corpus = source.layer.ngram_layer.ngrams.bundle, source.corpus
    if (
        private
        and not corpus
        and (found := [word for word in source.layer.vocabulary.words if word in private])
    ):
        raise UserError(
            f"An imported predictor cannot be filtered, and it has {counted(len(found), 'word')} that "
            "an export leaves out. --everything writes it as it is."
        )
    with replacing(path) as draft:
        sizes = write_arpa(
            Ngrams(standalone(corpus, bundle, private, Work()) if corpus else bundle, None), draft
        )
    notes = (
        ["A stranger could rebuild many of the messages from this file."] if corpus and not private else []
    )
    return Result(f"Wrote {counted(sum(sizes), 'n-gram')} to {path}", summary={"ngrams": sizes}, notes=notes)


def _export_vectors(session: Session, path: Path, format: str | None, private: PrivateWords | None) -> Result:
    from wordshell.models.vectors.exchange import export_vectors

    vectors = session.workspace.model("vectors", Vectors)
    format = format or (
        "binary" if ".bin" in path.suffixes else "glove" if ".glove" in path.suffixes else "text"
    )
    with replacing(path) as draft:
        written = export_vectors(vectors, draft, format, private)
    summary = {"entries": written, "left_out": len(vectors.units) - written}
    return Result(f"Wrote {counted(written, 'vector')} to {path}", summary=summary)


@command(saves=False)
def export(
    session: Session,
    kind: Kind,
    file: File,
    *,
    format: Annotated[
        str | None,
        Param("", "Vectors (default: binary for .bin, else text)", choices=("text", "binary", "glove")),
    ] = None,
    everything: Annotated[bool, flag("Leave nothing out, private or not")] = False,
    force: Force = False,
) -> Result:
    """Write a model for other tools.

    It leaves out what is seen under three times, long numbers and codes, addresses, authors' names, and
    any word that you `block`. A run of words stays only if several documents, authors and days share it.

        export vectors vectors.bin
        export predictor model.arpa
    """
    check_free(path := user_path(file), force)
    workspace = session.workspace
    corpus = None if workspace.is_imported() else workspace.corpus()
    block_list = BlockList.noted(workspace.store[workspace.name].notes())
    private = None if everything else PrivateWords(corpus, block_list, profanity_too=kind == "predictor")
    result = (
        _export_predictor(session, path, private)
        if kind == "predictor"
        else _export_vectors(session, path, format, private)
    )
    result.summary["file"] = str(path)
    if private:
        result.notes.append(f"Left out {LEFT_OUT}; --everything keeps them.")
    if private and corpus:
        runs = f"runs of up to {len(result.summary['ngrams'])} words" if kind == "predictor" else "phrases"
        least = SharedUse(corpus)
        support = [f"{LEAST_USES} differently worded documents"]
        support += [f"by {counted(least.authors, 'author')}"] * (least.authors > 1)
        support += [f"on {counted(least.days, 'day')}"] * (least.days > 1)
        result.notes.append(
            f"It holds words, and {runs} that stand in at least {' '.join(support)}. A secret that is "
            "repeated as widely as that is in it."
        )
    if private and corpus and corpus.authors:
        result.notes.append(
            "`unblock WORD` keeps a word of someone's name, and `block WORD` leaves out any other."
        )
    if corpus:
        result.notes.append("Its words are in lower case, so look them up in lower case.")
    return result

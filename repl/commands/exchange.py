"""Commands that score models and move them to and from other tools."""

from pathlib import Path
from typing import Annotated

from wordshell.corpora.errors import UserError
from wordshell.corpora.inputs import default_name, find_paths
from wordshell.corpora.store import TEXT
from wordshell.models.privacy import LEFT_OUT
from wordshell.models.vectors.space import Vectors
from wordshell.repl.commands.building import As, claim, make_current
from wordshell.repl.declaring import Param, Takes, command
from wordshell.repl.grammar import UsageError
from wordshell.repl.parameters import Force, flag, whole
from wordshell.repl.session import Session
from wordshell.repl.views.files import check_free, replacing
from wordshell.repl.views.result import Result, Table, counted

FAMILY = "Exchange"
Kind = Annotated[str, Param(choices=("vectors",), required=True)]
File = Annotated[str, Param("FILE", completes="path", required=True)]


def _evaluate_vectors(session: Session, paths: list[Path]) -> Result:
    from wordshell.corpora.sources import lines_of
    from wordshell.models.vectors.evaluation import evaluate

    if not paths:
        raise UsageError("evaluate vectors needs FILE...: word pairs with ratings, or analogies.")
    vectors, rows = session.workspace.model("vectors", Vectors), []
    for path in paths:
        try:
            rows.append({"set": path.stem, **vars(evaluate(vectors, lines_of(path)))})
        except UserError as error:
            raise UserError(f"{path.name}: {error}") from None
    cells = [
        (r["set"], r["measure"], f"{r['score']:.3f}", f"{r['covered']:.0%}", f"{r['questions']:,}")
        for r in rows
    ]
    return Result("Vectors", rows, views=[Table(("set", "measure", "score", "covered", "of"), cells)])


@command()
def evaluate(
    session: Session,
    kind: Kind,
    files: Annotated[list[str], Param("FILE...", takes=Takes.VALUES, completes="path")],
) -> Result:
    """Score a model on test files.

    Vectors take lines of two words and a rating, or of the four words of an analogy.

        evaluate vectors pairs.tsv
    """
    return _evaluate_vectors(session, find_paths(files))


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

    Vectors may be word2vec text or binary, .vec or GloVe, compressed or not.

        import vectors vectors.bin --as pretrained
    """
    from wordshell.models.vectors.exchange import import_vectors

    path, *others = find_paths([file])
    if others:
        raise UserError(f"{file} matches {len(others) + 1} files. Import one at a time.")
    stored = session.workspace.store[as_ or default_name([path])]
    replaces = any(stored.parts(TEXT, kind))
    if replaces or not stored.exists():
        claim(session, stored.name, force)
    bundle = import_vectors(path, limit)
    with stored.writing():
        stored.publish({kind: bundle}, {}, fresh=replaces)
    make_current(session, stored.name)
    chosen = bundle.meta["chosen"]
    notes = [f"Stopped at the first {limit:,}; --limit N reads more."] * (chosen.get("entries") == limit)
    return Result(
        f"Imported {kind}: {', '.join(f'{key} {value:,}' for key, value in chosen.items())}",
        [],
        chosen,
        notes=notes,
    )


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

    It leaves out what is seen under three times, long numbers, addresses and authors' names.

        export vectors vectors.bin
    """
    from wordshell.models.vectors.exchange import export_vectors

    check_free(path := Path(file).expanduser(), force)
    vectors = session.workspace.model("vectors", Vectors)
    format = format or (
        "binary" if ".bin" in path.suffixes else "glove" if ".glove" in path.suffixes else "text"
    )
    with replacing(path) as draft:
        written = export_vectors(vectors, draft, format, everything)
    notes = [f"Left out {LEFT_OUT}; --everything keeps them."] if vectors.corpus and not everything else []
    summary = {"file": str(path), "entries": written, "left_out": len(vectors.units) - written}
    return Result(f"Wrote {counted(written, 'vector')} to {path}", summary=summary, notes=notes)

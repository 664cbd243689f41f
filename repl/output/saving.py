"""Saving a reply to a file."""

from pathlib import Path

from wordshell.corpora.errors import UsageError, UserError
from wordshell.corpora.ingest.paths import check_free
from wordshell.corpora.store.atomic_files import replacing
from wordshell.models.library import Library
from wordshell.repl.output.data_formats import as_csv, as_json, as_markdown
from wordshell.repl.output.reply import Reply

_WRITERS = {".csv": as_csv, ".json": as_json, ".md": as_markdown}
_ENDINGS = (*_WRITERS, ".html", ".xlsx", ".png", ".svg")


def check_destination(path: Path, force: bool) -> None:
    if path.suffix.lower() not in _ENDINGS:
        raise UsageError(f"--save writes {', '.join(_ENDINGS)} files, not '{path.name}'.")
    check_free(path, force)


def documents_behind(reply: Reply, library: Library) -> int | None:
    """The size of the reply's selection, if it comes from one corpus with text."""
    try:
        return library[reply.corpus].where(reply.selection).summary.documents if reply.corpus else None
    except UserError:
        return None


def _write(reply: Reply, path: Path) -> list[str]:
    suffix = path.suffix.lower()
    if suffix in _WRITERS:
        # Without a byte order mark, Excel garbles the accents in a CSV file.
        text = _WRITERS[suffix](reply)
        path.write_text(text, "utf-8-sig" if suffix == ".csv" and not text.isascii() else "utf-8", "replace")
        return []
    if suffix == ".xlsx":
        from wordshell.repl.output.workbook import save_workbook

        return save_workbook(reply, path)
    if suffix == ".html":
        from wordshell.repl.output.web_page import save_web_page

        return save_web_page(reply, path)
    from wordshell.repl.output.figure.page import draw_figure

    return draw_figure(reply, path, suffix[1:])


def save_reply(reply: Reply, path: Path) -> None:
    """Whatever the file could not hold is added to the reply's notes."""
    with replacing(path) as draft:
        reply.notes += _write(reply, draft)

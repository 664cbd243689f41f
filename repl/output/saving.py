"""Saving a reply to a file."""

from pathlib import Path

from wordshell.corpora.errors import UsageError
from wordshell.corpora.ingest.paths import check_free
from wordshell.corpora.store.atomic_files import replacing
from wordshell.repl.output.data_formats import as_csv, as_json, as_markdown
from wordshell.repl.output.reply import Reply

_WRITERS = {".csv": as_csv, ".json": as_json, ".md": as_markdown}
_FIGURES = (".png", ".svg")


def check_destination(path: Path, force: bool) -> None:
    if path.suffix.lower() not in (*_WRITERS, *_FIGURES):
        raise UsageError(f"--save writes {', '.join((*_WRITERS, *_FIGURES))} files, not '{path.name}'.")
    check_free(path, force)


def save_reply(reply: Reply, path: Path) -> None:
    with replacing(path) as draft:
        if (suffix := path.suffix.lower()) in _FIGURES:
            from wordshell.repl.output.figure.page import save_figure

            save_figure(reply, draft)
        else:
            # Without a byte order mark, Excel garbles the accents in a CSV file.
            text = _WRITERS[suffix](reply)
            draft.write_text(
                text, "utf-8-sig" if suffix == ".csv" and not text.isascii() else "utf-8", "replace"
            )

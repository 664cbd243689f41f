"""Rich Text Format."""

from wordshell.corpora.readers.documents.prose import paragraph_records
from wordshell.corpora.readers.records import Records
from wordshell.corpora.readers.source import Source

NAME = "rtf"


def recognise(source: Source) -> bool:
    return source.first_bytes.startswith(b"{\\rtf") or source.head.startswith("{\\rtf")


def read(source: Source) -> Records:
    from striprtf.striprtf import rtf_to_text

    # RTF writes an emoji as the two halves that it has in UTF-16.
    halves = rtf_to_text(source.text(), errors="replace").encode("utf-16", "surrogatepass")
    return paragraph_records(halves.decode("utf-16", "replace").split("\n"), source)

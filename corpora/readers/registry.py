"""The readers, in the order in which they are asked."""

from typing import Protocol

from wordshell.corpora.errors import UserError
from wordshell.corpora.readers import delimited, json_lines, plain_text
from wordshell.corpora.readers.base import Records, Source


class Reader(Protocol):
    NAME: str

    def recognise(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Records: ...


READERS: tuple[Reader, ...] = (json_lines, delimited, plain_text)


def reader_named(name: str) -> Reader:
    readers = {reader.NAME: reader for reader in READERS} | {"tsv": delimited, "txt": plain_text}
    if name not in readers:
        raise UserError(f"There is no format '{name}'. Choose from {', '.join(sorted(readers))}.")
    return readers[name]


def reader_for(source: Source) -> Reader | None:
    if source.options.format:
        return reader_named(source.options.format) if source.first_bytes else None
    return next((reader for reader in READERS if reader.recognise(source)), None)

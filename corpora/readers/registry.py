"""The readers, in the order in which they are asked."""

from wordshell.corpora.errors import UserError
from wordshell.corpora.readers import mail
from wordshell.corpora.readers.chat_logs import listed as chat_logs
from wordshell.corpora.readers.chats import listed as chats
from wordshell.corpora.readers.documents import listed as documents
from wordshell.corpora.readers.documents import plain_text
from wordshell.corpora.readers.records import Reader
from wordshell.corpora.readers.social import listed as social
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables import delimited, frame
from wordshell.corpora.readers.tables import listed as tables

SERVICES: tuple[Reader, ...] = (
    mail,
    *chats.SERVICES,
    *social.SERVICES,
    *chat_logs.SERVICES,
    *tables.SERVICES,
)
GENERAL: tuple[Reader, ...] = (*documents.GENERAL, *tables.GENERAL, plain_text)
READERS = SERVICES + GENERAL


def reader_named(name: str) -> Reader:
    readers = {reader.NAME: reader for reader in READERS} | {"tsv": delimited, "txt": plain_text}
    if name not in readers:
        raise UserError(f"There is no format '{name}'. Choose from {', '.join(sorted(readers))}.")
    return readers[name]


def reader_for(source: Source) -> Reader | None:
    if frame.recognise(source):
        return frame
    if source.options.format:
        return reader_named(source.options.format) if source.first_bytes else None
    return next(
        (reader for reader in (SERVICES if source.part_of_export else READERS) if reader.recognise(source)),
        None,
    )

"""The readers, in the order in which they are asked."""

from typing import Protocol

from wordshell.corpora.errors import UserError
from wordshell.corpora.readers import mail
from wordshell.corpora.readers.chats import (
    discord,
    facebook_html,
    facebook_legacy,
    messenger,
    slack,
    telegram,
    whatsapp,
)
from wordshell.corpora.readers.documents import plain_text
from wordshell.corpora.readers.records import Records
from wordshell.corpora.readers.social import reddit, tweet_dump, twitter_archive
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables import delimited, frame, json_file, json_lines, spreadsheet


class Reader(Protocol):
    NAME: str

    def recognise(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Records: ...


SERVICES: tuple[Reader, ...] = (
    twitter_archive,
    mail,
    discord,
    messenger,
    telegram,
    slack,
    reddit,
    tweet_dump,
    facebook_legacy,
    facebook_html,
    whatsapp,
)
GENERAL: tuple[Reader, ...] = (spreadsheet, json_lines, json_file, delimited, plain_text)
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

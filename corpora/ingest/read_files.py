"""Files in, Documents out: run the readers in batches and account for every record."""

import codecs
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, offsets_of
from wordshell.corpora.compute.work import Work
from wordshell.corpora.documents import TIME, Column, Documents, spool
from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.cleaning import clean_lines, clean_texts
from wordshell.corpora.ingest.column_builder import ColumnBuilder
from wordshell.corpora.ingest.report import Report
from wordshell.corpora.limits import check_record_size
from wordshell.corpora.readers.records import (
    DAMAGE,
    Caution,
    ChatName,
    Choices,
    Lines,
    Reader,
    Record,
    Skipped,
    Unreadable,
)
from wordshell.corpora.readers.registry import reader_for
from wordshell.corpora.readers.source import Source
from wordshell.corpora.wording import counted

BATCH_CHARACTERS = 2 << 20
BATCH_RECORDS = 10_000  # Short texts may come with many columns.
_OWN_COLUMNS = ("author", "file", "lang")


@dataclass
class _File:
    """What is known of the file being read, beside its text and columns."""

    chat: str = ""
    names_its_chats: bool = False  # record by record
    choices: str = ""
    dates: list[Any] = field(default_factory=list)


def _unusual_encoding(source: Source, reader: Reader) -> str:
    """For the report, since a detected encoding may be the wrong one."""
    if source.frame is not None or getattr(reader, "DECODES_ITSELF", False) or not source.encoding:
        return ""
    is_usual = codecs.lookup(source.encoding).name in ("utf-8", "utf-8-sig", "ascii")
    return "" if is_usual else f"encoding: {source.encoding}"


def _why_unread(source: Source) -> Unreadable:
    if not source.first_bytes:
        return Unreadable("empty")
    if source.part_of_export:
        return Unreadable("not an export's messages")
    if source.head:
        return Unreadable("text of an unknown kind", "name it by itself to load it")
    return Unreadable("not text or a known export")


class _Reading:
    def __init__(self, zone: str, report: Report) -> None:
        self.zone, self.report = zone, report
        self.lengths: list[Array] = [np.zeros(0, np.int64)]
        self.times: list[Array] = [np.zeros(0, TIME)]
        self.documents = 0
        self._columns: dict[str, ColumnBuilder] = defaultdict(ColumnBuilder)

    def columns(self) -> dict[str, Column]:
        names = sorted(self._columns, key=lambda name: (name != "file", name != "chat"))
        built = {name: self._columns.pop(name).column(self.documents) for name in names}
        return {name: column for name, column in built.items() if len(column.names)}

    def _keep_fields(self, batch: list[Record], file: _File) -> None:
        self._columns["author"].add(self.documents, [record.author for record in batch])
        extras = [record.columns or {} for record in batch]
        for name in dict.fromkeys(chain.from_iterable(extras)):
            key = f"col.{name}" if name in _OWN_COLUMNS else name
            self._columns[key].add(self.documents, [extra.get(name) for extra in extras])
            file.names_its_chats |= name == "chat"
        file.dates += [record.date for record in batch]
        self.documents += len(batch)

    def _texts_of(self, batch: list[Record] | Lines, source: Source, file: _File) -> Strings:
        """The batch's text, cleaned. Its other fields are noted."""
        if not isinstance(batch, Lines):
            self._keep_fields(batch, file)
            return clean_texts([record.text.strip() for record in batch])
        texts, undecodable = clean_lines(batch.data)
        if len(texts):  # Only the first line can have begun in an earlier block.
            check_record_size(len(texts[0]), "a document")
        source.undecodable += undecodable
        file.dates += [batch.date] * len(texts)
        self.documents += len(texts)
        return texts

    def _finish(self, source: Source, reader: Reader, file: _File) -> None:
        size = len(file.dates)
        self.times.append(self._times(source, reader, file.dates))
        self._columns["file"].add(self.documents - size, [str(source.path)] * size)
        if file.chat and not file.names_its_chats:
            self._columns["chat"].add(self.documents - size, [file.chat] * size)
        choices = "; ".join(filter(None, [file.choices, _unusual_encoding(source, reader)]))
        self.report.recognised(reader.NAME, choices, size)

    def _warn(self, source: Source, warning: str) -> None:
        self.report.warnings.append(f"{source.path}: {warning}.")

    def _take_in(self, item: Skipped | ChatName | Choices | Caution, source: Source, file: _File) -> None:
        match item:
            case Skipped(reason, example):
                self.report.skip(reason, example)
            case ChatName(name):
                file.chat = name
            case Choices(text):
                file.choices = text
            case Caution(text):
                self._warn(source, text)

    def _batches(self, source: Source, reader: Reader, file: _File) -> Iterator[list[Record] | Lines]:
        batch, size = list[Record](), 0
        skips_retweets = getattr(reader, "HAS_RETWEETS", False) and not source.options.keep_retweets
        try:
            for record in reader.read(source):
                if not isinstance(record, Record):
                    if isinstance(record, Lines):
                        yield record
                    else:
                        self._take_in(record, source, file)
                elif skips_retweets and (record.is_retweet or record.text.startswith("RT @")):
                    self.report.skip("retweet", record.text)
                elif record.text and not record.text.isspace():
                    batch.append(record)
                    size += len(record.text)
                    if size > BATCH_CHARACTERS or len(batch) == BATCH_RECORDS:
                        check_record_size(len(record.text), "a document")
                        yield batch
                        batch, size = [], 0
                else:
                    self.report.skip("no text")
        except DAMAGE as error:
            self._damaged(source, error)
        if batch:
            yield batch

    def _damaged(self, source: Source, error: Exception) -> None:
        if isinstance(error, Unreadable) and not source.named:
            self.report.skip(f"file passed over: {error.reason}", str(source.path))
        else:
            cause = error if isinstance(error, Unreadable) else f"damaged, so not read to its end ({error})"
            self._warn(source, str(cause))

    def _times(self, source: Source, reader: Reader, dates: list[Any]) -> Array:
        if dates.count(None) == len(dates):
            return np.full(len(dates), "NaT", TIME)
        from wordshell.corpora.ingest.dates import DayOrder, local_times

        in_order = getattr(reader, "OLDEST_FIRST", False)
        times = local_times(
            dates, self.zone, DayOrder(source.options.order, source.options.earlier.get("order"), in_order)
        )
        if unread := [dates[at] for at in np.flatnonzero(np.isnat(times)) if dates[at]]:
            self._warn(
                source,
                f"{counted(len(unread), 'document')} kept undated, for a date such as "
                f"'{str(unread[0])[:40]}'",
            )
        return times

    def read(self, source: Source) -> Iterator[memoryview]:
        """Yield the file's text, and note the rest."""
        try:
            reader = reader_for(source)
        except DAMAGE as error:
            self._damaged(source, error)
            return
        if reader is None:
            self._damaged(source, ValueError(source.damage) if source.damage else _why_unread(source))
            return
        file = _File()
        for batch in self._batches(source, reader, file):
            texts = self._texts_of(batch, source, file)
            self.lengths.append(np.diff(texts.offsets))
            yield texts.blob.data
        if source.damage:
            self._damaged(source, ValueError(source.damage))
        if source.undecodable > 0:
            self._warn(
                source, f"{counted(source.undecodable, 'character')} could not be decoded. Try --encoding"
            )
        if file.dates:
            self._finish(source, reader, file)


def read_files(sources: Sequence[Source], zone: str, report: Report, work: Work) -> Documents:
    reading = _Reading(zone, report)
    before = offsets_of(np.array([source.size for source in sources], np.int64))

    def chunks() -> Iterable[memoryview]:
        for source, done in zip(sources, before, strict=False):
            source.on_read = lambda position, done=done: work.advance((done + position) / max(before[-1], 1))  # type: ignore[misc]
            try:
                yield from reading.read(source)
            except UserError as error:
                raise UserError(f"{source.path}: {error}") from None
            source.forget_head()

    blob = spool(chunks(), work)
    texts = Strings(blob, offsets_of(np.concatenate(reading.lengths)))
    return Documents(texts, np.concatenate(reading.times), reading.columns())

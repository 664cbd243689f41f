"""Files in, Documents out: run the readers in batches and account for every record."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, offsets_of
from wordshell.corpora.compute.work import Work
from wordshell.corpora.documents import MISSING, TIME, Column, Documents, join_columns, spool
from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.cleaning import clean_name, clean_texts
from wordshell.corpora.ingest.report import Report
from wordshell.corpora.limits import check_record_size
from wordshell.corpora.readers.markup import is_html
from wordshell.corpora.readers.records import DAMAGE, Caution, ChatName, Choices, Record, Skipped, Unreadable
from wordshell.corpora.readers.registry import Reader, reader_for
from wordshell.corpora.readers.source import Source
from wordshell.corpora.wording import counted

BATCH_CHARACTERS = 2 << 20


class _FileColumns:
    """One file's dates and short columns, gathered batch by batch."""

    def __init__(self) -> None:
        self.chat = ""
        self.choices = ""
        self.dates: list[Any] = []
        self._numbers: dict[str, dict[str | None, int]] = {}
        self._codes: dict[str, list[tuple[int, Array]]] = defaultdict(list)

    def extend(self, batch: list[Record]) -> None:
        values = {"author": [record.author for record in batch]}
        extras = [record.columns or {} for record in batch]
        for name in dict.fromkeys(name for extra in extras for name in extra):
            key = f"col.{name}" if name in ("author", "file", "lang") else name
            values[key] = [extra.get(name) for extra in extras]
        for name, cells in values.items():
            numbers = self._numbers.setdefault(name, defaultdict(count().__next__))
            self._codes[name].append(
                (len(self.dates), np.fromiter(map(numbers.__getitem__, cells), np.int32))
            )
        self.dates += [record.date for record in batch]

    def columns(self, source: Source) -> dict[str, Column]:
        throughout = {"file": str(source.path), "chat": self.chat}
        zeros = np.zeros(len(self.dates), np.int32)
        columns = {
            name: Column(zeros, Strings.of([clean_name(value)]))
            for name, value in throughout.items()
            if value
        }
        for name, numbers in self._numbers.items():
            clean: dict[str, int] = {}
            names = (clean_name(str(value or "")) for value in numbers)
            renumbered = np.array(
                [clean.setdefault(n, len(clean)) if n else MISSING for n in names], np.int32
            )
            codes = np.full(len(self.dates), MISSING, np.int32)
            for start, part in self._codes[name]:
                codes[start : start + len(part)] = renumbered[part]
            if clean:
                columns[name] = Column(codes, Strings.of(clean))
        return columns


def _why_unread(source: Source) -> Unreadable:
    if not source.first_bytes:
        return Unreadable("empty")
    if source.part_of_export:
        return Unreadable("not an export's messages")
    if is_html(source):
        return Unreadable("a web page", "HTML is read only from Facebook and Instagram; export as JSON")
    if source.head:
        return Unreadable("text of an unknown kind", "name it by itself to load it")
    return Unreadable("not text or a known export")


class _Reading:
    def __init__(self, zone: str, report: Report) -> None:
        self.zone, self.report = zone, report
        self.lengths: list[Array] = [np.zeros(0, np.int64)]
        self.times: list[Array] = [np.zeros(0, TIME)]
        self.columns: list[tuple[int, dict[str, Column]]] = []

    def _warn(self, source: Source, warning: str) -> None:
        self.report.warnings.append(f"{source.path}: {warning}.")

    def _take_in(
        self, item: Skipped | ChatName | Choices | Caution, source: Source, file: _FileColumns
    ) -> None:
        match item:
            case Skipped(reason, example):
                self.report.skip(reason, example)
            case ChatName(name):
                file.chat = name
            case Choices(text):
                file.choices = text
            case Caution(text):
                self._warn(source, text)

    def _batches(self, source: Source, reader: Reader, file: _FileColumns) -> Iterator[list[Record]]:
        batch, size = list[Record](), 0
        has_retweets = getattr(reader, "HAS_RETWEETS", False)
        try:
            for record in reader.read(source):
                if not isinstance(record, Record):
                    self._take_in(record, source, file)
                elif has_retweets and (record.is_retweet or record.text.startswith("RT @")):
                    self.report.skip("retweet", record.text)
                elif record.text and not record.text.isspace():
                    batch.append(record)
                    size += len(record.text)
                    if size > BATCH_CHARACTERS:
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
        file = _FileColumns()
        for batch in self._batches(source, reader, file):
            texts = clean_texts([record.text.strip() for record in batch])
            file.extend(batch)
            self.lengths.append(np.diff(texts.offsets))
            yield texts.blob.data
        if source.damage:
            self._damaged(source, ValueError(source.damage))
        if source.undecodable > 0:
            self._warn(
                source, f"{counted(source.undecodable, 'character')} could not be decoded. Try --encoding"
            )
        if file.dates:
            self.times.append(self._times(source, reader, file.dates))
            self.columns.append((len(file.dates), file.columns(source)))
            self.report.recognised(reader.NAME, file.choices, len(file.dates))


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
    return Documents(texts, np.concatenate(reading.times), join_columns(reading.columns))

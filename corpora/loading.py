"""Paths in, a text bundle out."""

import zlib
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

import numpy as np
import tzlocal

from wordshell.corpora.arrays import Array
from wordshell.corpora.bundles import Bundle
from wordshell.corpora.collecting import collect
from wordshell.corpora.documents import Documents
from wordshell.corpora.errors import UserError
from wordshell.corpora.inputs import READERS_VERSION, fingerprint, paths_digest
from wordshell.corpora.memory import TEXT_BYTES_PER_WORD, require_memory
from wordshell.corpora.options import LoadOptions
from wordshell.corpora.profanity import has_profanity
from wordshell.corpora.report import Report
from wordshell.corpora.sources import open_sources
from wordshell.corpora.wording import counted, listed
from wordshell.corpora.work import Work

SUSPECT_REPEATS = 0.05


class Gate(Protocol):
    """Masks of what a corpus keeps out: by what documents are, and by which turn out to be held already."""

    selection: str

    def outside(self, new: Documents) -> Array: ...

    def returning(self, new: Documents, copied: Array) -> Array: ...


def _outside_sample(documents: Documents, share: float, seed: int) -> Array:
    """Each file gives its share, chosen the same way whatever is loaded with it."""
    files = documents.columns["file"]
    outside = np.ones(len(documents), bool)
    members = np.split(np.argsort(files.codes, kind="stable"), np.cumsum(np.bincount(files.codes))[:-1])
    for name, own in zip(files.values, members, strict=True):
        rng = np.random.default_rng([seed, zlib.crc32(name.rpartition("/")[2].encode())])
        outside[rng.permutation(own)[: max(1, round(share * len(own)))]] = False
    return outside


@dataclass
class _Reading:
    options: LoadOptions
    work: Work
    held: Documents | None = None
    gate: Gate | None = None
    report: Report = field(default_factory=Report)

    def _without(self, documents: Documents, unwanted: Array, reason: str) -> Documents:
        """With no example in the report, since some messages are unwanted for what they say."""
        self.report.skip(reason, count=int(unwanted.sum()))
        return documents.take(np.flatnonzero(~unwanted), self.work)

    def _collected(self, paths: Sequence[Path]) -> Documents:
        options, report, work = self.options, self.report, self.work
        with open_sources(paths, options, report, work.scratch) as sources:
            # Only plain text and tables tell their size before they are read.
            known = sum(source.size for source in sources if source.suffix in (".txt", ".csv", ".tsv", ".md"))
            require_memory(known / TEXT_BYTES_PER_WORD, work.memory, options.sample or 1, doubt=2)
            documents = collect(sources, str(options.timezone), report, work)
        if not len(documents):
            skipped = ", ".join(f"{entry['count']:,} × {reason}" for reason, entry in report.skipped.items())
            cause = " ".join(report.warnings[:2]) or (f"Skipped: {skipped}." if skipped else "")
            raise UserError(f"Found no text in {listed([path.name for path in paths], 3)}. {cause}".strip())
        return self._without_placeholder_dates(documents)

    def _without_placeholder_dates(self, documents: Documents) -> Documents:
        if np.isnat(documents.times).all():
            return documents
        from wordshell.corpora.dates import placeholders

        times = np.concatenate([documents.times, self.held.times]) if self.held else documents.times
        if len(found := np.flatnonzero(placeholders(times)[: len(documents)])):
            example = documents.times[found[0]].astype("datetime64[D]")
            self.report.warnings.append(
                f"{counted(len(found), 'document')} kept undated, for a placeholder date such as {example}."
            )
            documents.times[found] = np.datetime64("NaT")
        return documents

    def _sampled(self, documents: Documents) -> Documents:
        if not (self.options.sample and len(documents)):
            return documents
        outside = _outside_sample(documents, self.options.sample, self.options.seed)
        return self._without(documents, outside, "outside the sample")

    def _without_copies(self, documents: Documents) -> Documents:
        held, columns = self.held, documents.columns
        if not (
            len(documents) and (held or len(columns["file"].names) > 1 or columns.keys() & {"sheet", "list"})
        ):
            return documents
        from wordshell.corpora.repeats import copies

        copied, alike = (
            copies(held.followed_by(documents, self.work), len(held)) if held else copies(documents, 0)
        )
        if alike >= max(SUSPECT_REPEATS * len(documents), 10) and not self.options.unique:
            self.report.warnings.append(
                f"{alike:,} long texts are in another file too, but as other posts, so they count again. "
                "--unique keeps one of each."
            )
        if self.gate:
            returning = self.gate.returning(documents, copied)
            documents = self._without(documents, returning, "by someone left out, under a new name")
            copied = copied[~returning]
        return self._without(documents, copied, "already in the corpus" if held else "also in another file")

    def _unique(self, documents: Documents) -> Documents:
        hashes, repeated = documents.text_hashes(), np.ones(len(documents), bool)
        repeated[np.unique(hashes, return_index=True)[1]] = False
        if self.held:
            repeated |= np.isin(hashes, self.held.text_hashes())
        return self._without(documents, repeated, "repeated text")

    def read(self, paths: Sequence[Path]) -> Documents:
        self.work.stage("reading", 0.0, 0.5)
        documents = self._collected(paths)
        self.work.stage("sorting", 0.5, 0.55)
        if self.gate:
            documents = self._without(
                documents, self.gate.outside(documents), f"outside {self.gate.selection}"
            )
        if self.held:  # The same sample of the same file again is then nothing new.
            documents = self._without_copies(self._sampled(documents))
        else:
            documents = self._sampled(self._without_copies(documents))
        if self.options.drop_profane:
            profane = np.fromiter(map(has_profanity, documents.each_text()), bool, len(documents))
            documents = self._without(documents, profane, "profanity")
        documents = documents.in_time_order(self.work)
        if self.options.unique:
            documents = self._unique(documents)
        size = len(documents.texts.blob) + (len(self.held.texts.blob) if self.held else 0)
        sample = 1 if self.held else self.options.sample or 1
        require_memory(size / sample / TEXT_BYTES_PER_WORD, self.work.memory, sample)
        return documents


def load_text(paths: Sequence[Path], options: LoadOptions, work: Work) -> Bundle:
    zone = options.timezone or tzlocal.get_localzone_name() or "UTC"
    # What `add` must do as the first load did.
    rules = {"timezone": zone, "unique": options.unique, "drop_profane": options.drop_profane}
    meta = {"inputs": fingerprint(paths, options), "habits": options.habits, **rules}
    meta |= {"paths": paths_digest(paths), "readers": READERS_VERSION}
    reading = _Reading(replace(options, timezone=zone), work)
    if not len(documents := reading.read(paths)):
        raise UserError("--drop-profane left no documents.")
    return documents.bundle(meta | {"report": reading.report.as_json()})


def add_text(
    text: Bundle, paths: Sequence[Path], options: LoadOptions, gate: Gate | None, work: Work
) -> tuple[Bundle | None, int, Report]:
    """The text with what is new in `paths` (None if nothing is), how much is new, and the files' report."""
    held = Documents.stored(text)
    rules = {key: getattr(options, key) or text.meta[key] for key in ("timezone", "unique", "drop_profane")}
    reading = _Reading(replace(options, **rules, earlier=text.meta["habits"]), work, held, gate)
    if not len(new := reading.read(paths)):
        return None, 0, reading.report
    whole = Report(**deepcopy(text.meta["report"]))
    if not gate:  # A report quotes messages, which a gate may be there to keep out.
        whole.absorb(reading.report)
    meta = text.meta | {"report": whole.as_json(), "habits": reading.options.habits, "added": True}
    return held.followed_by(new, work).in_time_order(work).bundle(meta), len(new), reading.report

"""The steps of a load, in order: read, drop what is unwanted, sort."""

import zlib
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import tzlocal

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.memory import TEXT_BYTES_PER_WORD, require_memory
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import Documents, TextMeta
from wordshell.corpora.errors import UserError
from wordshell.corpora.index.token_arrays import tokenize
from wordshell.corpora.ingest.copies import CopyFilter
from wordshell.corpora.ingest.duplicates.rules import find_duplicates
from wordshell.corpora.ingest.inputs import READERS_VERSION, Inputs
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.ingest.read_files import read_files
from wordshell.corpora.ingest.report import Report
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.language_evidence import unpack_identifier
from wordshell.corpora.text.languages import language_column
from wordshell.corpora.text.profanity import has_profanity
from wordshell.corpora.wording import counted, listed

SUSPECT_REPEATS = 0.05  # the share of long texts that may stand in two files without a warning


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
class _Load:
    options: LoadOptions
    zone: str
    work: Work
    languages: list[str]  # empty if they are to be detected
    existing: Documents | None = None  # what the corpus has already, for `add`
    copy_filter: CopyFilter | None = None
    report: Report = field(default_factory=Report)

    def _without(self, documents: Documents, unwanted: Array, reason: str) -> Documents:
        """With no example in the report, since some messages are unwanted for what they say."""
        self.report.skip(reason, count=int(unwanted.sum()))
        return documents.take(np.flatnonzero(~unwanted), self.work)

    def _read(self, inputs: Inputs) -> Documents:
        options, report, work = self.options, self.report, self.work
        with inputs.open(options, report, work.scratch) as sources:
            # Only plain text and tables tell their size before they are read.
            known = sum(source.size for source in sources if source.suffix in (".txt", ".csv", ".tsv", ".md"))
            require_memory(known / TEXT_BYTES_PER_WORD, work.memory, options.sample or 1, doubt=2)
            documents = read_files(sources, self.zone, report, work)
        if not len(documents):
            skipped = ", ".join(f"{entry['count']:,} × {reason}" for reason, entry in report.skipped.items())
            cause = " ".join(report.warnings[:2]) or (f"Skipped: {skipped}." if skipped else "")
            raise UserError(f"Found no text in {listed(inputs.names, 3)}. {cause}".strip())
        return self._without_placeholder_dates(documents)

    def _without_placeholder_dates(self, documents: Documents) -> Documents:
        if np.isnat(documents.times).all():
            return documents
        from wordshell.corpora.ingest.dates import placeholders

        times = np.concatenate([documents.times, self.existing.times]) if self.existing else documents.times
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

    def _without_duplicates(self, documents: Documents) -> Documents:
        existing, columns = self.existing, documents.columns
        is_one_table = len(columns["file"].names) == 1 and not columns.keys() & {"sheet", "list"}
        if not len(documents) or (is_one_table and not existing):
            return documents
        together = existing.followed_by(documents, self.work) if existing else documents
        is_duplicate, alike = find_duplicates(together, len(existing or ()))
        if alike >= max(SUSPECT_REPEATS * len(documents), 10) and not self.options.unique:
            self.report.warnings.append(
                f"{alike:,} long texts are in another file too, but as other posts, so they count again. "
                "--unique keeps one of each."
            )
        if self.copy_filter:
            unwanted = self.copy_filter.by_renamed_outsiders(documents, is_duplicate)
            documents = self._without(documents, unwanted, "by someone left out, under a new name")
            is_duplicate = is_duplicate[~unwanted]
        return self._without(
            documents, is_duplicate, "already in the corpus" if existing else "also in another file"
        )

    def _unique(self, documents: Documents) -> Documents:
        hashes, repeated = documents.text_hashes(), np.ones(len(documents), bool)
        repeated[np.unique(hashes, return_index=True)[1]] = False
        if self.existing:
            repeated |= np.isin(hashes, self.existing.text_hashes())
        return self._without(documents, repeated, "repeated text")

    def _profane(self, documents: Documents) -> Array:
        """By each document's language, which is worked out only if some document is suspect."""
        profane = np.fromiter(map(has_profanity, documents.each_text()), bool, len(documents))
        if not profane.any():
            return profane
        # A few added lines are too little to tell their language from.
        together = self.existing.followed_by(documents, self.work) if self.existing else documents
        languages = language_column(together, tokenize(together.texts, self.work), self.languages)
        first = len(together) - len(documents)
        for suspect in np.flatnonzero(profane).tolist():
            profane[suspect] = has_profanity(documents.texts[suspect], languages[first + suspect])
        return profane

    def run(self, inputs: Inputs) -> Documents:
        self.work.stage("reading", 0.0, 0.5)
        documents = self._read(inputs)
        self.work.stage("sorting", 0.5, 0.55)
        if self.copy_filter:
            outside = self.copy_filter.outside_selection(documents)
            documents = self._without(documents, outside, f"outside {self.copy_filter.selection}")
        if self.existing:  # The same sample of the same file again is then nothing new.
            documents = self._without_duplicates(self._sampled(documents))
        else:
            documents = self._sampled(self._without_duplicates(documents))
        if self.options.drop_profane:
            documents = self._without(documents, self._profane(documents), "profanity")
        documents = documents.in_time_order(self.work)
        if self.options.unique:
            documents = self._unique(documents)
        size = len(documents.texts.blob) + (len(self.existing.texts.blob) if self.existing else 0)
        sample = 1 if self.existing else self.options.sample or 1
        require_memory(size / sample / TEXT_BYTES_PER_WORD, self.work.memory, sample)
        return documents


def load_text(inputs: Inputs, options: LoadOptions, work: Work) -> Bundle:
    """A new corpus's text."""
    unpack_identifier()
    fingerprint = inputs.fingerprint(options)
    languages = options.lang.split(",") if options.lang else []
    load = _Load(options, options.timezone or tzlocal.get_localzone_name() or "UTC", work, languages)
    if not len(documents := load.run(inputs)):
        raise UserError("--drop-profane left no documents.")
    meta = TextMeta(
        inputs=fingerprint,
        paths=inputs.location,
        readers=READERS_VERSION,
        report=load.report.stored(),
        timezone=load.zone,
        unique=options.unique,
        drop_profane=options.drop_profane,
        keep_retweets=options.keep_retweets,
        languages=languages,
        habits=options.remembered,
    )
    return documents.bundle(meta)


class Addition(NamedTuple):
    text: Bundle | None  # the corpus's text with what is new, or None if nothing is
    is_new: Array  # a mask over its documents
    report: Report  # of the new files alone


def add_text(corpus: Corpus, inputs: Inputs, options: LoadOptions, work: Work) -> Addition:
    if len(corpus.languages.names) != 1:
        unpack_identifier()
    meta = corpus.meta.copy()
    options = replace(
        options,
        unique=options.unique or meta["unique"],
        drop_profane=options.drop_profane or meta["drop_profane"],
        keep_retweets=options.keep_retweets or meta.get("keep_retweets", False),
        earlier=meta["habits"],
    )
    copy_filter = CopyFilter(corpus, work) if "selection" in meta else None
    if options.lang:  # It names the new files' languages, and the old text keeps its own.
        meta["languages"] = list(dict.fromkeys([*corpus.languages.values, *options.lang.split(",")]))
    load = _Load(
        options,
        options.timezone or meta["timezone"],
        work,
        meta.get("languages", []),
        corpus.documents,
        copy_filter,
    )
    if not len(new := load.run(inputs)):
        return Addition(None, np.zeros(len(corpus), bool), load.report)
    meta.update({"habits": options.remembered, "added": True})
    if copy_filter:  # Its report stays empty, since a report quotes the messages that a copy keeps out.
        meta.update({"selection": copy_filter.selection, "other_names": copy_filter.other_names})
    else:
        meta["report"] = Report.of(meta["report"], load.report.stored()).stored()
    together = corpus.documents.followed_by(new, work)
    order = together.time_order()
    return Addition(together.take(order, work).bundle(meta), order >= len(corpus), load.report)

"""Corpus in, a vector for each document out.

Distinct texts are read in the order of their hashes. So any first part is a fair sample, and a corpus that
has grown asks for no old text that was not read before. Each shard is saved as a checkpoint.
"""

from collections.abc import Callable
from hashlib import blake2b

import numpy as np

from wordshell.corpora.compute.arrays import Array, find_sorted, offsets_of, split_evenly
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.store.checkpoints import Checkpoints
from wordshell.models.meaning.codes import scales_of, vectors_of
from wordshell.models.meaning.encoding import encoded_shards
from wordshell.models.meaning.settings import MeaningDetails, MeaningMeta, MeaningSettings
from wordshell.models.pretrained.encoder import Encoder

# Effort is counted in bytes of text. Two cores read about 50,000 a second with the default encoder.
DEFAULT_EFFORT, EARLY_EFFORT, SHARD_EFFORT = 6_000_000, 400_000, 200_000
EFFORT_OF_ANY_TEXT, MOST_EFFORT_OF_A_TEXT = 8, 5000  # its two frame tokens; the encoder's cap on passages
LEAST_EFFORT_FOR_EARLY_RESULTS = 4 * EARLY_EFFORT
CENTRE_DOCUMENTS = 20_000


def _lasting_hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little", signed=True)


class _Reading:
    """The corpus's distinct texts, and the codes of those that the encoder has read."""

    def __init__(self, corpus: Corpus, encoder: Encoder, checkpoints: Checkpoints, work: Work) -> None:
        self.corpus, self.encoder, self.checkpoints, self.work = corpus, encoder, checkpoints, work
        self.hashes, self.first_documents, self.text_of_document = np.unique(
            corpus.documents.text_hashes(_lasting_hash), return_index=True, return_inverse=True
        )
        sizes = np.diff(corpus.documents.texts.offsets)[self.first_documents]
        self.efforts = np.minimum(sizes + EFFORT_OF_ANY_TEXT, MOST_EFFORT_OF_A_TEXT)
        self.codes = np.zeros((len(corpus), encoder.dimensions), np.int8)
        self.is_read = np.zeros(len(self.hashes), bool)
        for saved in checkpoints.resume(encoder.identity):
            texts = find_sorted(self.hashes, saved["hashes"])
            self._take(texts[texts >= 0], saved["codes"][texts >= 0])

    def _take(self, texts: Array, codes: Array) -> None:
        self.codes[self.first_documents[texts]] = codes
        self.is_read[texts] = True

    def count_within(self, effort: int) -> int:
        return int(np.cumsum(self.efforts).searchsorted(effort, side="right"))

    def unread_among(self, count: int) -> Array:
        return np.flatnonzero(~self.is_read[:count])

    def read(self, texts: Array, may_download: bool) -> None:
        cuts = split_evenly(offsets_of(self.efforts[texts]), SHARD_EFFORT)
        if not (shards := [texts[start:stop] for start, stop in cuts]):
            return
        written = self.corpus.documents.texts
        contents = ([written[one] for one in self.first_documents[shard].tolist()] for shard in shards)
        results = encoded_shards(self.encoder, contents, len(shards), self.work, may_download)
        for shard, codes in zip(shards, results, strict=True):
            self.checkpoints.save(self.encoder.identity, {"hashes": self.hashes[shard], "codes": codes})
            self._take(shard, codes)

    def bundle(self, is_early: bool) -> Bundle:
        codes, encoded = self.codes, self.is_read[self.text_of_document]
        originals = self.first_documents[self.text_of_document]
        copies = np.flatnonzero(encoded & (originals != np.arange(len(codes))))
        codes[copies] = codes[originals[copies]]
        examples = self.first_documents[self.is_read]
        chosen = MeaningDetails(encoder=self.encoder.name, dimensions=self.encoder.dimensions)
        if not encoded.all():
            from wordshell.models.meaning.estimating import fill_in_estimates

            fill_in_estimates(self.corpus, codes, examples, np.flatnonzero(~encoded), self.work)
            chosen["fitted_on"] = float(encoded.mean())
        centre = vectors_of(codes[examples[:CENTRE_DOCUMENTS]]).mean(axis=0)
        return Bundle(
            {"codes": codes, "scales": scales_of(codes), "encoded": encoded, "centre": centre},
            MeaningMeta(chosen=chosen, encoder_identity=self.encoder.identity, is_early=is_early),
        )


def train(
    corpus: Corpus,
    settings: MeaningSettings,
    work: Work,
    *,
    encoder: Encoder,
    checkpoints: Checkpoints,
    publish_early: Callable[[Bundle], None],
    may_download: bool,
) -> Bundle:
    work.stage("finding what is new", 0.1, 0.1)
    reading = _Reading(corpus, encoder, checkpoints, work)
    wanted = len(corpus) if settings.encode == "all" else settings.encode
    wanted = wanted or reading.count_within(DEFAULT_EFFORT)
    if reading.efforts[reading.unread_among(wanted)].sum() > LEAST_EFFORT_FOR_EARLY_RESULTS:
        work.stage("encoding a first sample", 0.1, 0.16)
        reading.read(reading.unread_among(reading.count_within(EARLY_EFFORT)), may_download)
        work.stage("estimating from the sample", 0.16, 0.2)
        publish_early(reading.bundle(is_early=True))
    work.stage("encoding", 0.2, 0.92)
    reading.read(reading.unread_among(wanted), may_download)
    work.stage("placing documents", 0.92, 1.0)
    return reading.bundle(is_early=False)

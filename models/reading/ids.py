"""A document's id, and the way back from an id to its document.

An id depends on the document's time and text alone, so `add`, retraining and `alias` leave it as it is.
Its first 18 bits hash the time and the text's length. Array arithmetic gives those for a whole corpus, so a
look-up reads the few texts that share them and needs no index. The other 32 bits are a checksum of the text.
Identical twins are numbered in stored order, in which text that is added later comes last.
"""

from zlib import crc32

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError

ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"  # without l, 1, o and 0, which are mistaken for each other
ID_LENGTH, LETTER_BITS = 10, 5
BUCKET_BITS, CHECKSUM_BITS = 18, 32
_CHECKSUM_MASK = (1 << CHECKSUM_BITS) - 1
# The odd multipliers of SplitMix64, which spread near inputs over the high bits.
_TIME_FACTOR, _LENGTH_FACTOR = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9)
_TWIN_STEP = 0x9E3779B1
_BLOCK = 1 << 15  # documents hashed at once, which then fit in the processor's cache


def _in_buckets(corpus: Corpus, buckets: Array, start: int, stop: int) -> tuple[Array, Array]:
    """The documents from `start` to `stop` that fall in any of these buckets, and the bucket of each."""
    is_wanted = np.zeros(1 << BUCKET_BITS, bool)
    is_wanted[buckets] = True
    times, offsets = corpus.times, corpus.documents.texts.offsets
    documents, found = [], []
    for first in range(start, stop, _BLOCK):
        last = min(first + _BLOCK, stop)
        own = _buckets(times[first:last], np.diff(offsets[first : last + 1]))
        inside = np.flatnonzero(is_wanted[own])
        documents.append(first + inside)
        found.append(own[inside])
    return np.concatenate(documents), np.concatenate(found)


def _buckets(times: Array, lengths: Array) -> Array:
    hashes = times.view(np.uint64) * _TIME_FACTOR + lengths.astype(np.uint64) * _LENGTH_FACTOR
    return np.asarray((hashes >> np.uint64(64 - BUCKET_BITS)).view(np.int64))


def _numbers(corpus: Corpus, documents: Array, buckets: Array) -> Array:
    """The ids as integers. `documents` are ascending, and hold every earlier twin of each."""
    texts = corpus.documents.texts
    blob, times = texts.blob.data, corpus.times[documents].view(np.int64)
    starts, stops = texts.offsets[documents].tolist(), texts.offsets[documents + 1].tolist()
    seeds = (times & _CHECKSUM_MASK).tolist()
    checksums = np.array(
        [crc32(blob[start:stop], seed) for start, stop, seed in zip(starts, stops, seeds, strict=True)],
        np.int64,
    )
    heads = buckets << CHECKSUM_BITS
    order = np.argsort(heads | checksums, kind="stable")
    is_first = np.ones(len(order), bool)
    is_first[1:] = (np.diff((heads | checksums)[order]) != 0) | (np.diff(times[order]) != 0)
    places = np.arange(len(order))
    earlier_twins = places - np.maximum.accumulate(places * is_first)
    checksums[order] += earlier_twins * _TWIN_STEP
    return np.asarray(heads | (checksums & _CHECKSUM_MASK))


def document_ids(corpus: Corpus, documents: Array | list[int]) -> list[str]:
    """The id of each document, in the order given. Far quicker than asking for one at a time."""
    chosen = np.asarray(documents, np.int64)
    if not len(chosen):
        return []
    offsets = corpus.documents.texts.offsets
    wanted = _buckets(corpus.times[chosen], offsets[chosen + 1] - offsets[chosen])
    start = int(corpus.times.searchsorted(corpus.times[chosen.min()]))
    candidates, buckets = _in_buckets(corpus, wanted, start, int(chosen.max()) + 1)
    numbers = _numbers(corpus, candidates, buckets)[candidates.searchsorted(chosen)]
    shifts = LETTER_BITS * np.arange(ID_LENGTH)[::-1]
    letters = np.array(list(ALPHABET))[(numbers[:, None] >> shifts) % len(ALPHABET)]
    return list(letters.view(f"U{ID_LENGTH}").ravel().tolist())


def document_id(corpus: Corpus, document: int) -> str:
    return document_ids(corpus, [document])[0]


def document_with_id(corpus: Corpus, id: str) -> int:
    """The document's place in the corpus. The id's case does not matter."""
    letters = id.strip().lower()
    if len(letters) == ID_LENGTH and set(letters) <= set(ALPHABET):
        number = 0
        for letter in letters:
            number = number << LETTER_BITS | ALPHABET.index(letter)
        candidates, buckets = _in_buckets(corpus, np.array([number >> CHECKSUM_BITS]), 0, len(corpus))
        matches = candidates[_numbers(corpus, candidates, buckets) == number]
        if len(matches):
            return int(matches[0])
    raise UserError(f"{corpus.name} has no document with the id '{id}'. `read`, `find` and `show` list ids.")

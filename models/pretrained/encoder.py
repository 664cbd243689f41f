"""Texts to vectors, with a pretrained sentence encoder."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordshell.models.pretrained.bert import SENTENCE_ENCODER, SETTINGS, EncoderSettings
from wordshell.models.pretrained.cache import identity_of
from wordshell.models.pretrained.download import fetched_folder
from wordshell.models.pretrained.originals import read_json
from wordshell.models.pretrained.runtime import import_ctranslate2
from wordshell.models.pretrained.tokenizing import PieceTokenizer

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BATCH_TOKENS = 512  # Speed is level from 256 to 2,048, and lower at 128.
MOST_PASSAGES = 8  # of one text, spread evenly through it
CHARACTERS_PER_TOKEN = 5  # a little over English's, so that an excerpt fills a passage
TEXTS_AT_ONCE = 8192  # bounds the memory that tokens take

Vectors = NDArray[np.float32]


def open_encoder(source: str, threads: int) -> "Encoder":
    """The model of that hub name or folder. This never uses the network."""
    return Encoder(source, fetched_folder(source, SENTENCE_ENCODER), threads)


class Encoder:
    def __init__(self, name: str, folder: Path, threads: int) -> None:
        self._settings = EncoderSettings(**read_json(folder, SETTINGS))
        self.name = name
        self.identity = str(identity_of(folder))
        self.dimensions = self._settings.dimensions
        self._threads = threads
        self._tokenizer = PieceTokenizer(folder)
        # Each thread takes whole batches, so none waits for another within a layer.
        self._model = import_ctranslate2().Encoder(
            str(folder), compute_type="int8", inter_threads=threads, intra_threads=1
        )

    def encode(self, texts: Sequence[str]) -> Vectors:
        """(texts, dimensions), with rows of unit length. A long text is the mean of its passages."""
        rows: dict[str, int] = {}
        row_of_text = [rows.setdefault(text, len(rows)) for text in texts]
        distinct = list(rows)
        vectors = np.empty((len(distinct), self.dimensions), np.float32)
        for start in range(0, len(distinct), TEXTS_AT_ONCE):
            some = slice(start, start + TEXTS_AT_ONCE)
            vectors[some] = self._encode_distinct(distinct[some])
        return vectors if len(distinct) == len(row_of_text) else vectors[row_of_text]

    def _encode_distinct(self, texts: list[str]) -> Vectors:
        before, after = self._tokenizer.frame
        room = self._settings.longest - len(before) - len(after)
        passages: list[list[int]] = []
        firsts = []
        for ids in self._tokenizer.ids([self._prepared(text) for text in texts]):
            firsts.append(len(passages))
            passages += [before + passage + after for passage in _passages(ids, room)]
        batches = list(_batches([len(passage) for passage in passages]))
        pooled = np.empty((len(passages), self.dimensions), np.float32)

        def run(batch: list[int]) -> None:
            pooled[batch] = self._pooled([passages[number] for number in batch])

        with ThreadPoolExecutor(self._threads) as pool:
            list(pool.map(run, batches))
        sums: Vectors = np.add.reduceat(pooled, firsts)
        sums /= np.linalg.norm(sums, axis=1, keepdims=True)
        return sums

    def _prepared(self, text: str) -> str:
        """Excerpts stand for a very long text, so that tokenizing it is bounded too."""
        width = self._settings.longest * CHARACTERS_PER_TOKEN
        if len(text) > width * MOST_PASSAGES:
            starts = np.linspace(0, len(text) - width, MOST_PASSAGES).astype(int)
            text = " ".join(text[start : start + width] for start in starts)
        text = text.strip().encode(errors="replace").decode()  # The tokenizer refuses half a surrogate pair.
        return text.lower() if self._settings.lower_case else text

    def _pooled(self, passages: list[list[int]]) -> Vectors:
        """The passages are of one length, so there is no padding to leave out."""
        states = np.asarray(
            self._model.forward_batch(passages).last_hidden_state
        )  # (passages, tokens, dimensions)
        pooled: Vectors
        if self._settings.pooling == "cls":
            pooled = states[:, 0].copy()
        elif self._settings.pooling == "max":
            pooled = states.max(axis=1)
        else:
            pooled = states.mean(axis=1)
        return pooled


def _passages(ids: list[int], room: int) -> list[list[int]]:
    """Stretches of equal length that the model has room for."""
    if len(ids) <= room:
        return [ids]
    count = math.ceil(len(ids) / room)
    cuts = np.linspace(0, len(ids), count + 1).astype(int)
    passages = [ids[start:stop] for start, stop in pairwise(cuts)]
    chosen = np.linspace(0, count - 1, min(count, MOST_PASSAGES)).round().astype(int)
    return [passages[number] for number in chosen]


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """The numbers of passages of one length, longest first so that the threads finish together."""
    by_length: dict[int, list[int]] = {}
    for number, length in enumerate(lengths):
        by_length.setdefault(length, []).append(number)
    for length, numbers in sorted(by_length.items(), reverse=True):
        size = max(BATCH_TOKENS // length, 1)
        for start in range(0, len(numbers), size):
            yield numbers[start : start + size]

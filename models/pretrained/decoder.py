"""The probability of each next token, from a pretrained language model.

CTranslate2 cannot go on from the state of its last call, so it would read the whole context for every word.
This keeps the state, and reads only the tokens that are new.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.pretrained import decoder_kernels
from wordshell.models.pretrained.llama import (
    ANCHOR,
    MATRICES,
    PIECES,
    SETTINGS,
    DecoderSettings,
    read_tokenizer,
)
from wordshell.models.pretrained.originals import read_json

MOST_TOKENS = 768
TOKENS_AT_ONCE = 16  # Their activations stay in the processor's cache, and Ctrl-C is heard in between.


class Decoder:
    """For one thread at a time."""

    def __init__(self, folder: Path) -> None:
        def array(name: str) -> Array:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        def matrix(name: str) -> decoder_kernels.Matrix:
            return array(name), array(f"{name}_scales")

        settings = self._settings = DecoderSettings(**read_json(folder, SETTINGS))
        self.pieces: list[str] = read_json(folder, PIECES)
        self._tokenizer = read_tokenizer(folder)
        self._matrices, self._norms = tuple(map(matrix, MATRICES)), array("norms")
        self._embeddings = matrix("embeddings")
        self._output = self._embeddings if settings.is_tied else matrix("output")
        self._longest = min(settings.longest, MOST_TOKENS)
        speeds = settings.rope_base ** -(np.arange(0, settings.head_width, 2) / settings.head_width)
        angles = np.outer(np.arange(self._longest), speeds)
        self._turns = np.stack([np.cos(angles), np.sin(angles)], axis=1).astype(np.float32)
        shape = (settings.layers, settings.shared_heads, self._longest, settings.head_width)
        self._keys, self._values = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self._read: list[int] = []  # the tokens whose keys and values are held

    def tokens(self, text: str) -> list[int]:
        text = text.encode(errors="replace").decode()  # The tokenizer refuses half a surrogate pair.
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def tokens_within(self, texts: Sequence[str]) -> list[list[int]]:
        """The tokens of each text where something else comes before it."""
        skipped = len(self.tokens(ANCHOR))
        anchored = [ANCHOR + text for text in texts]
        encodings = self._tokenizer.encode_batch_fast(anchored, add_special_tokens=False)
        return [encoding.ids[skipped:] for encoding in encodings]

    def probabilities(self, tokens: Sequence[int]) -> Array:
        """Of every token, after one or more `tokens`."""
        if (excess := len(tokens) - self._longest) > 0:
            # Cut in long steps, so that the state serves the words in between.
            step = self._longest * 3 // 4
            tokens = tokens[(excess + step - 1) // step * step :]
        kept = 0
        while kept < min(len(self._read), len(tokens) - 1) and self._read[kept] == tokens[kept]:
            kept += 1
        del self._read[kept:]
        weights, scales = self._embeddings
        for start in range(kept, len(tokens), TOKENS_AT_ONCE):
            some = list(tokens[start : start + TOKENS_AT_ONCE])
            states = decoder_kernels.forward(
                weights[some] * scales[some, None],
                start,
                self._matrices,
                self._norms,
                self._settings.epsilon,
                self._turns,
                self._keys,
                self._values,
            )
            self._read += some
        logits = decoder_kernels.project(states[-1:], *self._output)[0]
        odds = np.exp(logits - logits.max())
        return np.asarray(odds / odds.sum())

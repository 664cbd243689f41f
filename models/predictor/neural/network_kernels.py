"""Compiled loops for the parts of training that are no matrix product."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import LANES, load, splat, store

FIRST_DECAY = np.float32(0.9)
SECOND_DECAY = np.float32(0.995)


@kernel
def gather_inputs(embeddings: Array, contexts: Array, far: int, inputs: Array) -> None:
    """For each context: the mean embedding of its first `far` words, then that of each other word."""
    width = embeddings.shape[1]
    inputs[:] = 0
    for example in range(len(contexts)):
        for place in range(contexts.shape[1]):
            scale = splat(1 / far if place < far else 1)
            row = np.int64(contexts[example, place]) * width
            at = example * inputs.shape[1] + max(place - far + 1, 0) * width
            for k in range(0, width, LANES):
                store(inputs, at + k, load(inputs, at + k) + scale * load(embeddings, row + k))


@kernel
def scatter_inputs(gradient: Array, contexts: Array, far: int, of_inputs: Array) -> None:
    """The transpose of `gather_inputs`, added to `gradient`."""
    width = gradient.shape[1]
    for example in range(len(contexts)):
        for place in range(contexts.shape[1]):
            scale = splat(1 / far if place < far else 1)
            row = np.int64(contexts[example, place]) * width
            at = example * of_inputs.shape[1] + max(place - far + 1, 0) * width
            for k in range(0, width, LANES):
                store(gradient, row + k, load(gradient, row + k) + scale * load(of_inputs, at + k))


@kernel
def adam_rows(values: Array, moments: Array, gradients: Array, rows: Array, rate: float, keep: float) -> None:
    """AdamW (Loshchilov and Hutter 2019) on some rows. The two halves' `gradients` are cleared."""
    step = np.float32(rate)
    kept = np.float32(keep)
    one = np.float32(1)
    for row in rows:
        value, first, second = values[row], moments[0, row], moments[1, row]
        left, right = gradients[0, row], gradients[1, row]
        for k in range(len(value)):
            gradient = left[k] + right[k]
            first[k] = FIRST_DECAY * first[k] + (one - FIRST_DECAY) * gradient
            second[k] = (
                SECOND_DECAY * second[k] + (one - SECOND_DECAY) * gradient * gradient + np.float32(1e-20)
            )
            value[k] = kept * value[k] - step * first[k] / (np.sqrt(second[k]) + np.float32(1e-4))
        left[:] = 0
        right[:] = 0

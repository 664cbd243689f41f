"""The compiled step of word2vec with negative sampling (Mikolov et al. 2013).

A centre word's five negatives are shared by its whole window (Ji et al. 2016). The step is then two small
matrix products, written out so that the six output rows stay in registers.
"""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import (
    LANES,
    WIDE_LANES,
    larger,
    load_wide,
    prefetch,
    splat,
    splat_wide,
    store,
    totals,
)

NEGATIVES = 5


@kernel
def word2vec_pass(
    stream: Array,
    reaches: Array,
    negatives: Array,
    inputs: Array,
    outputs: Array,
    rate: float,
    cbow: bool,
    rows: Array,
    errors: Array,
    mean: Array,
) -> None:
    """One step for each centre in `stream`, where -1 ends a document. `negatives` has five for each place.

    Scratch: `rows` and `errors` (by LANES) have room for a window and one more, `mean` is (2, width).
    """
    width = inputs.shape[1]
    zero = splat_wide(0)
    half = splat(0.5)
    sources = mean if cbow else inputs
    for at in range(len(stream)):
        if stream[at] < 0:
            continue
        if at + 6 < len(stream):
            for k in range(0, width, 2 * LANES):
                prefetch(inputs, np.int64(stream[at + 6]) * width + k)
                prefetch(outputs, np.int64(stream[at + 1]) * width + k)
                for negative in range(NEGATIVES):
                    prefetch(outputs, np.int64(negatives[NEGATIVES * (at + 1) + negative]) * width + k)
        size = 0
        for direction in (-1, 1):
            for distance in range(1, reaches[at] + 1):
                if stream[at + direction * distance] < 0:
                    break
                size += 1
                rows[size] = np.int64(stream[at + direction * distance]) * width
        # Skip-gram steps on rows 1 to size. CBOW steps on row 0, their mean, and passes the change on.
        first, stop = (0, min(size, 1)) if cbow else (1, size + 1)
        for k in range(0, width if cbow and size else 0, WIDE_LANES):
            summed = zero
            for row in range(1, size + 1):
                summed += load_wide(inputs, rows[row] + k)
            store(mean, k, summed / splat_wide(size))
            store(mean, width + k, summed / splat_wide(size))

        drawn = NEGATIVES * at
        t0 = np.int64(stream[at]) * width
        t1 = np.int64(negatives[drawn]) * width
        t2 = np.int64(negatives[drawn + 1]) * width
        t3 = np.int64(negatives[drawn + 2]) * width
        t4 = np.int64(negatives[drawn + 3]) * width
        t5 = np.int64(negatives[drawn + 4]) * width
        for row in range(first, stop):
            d0 = d1 = d2 = d3 = d4 = d5 = zero
            for k in range(0, width, WIDE_LANES):
                x = load_wide(sources, rows[row] + k)
                d0 += x * load_wide(outputs, t0 + k)
                d1 += x * load_wide(outputs, t1 + k)
                d2 += x * load_wide(outputs, t2 + k)
                d3 += x * load_wide(outputs, t3 + k)
                d4 += x * load_wide(outputs, t4 + k)
                d5 += x * load_wide(outputs, t5 + k)
            # sigmoid(x) = (1 + tanh(x / 2)) / 2, with a Padé approximant that is within 0.001 when clipped.
            y = larger(totals((d0, d1, d2, d3, d4, d5)) * half, splat(-3.6))
            y = splat(0) - larger(splat(0) - y, splat(-3.6))
            square = y * y
            tanh = (
                y
                * (splat(945) + square * (splat(105) + square))
                / (splat(945) + square * (splat(420) + splat(15) * square))
            )
            store(errors, row * LANES, (splat(-1) - tanh) * splat(rate / 2))
            errors[row * LANES] += rate  # the centre's label is 1

        for k in range(0, width, WIDE_LANES):
            o0 = load_wide(outputs, t0 + k)
            o1 = load_wide(outputs, t1 + k)
            o2 = load_wide(outputs, t2 + k)
            o3 = load_wide(outputs, t3 + k)
            o4 = load_wide(outputs, t4 + k)
            o5 = load_wide(outputs, t5 + k)
            d0 = d1 = d2 = d3 = d4 = d5 = zero
            for row in range(first, stop):
                source = np.uint64(rows[row] + k)
                lane = np.uint64(row * LANES)
                x, error = load_wide(sources, source), splat_wide(errors[lane])
                moved, d0 = x + error * o0, d0 + error * x
                error = splat_wide(errors[lane + np.uint64(1)])
                moved, d1 = moved + error * o1, d1 + error * x
                error = splat_wide(errors[lane + np.uint64(2)])
                moved, d2 = moved + error * o2, d2 + error * x
                error = splat_wide(errors[lane + np.uint64(3)])
                moved, d3 = moved + error * o3, d3 + error * x
                error = splat_wide(errors[lane + np.uint64(4)])
                moved, d4 = moved + error * o4, d4 + error * x
                error = splat_wide(errors[lane + np.uint64(5)])
                moved, d5 = moved + error * o5, d5 + error * x
                store(sources, source, moved)
            store(outputs, t0 + k, load_wide(outputs, t0 + k) + d0)
            store(outputs, t1 + k, load_wide(outputs, t1 + k) + d1)
            store(outputs, t2 + k, load_wide(outputs, t2 + k) + d2)
            store(outputs, t3 + k, load_wide(outputs, t3 + k) + d3)
            store(outputs, t4 + k, load_wide(outputs, t4 + k) + d4)
            store(outputs, t5 + k, load_wide(outputs, t5 + k) + d5)

        for k in range(0, width if cbow and size else 0, WIDE_LANES):
            change = load_wide(mean, k) - load_wide(mean, width + k)
            for row in range(1, size + 1):
                store(inputs, rows[row] + k, load_wide(inputs, rows[row] + k) + change)


@kernel
def merge_rows(shared: Array, own: Array, merged: Array, weights: Array) -> None:
    """Add each row's change since `merged`, times its weight, to `shared`, and make all three the result."""
    width = shared.shape[1]
    for row in range(len(weights)):
        weight = splat_wide(weights[row])
        for at in range(row * width, (row + 1) * width, WIDE_LANES):
            result = load_wide(shared, at) + weight * (load_wide(own, at) - load_wide(merged, at))
            store(shared, at, result)
            store(own, at, result)
            store(merged, at, result)

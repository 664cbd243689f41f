"""The compiled pass of collapsed variational inference (CVB0; Asuncion et al. 2009)."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import LANES, larger, load, prefetch, splat, store, total


@kernel
def cvb0_pass(
    starts: Array,
    words: Array,
    counts: Array,
    shares: Array,
    unit_topics: Array,
    word_topics: Array,
    priors: Array,
    scratch: Array,
    learn: bool,
    overshoots: Array,
) -> None:
    """Update `shares` (pairs, K), each (unit, word) pair's split between topics, and the counts it implies.

    `priors` rows: alpha; beta; 1 / (topic total + V * beta), which is zero in the padding beyond K.
    All of a pair's uses are left out of the counts that it is updated from (Zeng et al. 2013).
    A unit's counts change only after all its words, so that the processor can overlap them.
    Without `learn`, `word_topics` is a fixed model of other text.
    A unit's shares move further than the update asks, by its fraction in `overshoots` (over-relaxation),
    and so may pass a little below zero.
    """
    width = shares.shape[1]
    zero, own = splat(0), splat(np.float32(learn))
    for unit in range(len(starts) - 1):
        back = splat(overshoots[unit])
        forward = splat(1) + back
        for k in range(0, width, LANES):
            store(scratch, width + k, zero)
        for pair in range(starts[unit], starts[unit + 1]):
            if pair + 6 < len(words):
                for k in range(0, width, 2 * LANES):
                    prefetch(word_topics, np.int64(words[pair + 6]) * width + k)
            row = np.int64(words[pair]) * width
            at = pair * width
            mass = splat(1e-30)
            count = splat(counts[pair])
            for k in range(0, width, LANES):
                old = count * load(shares, at + k)
                in_word = larger(load(word_topics, row + k) - own * old, zero) + load(priors, width + k)
                in_unit = larger(load(unit_topics, unit * width + k) - old, zero) + load(priors, k)
                weight = in_word * in_unit * load(priors, 2 * width + k)
                store(scratch, k, weight)
                mass += weight
            scale = forward / total(mass)
            for k in range(0, width, LANES):
                new = load(scratch, k) * scale - back * load(shares, at + k)
                if learn:
                    store(
                        word_topics,
                        row + k,
                        load(word_topics, row + k) + count * (new - load(shares, at + k)),
                    )
                store(shares, at + k, new)
                store(scratch, width + k, load(scratch, width + k) + count * new)
        for k in range(0, width, LANES):
            store(unit_topics, unit * width + k, load(scratch, width + k))

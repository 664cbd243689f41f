"""Words of a conversation that are about nothing: pasted code, and what people call each other."""

import numpy as np

from wordshell.corpora.compute.arrays import Array, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY

# Round numbers, set by reading programmers' chat rooms.
CODE_SIGNS, LEAST_SIGNS, LEAST_SIGN_SHARE = b"{}[]<>=;$\\|_", 6, 0.025
MOSTLY = 0.5
CHUNK = 50_000  # documents
SAMPLED_USES, LEAST_USES = 200, 20
AT_AN_EDGE, AT_EACH_EDGE = 0.85, 0.15  # of a word's uses


def pasted_code(corpus: Corpus) -> Array:
    """A mask of the documents that are thick with the signs of code. None, if code is what the corpus is."""
    texts = corpus.documents.texts
    is_sign = np.zeros(256, bool)
    is_sign[list(CODE_SIGNS)] = True
    is_code = np.zeros(len(corpus), bool)
    for first in range(0, len(corpus), CHUNK):
        offsets = texts.offsets[first : first + CHUNK + 1]
        places = np.flatnonzero(is_sign[texts.blob[offsets[0] : offsets[-1]]]) + offsets[0]
        signs = np.diff(places.searchsorted(offsets))
        is_code[first : first + CHUNK] = signs >= np.maximum(LEAST_SIGNS, LEAST_SIGN_SHARE * np.diff(offsets))
    return is_code if is_code.mean() < MOSTLY else np.zeros(len(corpus), bool)


def code_words(corpus: Corpus, ids: Array) -> Array:
    """Which of these words are used mostly in pasted code."""
    code = np.flatnonzero(pasted_code(corpus))
    tokens = corpus.tokens[ranges(corpus.starts[code], corpus.starts[code + 1])]
    uses = np.bincount(tokens, minlength=len(corpus.vocabulary))
    return np.asarray(uses[ids] > MOSTLY * corpus.vocabulary.counts[ids])


def asides(corpus: Corpus, ids: Array) -> Array:
    """Which of these words stand outside their sentences, as pet names and interjections do in any language.

    Such a word opens some sentences and closes others, and is seldom within one. A subject may often close
    a sentence, or often open one, but is not kept to the two.
    """
    counts, tokens = corpus.vocabulary.counts[ids], corpus.tokens
    samples = np.minimum(counts, SAMPLED_USES).astype(np.int64)
    owners = np.repeat(np.arange(len(ids)), samples)
    steps = ranges(np.zeros_like(samples), samples) * counts[owners] // samples[owners]
    uses = corpus.positions.sorted[corpus.positions.word_starts[ids][owners] + steps].astype(np.int64)
    two_before, before, after, two_after = (
        tokens.take(uses + step, mode="clip") == BOUNDARY for step in (-2, -1, 1, 2)
    )
    # In a sentence of one or two words, every word is at an edge.
    opens, closes = before & ~after & ~two_after, after & ~before & ~two_before
    opening, closing, within = (
        np.bincount(owners, kind, len(ids)) for kind in (opens, closes, ~before & ~after)
    )
    total = opening + closing + within
    is_outside = (opening + closing >= AT_AN_EDGE * total) & (total >= LEAST_USES)
    is_set_off = (opens & corpus.has_pause(uses)) | (closes & corpus.has_pause(uses - 1))
    is_called = np.bincount(owners, is_set_off, len(ids)) > MOSTLY * total
    return np.asarray(is_outside & (is_called | (np.minimum(opening, closing) >= AT_EACH_EDGE * total)))

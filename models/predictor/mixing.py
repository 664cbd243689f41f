"""Weights for mixing two models, fitted on text that neither has seen."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.predictor.layers import Layer

SAMPLE_WORDS = 500
DISCOUNT = 0.8
LEAST_WEIGHT = 0.1


def mixture_weight(first: Array, second: Array) -> float:
    """The weight on `first` that makes the same words likeliest, by expectation maximisation."""
    weight = 0.5
    for _ in range(50):
        # One pseudo-observation on each side keeps a small sample from the extremes.
        weight = (float(np.sum(weight * first / (weight * first + (1 - weight) * second + 1e-30))) + 1) / (
            len(first) + 2
        )
    return weight


def left_out_probability(corpus: Corpus, position: int) -> float:
    """A discounted trigram estimate of one word from the rest of its corpus."""
    tokens, index = corpus.tokens, corpus.positions
    probability = (corpus.vocabulary.counts[tokens[position]] - 1) / corpus.words
    for length in (1, 2)[: 1 + (tokens[position - 1] != BOUNDARY)]:
        gram = tokens[position - length : position + 1].tolist()
        start, stop = index.span(gram[:-1])
        if others := stop - start - 1:
            uses = index.count(gram) - 1
            kinds = np.count_nonzero(index.shared[start:stop] <= length) - (uses == 0)
            probability = (max(uses - DISCOUNT, 0) + DISCOUNT * kinds * probability) / others
    return float(probability)


def own_weight(corpus: Corpus, other: Layer) -> float:
    """A corpus's weight against another's model, judged on words left out of it one by one."""
    positions = np.random.default_rng(0).integers(1, len(corpus.tokens), SAMPLE_WORDS)
    own, theirs = [], []
    for position in positions[corpus.tokens[positions] != BOUNDARY].tolist():
        *history, word = (
            corpus.vocabulary.words[id] for id in corpus.tokens[max(position - 8, 0) : position + 1].tolist()
        )
        own.append(left_out_probability(corpus, position))
        theirs.append(other.probabilities(tuple(history), [word])[0])
    # The sample is the corpus's own text, but people mix in another to write something else too.
    return float(np.clip(mixture_weight(np.array(own), np.array(theirs)), LEAST_WEIGHT, 1 - LEAST_WEIGHT))

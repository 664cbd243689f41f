from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conftest import corpus_of, random_texts
from wordshell.corpora.compute.work import Work
from wordshell.corpora.text.tokenizer import sentences
from wordshell.models.predictor.ngram import kneser_ney, training
from wordshell.models.predictor.ngram.kneser_ney import discounts_from
from wordshell.models.predictor.ngram.model import Ngrams
from wordshell.models.predictor.settings import PredictorSettings


def plain_kneser_ney(every, order):
    """p(word | context) from dictionaries, after Chen and Goodman. Id 0 marks both ends of a sentence."""
    raw = Counter()
    for sentence in every:
        marked = (0, *sentence, 0)
        raw.update(
            marked[at : at + n] for n in range(1, order + 1) for at in range(n == 1, len(marked) - n + 1)
        )
    counts = Counter(gram[1:] for gram in raw if len(gram) > 1)
    counts.update({gram: uses for gram, uses in raw.items() if gram not in counts})
    followers = defaultdict(dict)
    for gram, count in counts.items():
        followers[gram[:-1]][gram[-1]] = count
    discounts = [
        discounts_from(np.bincount([min(c, 5) for gram, c in counts.items() if len(gram) == n], minlength=6))
        for n in range(1, order + 1)
    ]

    def probability(word, context):
        lower = probability(word, context[1:]) if context else 1 / (len(followers[()]) + 1)
        if not (seen := followers.get(context)):
            return lower
        discount, count = discounts[len(context)], seen.get(word, 0)
        freed = sum(discount[min(c, 3)] for c in seen.values())
        return (count - discount[min(count, 3)] + freed * lower) / sum(seen.values())

    return probability


@cache
def models(order, tabled_uses):
    texts = random_texts(order, documents=500, vocabulary=150)
    corpus = corpus_of(texts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "TABLED_CONTEXT_USES", tabled_uses)
        patch.setattr(kneser_ney, "SHARD_POSITIONS", 500)
        ngrams = Ngrams(training.train(corpus, PredictorSettings(order=order), Work()), corpus)
    every = [corpus.vocabulary.ids(sentence).tolist() for text in texts for sentence in sentences(text)]
    return ngrams, plain_kneser_ney(every, order)


CONTEXTS = st.tuples(st.booleans(), st.lists(st.sampled_from([1, 1, 1, 2, 2, 3, 9, 60, -1]), max_size=6))


@pytest.mark.parametrize(("order", "tabled_uses"), [(1, 1), (2, 20), (3, 1), (5, 1), (5, 20), (5, 10**6)])
@given(CONTEXTS, st.integers(1, 40), st.integers(1, 7))
def test_probabilities_and_top_lists_equal_brute_force(order, tabled_uses, drawn, count, stride):
    ngrams, plain = models(order, tabled_uses)
    context, ids = (0,) * drawn[0] + tuple(drawn[1]), np.arange(len(ngrams.vocabulary))
    expected = np.array([plain(word, context[max(len(context) - order + 1, 0) :]) for word in ids])
    assert ngrams.probabilities(context, ids) == pytest.approx(expected, rel=1e-5)
    assert ngrams.probabilities(
        context, np.arange(len(ngrams.vocabulary))
    ).sum() + ngrams.unknown_probability(context) == pytest.approx(1, rel=1e-5)
    top, probabilities = ngrams.likeliest(context, count, lambda ids: ids % stride == 0)
    assert probabilities == pytest.approx(np.sort(expected[::stride])[::-1][:count], rel=1e-5)
    assert probabilities == pytest.approx(expected[top], rel=1e-5)


def test_discounts_follow_the_counts_of_counts():
    assert discounts_from(np.array([0, 100, 50, 20, 10, 0])) == pytest.approx([0, 0.5, 1.4, 2.0])

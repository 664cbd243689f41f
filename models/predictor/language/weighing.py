"""How far to trust the language model for one word: the corpus's fitted weight, moved in log odds.

The slopes are a logistic fit by likelihood to 5,100 words of tweets, chat and Spanish speeches, typed both
into their own corpora and into one another's. The benchmark tests on other lines.
"""

from collections.abc import Sequence

import numpy as np

from wordshell.corpora.vocabulary import UNKNOWN, Vocabulary

USUAL_WEIGHT = 0.75
JUDGED_WORDS, RARE_USES = 6, 2
FOREIGN, UNFAMILIAR, EARLY = -3.4, 5.4, -3.2
MODEL_CONFIDENCE, COUNTS_CONFIDENCE = 0.8, -0.7
# The usual values, at which the weight stays as it was fitted.
USUAL_MODEL_BEST, USUAL_COUNTS_BEST, USUAL_EARLINESS = 0.135, 0.1, 0.2


def shifted(weight: float, log_odds: float) -> float:
    return float(weight / (weight + (1 - weight) * np.exp(-log_odds)))


def model_evidence(best: float, words_read: int, split_words: int) -> float:
    """The model is better when it is sure and has read something.

    It is worse after words that it splits into several tokens, which are a sign of another language.
    """
    return float(
        MODEL_CONFIDENCE * np.log((best + 1e-6) / USUAL_MODEL_BEST)
        + EARLY * (1 / (1 + words_read) - USUAL_EARLINESS)
        + FOREIGN * split_words / JUDGED_WORDS
    )


def corpus_evidence(best: float, recent: Sequence[str], vocabulary: Vocabulary) -> float:
    """The corpus is better when it is sure, and worse after words that it hardly knows."""
    unfamiliar = sum(id == UNKNOWN or vocabulary.counts[id] <= RARE_USES for id in map(vocabulary.id, recent))
    return float(
        COUNTS_CONFIDENCE * np.log((best + 1e-6) / USUAL_COUNTS_BEST) + UNFAMILIAR * unfamiliar / JUDGED_WORDS
    )

"""Corpus in, n-gram model out."""

from wordshell.corpora.bundles import Bundle
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.positions import DEPTH, Positions, sort_positions
from wordshell.corpora.work import Work
from wordshell.models.predictor.kneser_ney import estimate
from wordshell.models.predictor.tables import table_arrays
from wordshell.models.settings import PredictorSettings

# Reading this many positions from the index takes about as long as the rest of a keystroke.
TABLED_CONTEXT_USES = 512


def train(corpus: Corpus, settings: PredictorSettings, work: Work) -> Bundle:
    own = {}
    if settings.order > DEPTH:
        own = sort_positions(corpus.tokens, len(corpus.vocabulary), work, settings.order)
    model = estimate(Positions(own) if own else corpus.positions, settings.order, TABLED_CONTEXT_USES, work)
    meta = {"chosen": {"order": settings.order}, "unknown": model.unknown}
    return Bundle({**table_arrays(model.tables), "discounts": model.discounts, **own}, meta)

"""Corpus in, n-gram model out."""

from typing import cast

import numpy as np

from wordshell.corpora.compute.arrays import Array, offsets_of, ranges
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.index.positions import DEPTH, Positions, sort_positions
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.predictor.holdout import held_out, tokens_of
from wordshell.models.predictor.ngram.kneser_ney import Estimate, estimate
from wordshell.models.predictor.ngram.pruning import least_uses_for, pruned
from wordshell.models.predictor.ngram.tables import WORD_BITS, WORD_MASK, table_arrays
from wordshell.models.predictor.settings import PredictorDetails, PredictorMeta, PredictorSettings
from wordshell.models.privacy import LEAST_USES, PrivateWords, SharedUse
from wordshell.models.registry import PREDICTOR

# Reading this many positions from the index takes about as long as the rest of a keystroke.
TABLED_CONTEXT_USES = 2048


def _index(corpus: Corpus, used: Array, order: int, work: Work) -> tuple[Positions, dict[str, Array]]:
    """The corpus's own index if it will do. Otherwise a new one, and its arrays for the model to keep."""
    if used.all() and order <= DEPTH:
        return corpus.positions, {}
    arrays = sort_positions(tokens_of(corpus, used)[0], len(corpus.vocabulary), work, max(order, DEPTH))
    return Positions(arrays), arrays


def whole_model(corpus: Corpus, used: Array, order: int, work: Work) -> Bundle:
    index, own = _index(corpus, used, order, work)
    model = estimate(index, order, TABLED_CONTEXT_USES, work)
    meta = PredictorMeta(chosen=PredictorDetails(order=order), unknown=model.unknown)
    return Bundle({**table_arrays(model.tables), "discounts": model.discounts, **own}, meta)


def train(corpus: Corpus, settings: PredictorSettings, work: Work) -> Bundle:
    work.stage("counting n-grams", 0.0, 0.05)
    used = ~held_out(corpus, settings.holdout, settings.seed)
    if settings.prune:
        index = _index(corpus, used, settings.order, work)[0]
        # Most n-grams occur once. A large corpus's are not even listed when there is no room for them.
        positions = len(index.sorted)
        listed = 1 if positions < 5_000_000 or settings.prune > positions * settings.order else 2
        model = estimate(index, settings.order, listed, work)
        least_uses = max(least_uses_for(model, corpus.vocabulary, settings.prune), listed)
        bundle = pruned(model, corpus.vocabulary, least_uses)
        cast(PredictorMeta, bundle.meta)["chosen"]["pruned_to"] = bundle.size
    else:
        bundle = whole_model(corpus, used, settings.order, work)
    if settings.holdout:
        cast(PredictorMeta, bundle.meta)["chosen"]["holdout"] = settings.holdout
    return bundle


def standalone(corpus: Corpus, trained: Bundle, private: PrivateWords | None, work: Work) -> Bundle:
    """A trained model with all its n-grams in tables. With `private`, only what is safe to share."""
    settings = PREDICTOR.built_with(trained)
    vocabulary = corpus.vocabulary
    least = max(
        cast(PredictorMeta, trained.meta)["chosen"].get("least_uses", 1), LEAST_USES if private else 1
    )
    used = ~held_out(corpus, settings.holdout, settings.seed)
    index = _index(corpus, used, settings.order, work)[0]
    model = estimate(index, settings.order, least, work)
    return pruned(
        model, vocabulary, least, _shareable(corpus, used, index, model, private) if private else None
    )


def _shareable(
    corpus: Corpus, used: Array, index: Positions, model: Estimate, private: PrivateWords
) -> list[Array]:
    """For each order, a mask of the n-grams that give nothing away."""
    # A sentence's start is the boundary before it, so an n-gram belongs to the document of its last word.
    documents = np.flatnonzero(used)
    document_at = np.repeat(documents, np.diff(corpus.starts)[documents])
    document_at = np.concatenate([document_at[:1], document_at])
    shared_use = SharedUse(corpus)
    masks = []
    for n, (entries, uses) in enumerate(zip(model.entries, model.uses, strict=True)):
        often = np.flatnonzero(uses >= LEAST_USES)
        positions = index.sorted[ranges(entries[often], entries[often] + uses[often])]
        is_shared = shared_use.of_runs if n else shared_use.of_words
        masks.append(np.zeros(len(uses), bool))
        masks[-1][often] = is_shared(document_at[positions + n], offsets_of(uses[often])[:-1])
    masks[0] &= [word not in private for word in corpus.vocabulary.words]
    if len(masks) > 1:  # A phone number may be typed as several short numbers.
        is_number = np.array([word[:1].isdigit() for word in corpus.vocabulary.words])
        pairs = model.tables[1].keys
        masks[1] &= ~(is_number[pairs >> WORD_BITS] & is_number[pairs & WORD_MASK])
    return masks

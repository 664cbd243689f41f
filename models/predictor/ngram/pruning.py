"""Smaller models that stand alone, without their corpus."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.vocabulary import BOUNDARY, Vocabulary, vocabulary_arrays
from wordshell.models.predictor.ngram.kneser_ney import Estimate
from wordshell.models.predictor.ngram.tables import WORD_BITS, WORD_MASK, Table, table_arrays
from wordshell.models.predictor.settings import PredictorDetails, PredictorMeta

ENTRY_BYTES = 20
WORD_BYTES = 32  # beside its entry and its two spellings


def least_uses_for(model: Estimate, vocabulary: Vocabulary, size: int) -> int:
    """The fewest uses that an n-gram must have for all such to fit in `size` bytes."""
    lengths = np.diff(vocabulary.words.offsets) + np.diff(vocabulary.spellings.offsets)
    costs = np.bincount(model.uses[0], WORD_BYTES + lengths, minlength=int(model.uses[0].max()) + 2)
    for uses in model.uses:
        costs += ENTRY_BYTES * np.bincount(uses, minlength=len(costs))
    least = max(int((np.cumsum(costs[::-1])[::-1] <= size - 200).argmax()), 1)
    if size <= 200 or not (model.uses[0][1:] >= least).any():
        raise UserError(f"No word fits in {size:,} bytes. Give --prune a larger size.")
    return least


def pruned(
    model: Estimate, vocabulary: Vocabulary, least_uses: int, allowed: list[Array] | None = None
) -> Bundle:
    """Only the n-grams that have `least_uses` and are `allowed`, which is a mask over each order's table.

    Kept n-grams keep their probabilities, and back-offs are made to cover what was dropped.
    """
    kept = (model.uses[0] >= least_uses) & (allowed[0] if allowed else True)
    kept[BOUNDARY] = True
    ids = np.flatnonzero(kept)
    word_index = np.cumsum(kept) - 1
    tables = [Table.ranked(np.arange(len(ids)), model.tables[0].probabilities[ids])]
    unknown = model.unknown + float(model.tables[0].probabilities[~kept].sum(dtype=float))
    for n in range(1, len(model.tables)):
        table, lower, uses, suffixes = (
            model.tables[n],
            model.tables[n - 1],
            model.uses[n],
            model.suffixes[n - 1],
        )
        contexts = table.keys >> WORD_BITS
        words = table.keys & WORD_MASK
        index = np.cumsum(kept) - 1
        kept = (uses >= least_uses) & kept[contexts] & kept[suffixes]
        if allowed:
            kept &= allowed[n]
        own, size = index[contexts[kept]], len(tables[-1].keys)
        left, left_below = (
            1 - np.bincount(own, p, size)
            for p in (table.probabilities[kept], lower.probabilities[suffixes[kept]])
        )
        if least_uses > 1 or allowed:
            tables[-1].backoffs = (np.maximum(left, 1e-9) / np.maximum(left_below, 1e-9)).astype(np.float32)
        else:
            tables[-1].backoffs = lower.backoffs[ids] if lower is model.tables[0] else lower.backoffs
        tables.append(Table.ranked(own << WORD_BITS | word_index[words[kept]], table.probabilities[kept]))
    words_kept, spellings = (
        [strings[id] for id in ids.tolist()] for strings in (vocabulary.words, vocabulary.spellings)
    )
    arrays = table_arrays(tables) | vocabulary_arrays(words_kept, spellings, model.uses[0][ids])
    return Bundle(
        arrays,
        PredictorMeta(chosen=PredictorDetails(order=len(tables), least_uses=least_uses), unknown=unknown),
    )

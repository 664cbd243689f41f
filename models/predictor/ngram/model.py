"""An n-gram model as it is asked: the probability of any word, and exactly the likeliest ones."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.index.positions import Positions
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.vocabulary import BOUNDARY, UNKNOWN, Vocabulary
from wordshell.models.predictor.ngram.tables import WORD_BITS, WORD_MASK, stored_tables
from wordshell.models.predictor.settings import PredictorMeta

Context = tuple[int, ...]


class Level(NamedTuple):
    """The words seen after one context."""

    keys: Array  # sorted: `base` plus each word id
    base: int
    probabilities: Array
    ranking: Array  # indices into these arrays plus `first`, likeliest first
    first: int
    backoff: float  # any other word has this times its probability after the next shorter context
    positions: Array | None = None  # of the context's uses, when the level was read from the index


class Ngrams:
    def __init__(self, bundle: Bundle, corpus: Corpus | None) -> None:
        self.bundle = bundle
        self.meta = cast(PredictorMeta, bundle.meta)
        self.order = self.meta["chosen"]["order"]
        self.tables = stored_tables(bundle.arrays, self.order)
        self.unknown = self.meta["unknown"]
        has_own_words = "words" in bundle.arrays
        self.vocabulary = Vocabulary(bundle.arrays) if has_own_words or corpus is None else corpus.vocabulary
        # Imported and pruned models are complete without an index.
        self.index: Positions | None = None
        if "discounts" in bundle.arrays and corpus is not None:
            self.index = Positions(bundle.arrays) if "positions" in bundle.arrays else corpus.positions
        self.levels = lru_cache(maxsize=256)(self._levels)

    def _entry(self, context: Context) -> int | None:
        entry = context[0]
        for table, word in zip(self.tables[1:], context[1:], strict=False):
            key = entry << WORD_BITS | word
            entry = int(table.keys.searchsorted(key))
            if entry == len(table.keys) or table.keys[entry] != key:
                return None
        return entry

    def _tabled(self, context: Context) -> Level | None:
        if (entry := self._entry(context)) is None:
            return None
        table = self.tables[len(context)]
        base = entry << WORD_BITS
        first, stop = table.keys.searchsorted((base, base + WORD_MASK)).tolist()
        if first == stop and self.index:
            return None
        backoff = float(self.tables[len(context) - 1].backoffs[entry])
        rows = slice(first, stop)
        return Level(table.keys[rows], base, table.probabilities[rows], table.ranking[rows], first, backoff)

    def _indexed(self, index: Positions, context: Context, shorter: tuple[Level, ...]) -> Level | None:
        """The level of a rare context, by the formulas of `kneser_ney.estimate`."""
        tokens = index.tokens
        if (known := shorter[-1].positions) is None:
            positions = index.sorted[slice(*index.span(context))]
        else:
            positions = known[tokens[known - 1] == context[0]] - 1
        if not len(positions):
            return None
        followers = tokens[positions + len(context)].astype(np.int64)  # sorted, as the index is
        if len(context) + 1 < self.order and context[0] != BOUNDARY and len(positions) > 1:
            pairs = np.sort(followers << WORD_BITS | tokens[positions - 1])
            followers = pairs[np.concatenate([(True,), pairs[1:] != pairs[:-1]])] >> WORD_BITS
        edges = np.concatenate([(True,), followers[1:] != followers[:-1], (True,)]).nonzero()[0]
        words, counts = followers[edges[:-1]], edges[1:] - edges[:-1]
        taken = self.bundle.arrays["discounts"][len(context)][np.minimum(counts, 3)]
        # Whatever follows this context follows the shorter one too.
        lower = shorter[-1].probabilities[shorter[-1].keys.searchsorted(words + shorter[-1].base)]
        backoff = float(taken.sum()) / len(followers)
        probabilities = (counts - taken) / len(followers) + backoff * lower
        return Level(words, 0, probabilities, (-probabilities).argsort(), 0, backoff, positions)

    def _levels(self, context: Context) -> tuple[Level, ...]:
        """From the empty context up to the longest known ending of this one."""
        if not context:
            unigrams = self.tables[0]
            return (Level(unigrams.keys, 0, unigrams.probabilities, unigrams.ranking, 0, 1.0),)
        shorter = self.levels(context[1:])
        if len(context) >= self.order or UNKNOWN in context or (self.index and len(shorter) < len(context)):
            return shorter
        level = self._tabled(context) if shorter[-1].positions is None else None
        if level is None and self.index:
            level = self._indexed(self.index, context, shorter)
        return shorter if level is None else (*shorter, level)

    def probabilities(self, context: Context, ids: Array) -> Array:
        """p(word | context) for known word ids."""
        unigrams, *levels = self.levels(context)
        found: Array = unigrams.probabilities[ids].astype(np.float64)
        for level in levels:
            found *= level.backoff
            if len(level.keys):
                keys = ids + level.base
                at = level.keys[:-1].searchsorted(keys)
                np.copyto(found, level.probabilities[at], where=level.keys[at] == keys)
        return found

    def unknown_probability(self, context: Context) -> float:
        return self.unknown * float(np.prod([level.backoff for level in self.levels(context)]))

    def likeliest(
        self, context: Context, count: int, allowed: Callable[[Array], Array]
    ) -> tuple[Array, Array]:
        """Ids and probabilities of the best allowed words.

        Each level is read from its likeliest word down, until no unread word could make the list.
        """
        levels, depth = self.levels(context), max(4 * count, 32)
        while True:
            heads, bound = [], 0.0
            for level in levels:
                head = level.ranking[: depth + 1] - level.first
                heads.append(level.keys[head] - level.base)
                bound = max(
                    bound * level.backoff, level.probabilities[head[-1]] if len(head) > depth else 0.0
                )
            ids = np.concatenate(heads)
            ids = np.sort(ids[allowed(ids)])
            ids = ids[np.concatenate([(True,), ids[1:] != ids[:-1]])[: len(ids)]]
            probabilities = self.probabilities(context, ids)
            top = best(probabilities, count)
            if bound == 0 or (len(top) == count and probabilities[top[-1]] >= bound):
                top = top[probabilities[top] > 0]
                return ids[top], probabilities[top]
            depth *= 8

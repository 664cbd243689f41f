"""The commonest n-grams, read off the index of positions."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array, best, places_of
from wordshell.corpora.index.positions import Positions
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.counts.aliased import AliasedWords


@dataclass
class NgramCounts:
    top: list[tuple[list[int], int]]  # word ids and uses
    total: int
    distinct: int
    cover_50: int  # how many of the commonest make up half of all uses
    cover_90: int
    words: AliasedWords  # whose ids those are


def _covering(types_by_count: Array, share: float) -> int:
    counts = np.flatnonzero(types_by_count)[::-1]
    uses = np.cumsum(counts * types_by_count[counts])
    if not len(uses):
        return 0
    last = int(uses.searchsorted(share * uses[-1]))
    return int(types_by_count[counts[: last + 1]].sum() - (uses[last] - share * uses[-1]) // counts[last])


def _starts(selection: Selection, n: int, content: bool) -> Array:
    """A mask of the tokens at which an n-gram that counts begins."""
    corpus = selection.corpus
    usable = corpus.tokens != BOUNDARY
    if content:
        usable &= (~corpus.is_stop_or_ignored).take(corpus.tokens, mode="clip")
    starts = usable & corpus.token_mask(selection.mask) if selection else usable.copy()
    for offset in range(1, n):
        starts[:-offset] &= usable[offset:]
    return np.asarray(starts)


def _with_aliases(selection: Selection, words: AliasedWords, n: int, content: bool) -> tuple[Array, Array]:
    """The n-grams that hold an alias, which the index does not know, and their uses."""
    near = words.near_aliases(n - 1)
    tokens = words.tokens[near]
    tokens = (tokens * selection.mask[selection.corpus.documents_at(near)])[tokens != words.filler]
    starts = np.unique(np.flatnonzero(tokens >= words.first_alias)[:, None] - np.arange(n))
    grams = tokens.take(starts[:, None] + np.arange(n), mode="clip")
    is_barred = (grams == BOUNDARY) | (words.is_stop_word[grams] & content)
    return np.unique(grams[~is_barred.any(axis=1)], axis=0, return_counts=True)


def _uses_in_runs(index: Positions, entries: Array, lengths: Array, positions: Array) -> Array:
    """How many of these positions lie in each run of the index."""
    uses = places_of(index.sorted, positions)
    return np.asarray(uses.searchsorted(entries + lengths) - uses.searchsorted(entries))


def _longer(
    selection: Selection, words: AliasedWords, n: int, content: bool, top: int
) -> tuple[list[tuple[list[int], int]], Array]:
    index = selection.corpus.positions
    starts = _starts(selection, n, content)
    touching = np.unique((words.covered[:, None] - np.arange(n)).clip(0))
    touching = touching[starts[touching]]  # These hold an alias, and are counted apart.
    if selection:
        starts[touching] = False
        # Each use is known by the run of the index that it lies in.
        uses = np.flatnonzero(starts[index.sorted])
        runs = np.cumsum(index.shared < n, dtype=np.int32)[uses]
        firsts = np.flatnonzero(np.diff(runs, prepend=0))
        entries = uses[firsts]
        counts = np.diff(firsts, append=len(uses))
    else:
        entries, counts = index.repeated(n)
        counts = counts * starts.take(index.sorted.take(entries))
        if len(touching):
            starts[touching] = False
            counts -= _uses_in_runs(index, entries, counts, touching)
        if np.count_nonzero(counts > 1) < top:
            alone = (index.shared < n) & np.append(index.shared[1:] < n, True) & starts[index.sorted]
            entries = np.append(entries, np.flatnonzero(alone))
            counts = np.append(counts, np.ones(alone.sum(), int))
            order = np.argsort(entries, kind="stable")
            entries, counts = entries[order], counts[order]
    types_by_count = np.bincount(counts, minlength=2)
    types_by_count[:2] = 0, types_by_count[1] + np.count_nonzero(starts) - counts.sum()
    least = max(int((np.cumsum(types_by_count[::-1])[::-1] >= top).sum()) - 1, 1)
    chosen = np.flatnonzero(counts >= least)
    chosen = chosen[best(counts[chosen], top)]
    grams = index.words_at(entries[chosen], n).tolist()
    found = list(zip(grams, counts[chosen].tolist(), strict=True))
    if words.names:
        aliased, uses = _with_aliases(selection, words, n, content)
        found += [(aliased[at].tolist(), int(uses[at])) for at in best(uses, top).tolist()]
        found = sorted(found, key=lambda gram: -gram[1])[:top]
        more = np.bincount(uses, minlength=len(types_by_count))
        more[: len(types_by_count)] += types_by_count
        types_by_count = more
    return found, types_by_count


def count_ngrams(selection: Selection, n: int, content: bool, top: int, prefix: str = "") -> NgramCounts:
    """N-grams within sentences. With `content`, only those without a stop word. `prefix` is for words."""
    words = AliasedWords(selection.corpus)
    if n == 1:
        counts = words.counts(selection.mask) * ~(words.is_stop_word & content)
        if prefix:
            counts *= words.starting_with(prefix)
        found = [([id], int(counts[id])) for id in best(counts, top).tolist() if counts[id]]
        types_by_count = np.bincount(counts[counts > 0], minlength=1)
    else:
        found, types_by_count = _longer(selection, words, n, content, top)
    total = int(types_by_count @ np.arange(len(types_by_count)))
    distinct = int(types_by_count.sum())
    return NgramCounts(
        found, total, distinct, _covering(types_by_count, 0.5), _covering(types_by_count, 0.9), words
    )

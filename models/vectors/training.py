"""Corpus in, word vectors out, with defaults that suit the amount of text."""

import numpy as np
from threadpoolctl import threadpool_limits

from wordshell.corpora.bundles import Bundle
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.work import Work
from wordshell.models.settings import VectorSettings
from wordshell.models.vectors.entries import plain_entries
from wordshell.models.vectors.space import vectors_bundle
from wordshell.models.vectors.svd import svd_vectors

MOST_ENTRIES = 200_000


def default_min_count(corpus: Corpus) -> int:
    counts = corpus.vocabulary.counts
    usual = 5 if corpus.words >= 200_000 else 3 if corpus.words >= 20_000 else 2
    return max(usual, int(counts[MOST_ENTRIES]) + 1 if len(counts) > MOST_ENTRIES else 0)


def default_dimensions(corpus: Corpus) -> int:
    return int(np.interp(np.log10(corpus.words), [3, 4.7, 5.5, 6.3, 7], [10, 40, 100, 170, 300]) // 10 * 10)


def train(corpus: Corpus, settings: VectorSettings, work: Work) -> Bundle:
    work.stage("choosing words", 0.0, 0.1)
    min_count, window = settings.min_count or default_min_count(corpus), settings.window or 5
    entries = plain_entries(corpus, min_count)
    if len(entries.words) < 2:
        raise UserError(f"Too little text for vectors: fewer than two words occur {min_count} times.")
    # BLAS would split sums differently for each thread count, and so change the last bits.
    with threadpool_limits(1):
        rows = svd_vectors(entries, settings.dim or default_dimensions(corpus), window, settings.seed, work)
    if not rows.any():
        raise UserError("Too little text for vectors: no word occurs near another often enough.")
    chosen = {"method": settings.method, "dim": rows.shape[1], "window": window, "min_count": min_count}
    bundle = vectors_bundle(entries.words, entries.spellings, entries.counts, rows, {"chosen": chosen})
    bundle.arrays["entry_of_word"] = entries.of_word
    bundle.arrays["is_stop_word"] = np.zeros(len(rows), bool)
    stop_entries = entries.of_word[corpus.is_stop_word]
    bundle.arrays["is_stop_word"][stop_entries[stop_entries >= 0]] = True
    return bundle

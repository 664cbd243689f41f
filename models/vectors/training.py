"""Corpus in, word vectors out, with defaults that suit the amount of text."""

import numpy as np
from threadpoolctl import threadpool_limits

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.vectors.entries import Entries, entries_with_phrases, plain_entries
from wordshell.models.vectors.methods.pmi import pmi_vectors
from wordshell.models.vectors.methods.svd import svd_vectors
from wordshell.models.vectors.methods.word2vec import epochs_for, word2vec_vectors
from wordshell.models.vectors.settings import VectorDetails, VectorMeta, VectorSettings
from wordshell.models.vectors.space import vectors_bundle

WINDOW, TEXTBOOK_WINDOW = 5, 8
MOST_ENTRIES = 200_000


def default_min_count(corpus: Corpus) -> int:
    counts = corpus.vocabulary.counts
    usual = 5 if corpus.words >= 200_000 else 3 if corpus.words >= 20_000 else 2
    return max(usual, int(counts[MOST_ENTRIES]) + 1 if len(counts) > MOST_ENTRIES else 0)


def default_dimensions(corpus: Corpus) -> int:
    return int(np.interp(np.log10(corpus.words), [3, 4.7, 5.5, 6.3, 7], [10, 40, 100, 170, 300]) // 10 * 10)


def _fit(
    corpus: Corpus, settings: VectorSettings, chosen: VectorDetails, work: Work
) -> tuple[Entries, Array]:
    textbook = settings.method == "pmi"
    chosen["min_count"] = min_count = settings.min_count or default_min_count(corpus)
    chosen["window"] = window = settings.window or (TEXTBOOK_WINDOW if textbook else WINDOW)
    entries = (plain_entries if textbook else entries_with_phrases)(corpus, min_count)
    corpus.release()
    if len(entries.words) < 2:
        raise UserError(f"Too little text for vectors: fewer than two words occur {min_count} times.")
    if textbook:
        chosen["documents_too_short_for_a_window"] = int((corpus.lengths < window).sum())
        return entries, pmi_vectors(corpus, entries, settings.dim or 100, window, settings.seed, work)
    if settings.method == "word2vec":
        chosen |= {
            "kind": "cbow" if settings.cbow else "skip-gram",
            "epochs": epochs_for(int(entries.counts.sum())),
        }
        dimensions = settings.dim or min(default_dimensions(corpus), 100)
        return entries, word2vec_vectors(entries, dimensions, window, settings, work)
    dimensions = settings.dim or default_dimensions(corpus)
    return entries, svd_vectors(entries, dimensions, window, settings.seed, work)


def train(corpus: Corpus, settings: VectorSettings, work: Work) -> Bundle:
    work.stage("finding phrases", 0.0, 0.1)
    chosen = VectorDetails(method=settings.method)
    # BLAS would split sums differently for each thread count, and so change the last bits.
    with threadpool_limits(1):
        entries, rows = _fit(corpus, settings, chosen, work)
    if not rows.any():
        raise UserError(
            f"Too little text for vectors: no words share a window of {chosen['window']} often enough."
        )
    chosen |= {"dim": rows.shape[1], "entries": len(rows)}
    bundle = vectors_bundle(entries.words, entries.spellings, entries.counts, rows, VectorMeta(chosen=chosen))
    is_stop_word = np.zeros(len(rows) + 1, bool)  # the last is for DROPPED
    is_stop_word[entries.of_word[corpus.is_stop_word]] = True
    weights = (entries.counts * ~is_stop_word[:-1]).astype(np.float32)
    bundle.arrays |= {
        "entry_of_word": entries.of_word,
        "is_stop_word": is_stop_word[:-1],
        "is_symbol": np.array([not any(map(str.isalnum, word)) for word in entries.words]),
        "is_fragment": entries.is_fragment,
        "average_context": np.einsum("i,ij->j", weights / max(weights.sum(), 1), rows),
    }
    return bundle

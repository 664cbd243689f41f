"""How many of `find`'s best hits for a document's text have that document's label."""

from pathlib import Path

import numpy as np

import harness
from wordshell.models.reading.query import query_of, rankers_for
from wordshell.models.reading.rankers import bm25, fused

QUERIES, HITS = 300, 10


def precisions(opened, first):
    """Of plain BM25 on every word, of the word ranker alone, and of `find`. A missing hit is a wrong one."""
    corpus = opened.corpus()
    labels, right = corpus.columns["label"].codes, []
    documents = np.arange(first, len(corpus), 2)
    for document in np.random.default_rng(0).choice(documents[corpus.lengths[documents] > 0], QUERIES, False):
        others = np.arange(len(corpus)) != document
        ids = set(corpus.tokens[corpus.starts[document] : corpus.starts[document + 1]].tolist()) - {0}
        scores = bm25(corpus, [corpus.positions.find([id]) for id in ids], [1] * len(ids)) * others
        rankers = rankers_for(opened, query_of(corpus, corpus.documents.texts[document]))
        hits = [np.argsort(-scores, kind="stable")[:HITS]]
        hits += [fused(some, others, HITS)[0] for some in (rankers[:1], rankers)]
        right.append([np.sum(labels[found] == labels[document]) / HITS for found in hits])
    return np.mean(right, axis=0).tolist()


def measure(data: Path, evaluation: Path) -> None:
    """Settings were chosen on the even documents, and the queries here are odd ones."""
    harness.header("Corpus", "BM25", "BM25 without stop words", "find")
    for name in ("stackoverflow", "googlenews"):
        dataset = harness.library().load(data / f"{name}.csv")
        dataset.train(only=["vectors"])
        harness.row(name, *precisions(dataset.opened, 1))

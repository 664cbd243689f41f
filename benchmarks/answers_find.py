"""How many of `find`'s best hits for a document's text have that document's label."""

from pathlib import Path

import numpy as np

import harness
from wordshell.models.reading.by_meaning import best_documents
from wordshell.models.reading.query import query_of, rankers_for, usable_meaning
from wordshell.models.reading.rankers import WordRanker, bm25

QUERIES, HITS = 1000, 10


def precisions(opened, first):
    """Of plain BM25 on every word, of the word ranker alone, and of `find`. A missing hit is a wrong one."""
    corpus = opened.corpus()
    meaning = usable_meaning(opened)[0]
    labels, right = corpus.columns["label"].codes, []
    documents = np.arange(first, len(corpus), 2)
    for document in np.random.default_rng(0).choice(documents[corpus.lengths[documents] > 0], QUERIES, False):
        others = np.arange(len(corpus)) != document
        ids = set(corpus.tokens[corpus.starts[document] : corpus.starts[document + 1]].tolist()) - {0}
        scores = bm25(corpus, [corpus.positions.find([id]) for id in ids], [1] * len(ids)) * others
        query = query_of(corpus, corpus.documents.texts[document])
        rankers = rankers_for(opened, query, meaning)
        hits = [np.argsort(-scores, kind="stable")[:HITS]]
        hits += [
            best_documents(some, others, HITS)[0] for some in ([WordRanker(corpus, query.uses)], rankers)
        ]
        right.append([np.sum(labels[found] == labels[document]) / HITS for found in hits])
    return np.mean(right, axis=0).tolist()


def measure(data: Path, evaluation: Path) -> None:
    """Settings were chosen on the even documents, and the queries here are odd ones."""
    harness.header("Corpus", "BM25", "BM25 without stop words", "find", "find, pretrained")
    for name in ("stackoverflow", "googlenews"):
        dataset = harness.library().load(data / f"{name}.csv")
        dataset.train(only=["vectors"])
        built_in = precisions(dataset.opened, 1)
        dataset.train(pretrained=True, only=["meaning"])
        harness.row(name, *built_in, precisions(dataset.opened, 1)[-1])

"""Our LDA beside tomotopy: the time to equal coherence, on the same tokens, K and cores."""

import warnings

import numpy as np
import tomotopy
from answers_topics import nmi
from scipy import sparse
from threadpoolctl import threadpool_limits

import harness
from wordshell.corpora.compute.work import Work
from wordshell.models.topics.fitting import lda
from wordshell.models.topics.fitting.units import (
    bags_of,
    columns_of,
    topic_tokens,
    training_data,
    unit_of_documents,
)
from wordshell.models.topics.settings import TopicSettings

NOISE = 0.01  # NPMI varies this much between seeds, so tomotopy is equal once it is this near
SWEEPS = (10, 20, 30, 50, 75, 100, 150, 200, 300, 400, 500, 750, 1000)


def npmi(word_topics, bags):
    """Mean normalised PMI of each topic's top ten words, by the documents they share."""
    present = sparse.csr_array((np.ones(len(bags.words)), bags.words, bags.starts)).tocsc()
    scores = []
    for top in np.argsort(-word_topics, axis=0)[:10].T:
        joint = (present[:, top].T @ present[:, top]).toarray() / len(bags) + 1e-12
        pairs = np.log(joint / np.outer(joint.diagonal(), joint.diagonal())) / -np.log(joint)
        scores.append(pairs[np.triu_indices(10, 1)].mean())
    return float(np.mean(scores))


def ours(corpus, data, topics, seed):
    unit_of = unit_of_documents(corpus, data.unit)
    bags = bags_of(corpus, np.arange(len(corpus)), unit_of, data.vocabulary)
    with threadpool_limits(1):
        fit = lda.fit(bags, topics, seed, Work())
    return fit.word_topics, fit.unit_topics


def peer_model(corpus, data, topics, seed):
    columns, starts = topic_tokens(corpus, np.arange(len(corpus)), columns_of(corpus, data.vocabulary))
    units = np.repeat(unit_of_documents(corpus, data.unit), np.diff(starts))
    order = np.argsort(units, kind="stable")
    model = tomotopy.LDAModel(k=topics, alpha=lda.ALPHA, eta=lda.BETA, seed=seed)
    for unit in np.split(columns[order], np.flatnonzero(np.diff(units[order])) + 1):
        model.add_doc(list(map(str, unit.tolist())))
    return model


def theirs(corpus, data, topics, seed):
    """The fit and the seconds so far, after each number of SWEEPS. Adding the text is not timed."""
    model, seconds = peer_model(corpus, data, topics, seed), 0.0
    for sweeps in np.diff(SWEEPS, prepend=0).tolist():
        with warnings.catch_warnings(action="ignore"):
            seconds += harness.timed(model.train, sweeps, workers=harness.CORES)[1]
        word_topics = np.zeros((len(data.vocabulary), topics))
        word_topics[list(map(int, model.used_vocabs))] = np.transpose(
            [model.get_topic_word_dist(k) for k in range(topics)]
        )
        yield (word_topics, np.array([document.get_topic_dist() for document in model.docs])), seconds


def measure(corpus, documents, fit, seconds):
    """Seconds, NPMI and, where the units have labels, NMI."""
    word_topics, unit_topics = fit
    labels = corpus.columns.get("label") if len(unit_topics) == len(corpus) else None
    agreement = nmi(labels.codes, unit_topics.argmax(1)) if labels else np.nan
    return seconds, npmi(word_topics, documents), agreement


def compare(path, topics, seeds):
    corpus = harness.load(path)
    data = training_data(corpus, TopicSettings(), most_words=10**9)
    every = np.arange(len(corpus))
    documents = bags_of(corpus, every, every, data.vocabulary)
    ours(corpus, data, 2, 0)
    own = [measure(corpus, documents, *harness.timed(ours, corpus, data, topics, seed)) for seed in seeds]
    peer = [
        [measure(corpus, documents, *point) for point in theirs(corpus, data, topics, seed)] for seed in seeds
    ]
    seconds, coherence, agreement = np.mean(own, axis=0).tolist()
    curve = np.mean(peer, axis=0)  # (SWEEPS, 3)
    # Where tomotopy never gets as far as we do, the ratio is to the first time that it is at its best.
    equal = int(np.argmax(curve[:, 1] >= min(coherence - NOISE, curve[:, 1].max())))
    harness.row(
        f"{corpus.name}, K = {topics}",
        seconds,
        coherence,
        agreement,
        SWEEPS[equal],
        *curve[equal].tolist(),
        f"{curve[equal, 0] / seconds:.1f}×",
        float(curve[:, 1].max()),
    )


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("cases", nargs="+", metavar="FILE:K", help="a column called label gives NMI")
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13])
    arguments = parser.parse_args()
    harness.header(
        "Corpus", "Our s", "NPMI", "NMI", "tomotopy's sweeps", "s", "NPMI", "NMI", "Speed", "Its best NPMI"
    )
    for path, _, topics in (case.rpartition(":") for case in arguments.cases):
        compare(path, int(topics), arguments.seeds)


if __name__ == "__main__":
    main()

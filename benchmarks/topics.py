"""Our LDA beside tomotopy: coherence against time, on the same tokens, K and cores."""

import warnings

import numpy as np
import tomotopy
from answers_topics import nmi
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

TOLERANCE = 0.005  # of NPMI: about the error of a mean of three seeds
SWEEPS = (10, 20, 30, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500, 750, 1000)
EFFORTS = (0.25, 0.5, 1, 2)  # our passes, as multiples of the default


def npmi(word_topics, present):
    """Mean normalised PMI of each topic's top ten words, by the documents they share."""
    scores = []
    for top in np.argpartition(-word_topics, 10, axis=0)[:10].T:
        joint = (present[:, top].T @ present[:, top]).toarray() / present.shape[0] + 1e-12
        pairs = np.log(joint / np.outer(joint.diagonal(), joint.diagonal())) / -np.log(joint)
        scores.append(pairs[np.triu_indices(10, 1)].mean())
    return float(np.mean(scores))


def ours(corpus, data, topics, seed, effort):
    unit_of = unit_of_documents(corpus, data.unit)
    bags = bags_of(corpus, np.arange(len(corpus)), unit_of, data.vocabulary)
    with threadpool_limits(1):
        fit = lda.fit(bags, topics, seed, Work(), effort=effort)
    return fit.word_topics, fit.unit_topics


def peer_model(corpus, data, topics, seed):
    columns, starts = topic_tokens(corpus, np.arange(len(corpus)), columns_of(corpus, data.vocabulary))
    units = np.repeat(unit_of_documents(corpus, data.unit), np.diff(starts))
    order = np.argsort(units, kind="stable")
    model = tomotopy.LDAModel(k=topics, alpha=lda.ALPHA, eta=lda.BETA, seed=seed)
    for unit in np.split(columns[order], np.flatnonzero(np.diff(units[order])) + 1):
        model.add_doc(list(map(str, unit.tolist())))
    return model


def theirs(corpus, data, topics, seed, checkpoints):
    """The fit and the seconds so far, at each checkpoint. Adding the text is not timed."""
    model, seconds = peer_model(corpus, data, topics, seed), 0.0
    for sweeps in np.diff(checkpoints, prepend=0).tolist():
        with warnings.catch_warnings(action="ignore"):
            seconds += harness.timed(model.train, sweeps, workers=harness.CORES)[1]
        word_topics = np.zeros((len(data.vocabulary), topics))
        word_topics[list(map(int, model.used_vocabs))] = np.transpose(
            [model.get_topic_word_dist(k) for k in range(topics)]
        )
        yield (word_topics, np.array([document.get_topic_dist() for document in model.docs])), seconds


def measure(corpus, present, fit, seconds):
    """Seconds, NPMI and, where the units have labels, NMI."""
    word_topics, unit_topics = fit
    labels = corpus.columns.get("label") if len(unit_topics) == len(corpus) else None
    agreement = nmi(labels.codes, unit_topics.argmax(1)) if labels else np.nan
    return seconds, npmi(word_topics, present), agreement


def curves(corpus, topics, seeds, checkpoints):
    """Ours by effort and tomotopy's by checkpoint. A point is the mean of `measure` over the seeds."""
    data = training_data(corpus, TopicSettings(), most_words=10**9)
    every = np.arange(len(corpus))
    present = bags_of(corpus, every, every, data.vocabulary).matrix().sign().astype(float).tocsc()
    ours(corpus, data, 2, 0, min(EFFORTS))
    own, peer = [], []
    for seed in seeds:
        fits = (harness.timed(ours, corpus, data, topics, seed, effort) for effort in EFFORTS)
        own.append([measure(corpus, present, *point) for point in fits])
        fits = theirs(corpus, data, topics, seed, checkpoints)
        peer.append([measure(corpus, present, *point) for point in fits])
    return np.mean(own, axis=0), np.mean(peer, axis=0)


def summary(own, peer, checkpoints):
    """Our default fit beside tomotopy's first checkpoint within TOLERANCE of its best."""
    seconds, coherence, _ = own[EFFORTS.index(1)].tolist()
    best = float(peer[:, 1].max())
    near = int(np.argmax(peer[:, 1] >= best - TOLERANCE))
    needed = float(peer[near, 0])
    speed = f"{needed / seconds:.1f}×" if coherence >= best - TOLERANCE else "not reached"
    return best, checkpoints[near], needed, coherence, seconds, speed


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("cases", nargs="+", metavar="FILE:K", help="a column called label gives NMI")
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13])
    parser.add_argument("--sweeps", type=int, default=SWEEPS[-1], help="tomotopy's last checkpoint")
    arguments = parser.parse_args()
    checkpoints = [*(sweeps for sweeps in SWEEPS if sweeps < arguments.sweeps), arguments.sweeps]
    summaries = {}
    for path, _, topics in (case.rpartition(":") for case in arguments.cases):
        corpus = harness.load(path)
        name = f"{corpus.name}, K = {topics}"
        own, peer = curves(corpus, int(topics), arguments.seeds, checkpoints)
        harness.header(name, "s", "NPMI", "NMI")
        for effort, point in zip(EFFORTS, own.tolist(), strict=True):
            harness.row(f"wordshell, {effort:g} × default passes", *point)
        for sweeps, point in zip(checkpoints, peer.tolist(), strict=True):
            harness.row(f"tomotopy, {sweeps} sweeps", *point)
        summaries[name] = summary(own, peer, checkpoints)
    harness.header(
        "Corpus", "tomotopy's best NPMI", f"Sweeps to within {TOLERANCE}", "s", "Our NPMI", "Our s", "Speed"
    )
    for name, cells in summaries.items():
        harness.row(name, *cells)


if __name__ == "__main__":
    main()

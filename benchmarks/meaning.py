"""`train --pretrained`: on a million short messages, on a cluster, and what estimating vectors loses."""

import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from answers_find import precisions
from answers_topics import nmi
from scale import watched, write_corpus

import harness
from wordshell.models.mood.head import shipped_head
from wordshell.models.registry import MEANING, TOPICS

QUERIES = ("trouble with a late flight", "un nuevo lenguaje de programación", "the price of oil")
ENCODING_STAGES = ("encoding a first sample", "encoding")
WARM_UP_DOCUMENTS = 300


def loss(paths):
    """The files have a `label` column. The sample grows, so no text is encoded twice."""
    harness.header("Corpus", "Read by the encoder", "Cosine of the estimates", "Their mood, r", "find", "NMI")
    for path in paths:
        dataset, rounds = harness.library().load(path), []
        labels = dataset.opened.corpus().columns["label"]
        documents = np.arange(len(labels.codes))
        for count in (len(documents) // 10, "all"):
            dataset.train(
                pretrained=True,
                only=["vectors", "meaning", "topics"],
                encode=count,
                topics=len(labels.values),
            )
            meaning, topics = dataset.opened.model(MEANING), dataset.opened.model(TOPICS).main_topics
            scores = precisions(dataset.opened, 1)[-1], nmi(labels.codes, topics)
            rounds.append((meaning.encoded, meaning.vectors(documents), scores))
        for encoded, vectors, scores in rounds:
            agreement = ("", "") if encoded.all() else _agreement(vectors[~encoded], rounds[-1][1][~encoded])
            harness.row(dataset.name, f"{encoded.mean():.0%}", *agreement, *scores)


def _agreement(estimates, exact):
    moods = np.corrcoef(shipped_head().leans(estimates), shipped_head().leans(exact))
    return float((estimates * exact).sum(axis=1).mean()), float(moods[0, 1])


def scale(paths, messages):
    """The messages are the files' own, repeated and perturbed."""
    corpora = list(map(harness.load, paths))
    words = messages * sum(corpus.words for corpus in corpora) // sum(map(len, corpora))
    harness.header("Messages", "Read", "Seconds", "Peak GB", "Models' seconds", "First find, ms", "Later, ms")
    with tempfile.TemporaryDirectory() as folder:
        write_corpus(corpora, words, path := Path(folder, "messages.txt"))
        lines = [f"-ctrain {path} --pretrained", "-ctally mood", "-ctopics", f"-cfind {QUERIES[0]}"]
        seconds, peak, (trained, *_) = watched([harness.WORDSHELL, "--json", "--home", folder, *lines])
        dataset = harness.Library(folder).use("messages")
        first, *later = (1000 * harness.timed(dataset.find, query)[1] for query in QUERIES * 3)
        encoded = dataset.opened.model(MEANING).encoded
        parts = ", ".join(f"{row['model']} {row['seconds']:.0f}" for row in trained["rows"])
        sizes = f"{len(encoded):,}", f"{encoded.sum():,}"
        harness.row(*sizes, seconds, peak / 1e9, parts, round(first), round(np.median(later)))


def _timed_build(paths, name, **options):
    """The new corpus, its build's seconds, the encoder's part of them, and each model's other seconds."""
    stages = []

    def note(progress):
        stages.append((progress.stage, time.perf_counter()))

    library = harness.library()
    trained, seconds = harness.timed(
        library.train, paths, name=name, pretrained=True, progress=note, **options
    )
    encoding = sum(end - start for (stage, start), (_, end) in pairwise(stages) if stage in ENCODING_STAGES)
    others = {row.model: row.seconds for row in trained.rows}
    others[MEANING.name] -= encoding
    return library[name], seconds, encoding, others


def cluster(paths, encode):
    """Whole builds, with one-thread Dask workers in processes of their own on this machine.

    The encoder's seconds include sending the text, and each new worker's loading of the model. The workers
    also split the text and count n-grams, which is brief and is left among the other seconds.
    """
    import pandas as pd
    from distributed import LocalCluster

    few = harness.load(paths[0]).documents.texts.between(0, WARM_UP_DOCUMENTS)
    _timed_build(pd.DataFrame({"text": few}), "warm-up")
    options = {"encode": encode} if encode else {}
    builds = {f"No cluster, {harness.CORES} threads": _timed_build(paths, "alone", **options)}
    for workers in (1, 2):
        with LocalCluster(
            n_workers=workers, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None
        ) as local:
            builds[f"Workers: {workers}"] = _timed_build(
                paths, f"workers-{workers}", cluster=local.scheduler_address, **options
            )
    alone, one_worker, _ = builds.values()
    expected = alone[0].opened.model(MEANING)
    read = np.flatnonzero(expected.encoded)
    shards = len(list(alone[0].opened.stored.checkpoints.resume(expected.encoder.identity)))
    harness.header(
        f"{len(read):,} of {len(expected.encoded):,} documents encoded, in {shards} shards",
        *("Seconds", "Encoding", "Against one worker", "The rest", "Of which", "Least cosine to no cluster"),
    )
    for name, (dataset, seconds, encoding, others) in builds.items():
        cosines = (dataset.opened.model(MEANING).vectors(read) * expected.vectors(read)).sum(axis=1)
        parts = ", ".join(f"{model} {taken:.1f}" for model, taken in others.items())
        speed = f"{one_worker[2] / encoding:.2f}×"
        harness.row(name, seconds, encoding, speed, seconds - encoding, parts, float(cosines.min()))


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("what", choices=("loss", "scale", "cluster"))
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--encode", type=int, help="cluster: texts for the encoder, as in `train`")
    arguments = parser.parse_args()
    if arguments.what == "loss":
        loss(arguments.texts)
    elif arguments.what == "cluster":
        cluster(arguments.texts, arguments.encode)
    else:
        scale(arguments.texts, arguments.messages)


if __name__ == "__main__":
    main()

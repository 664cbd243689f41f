"""`train --pretrained` on a million short messages, and what estimating vectors from a sample loses."""

import tempfile
from pathlib import Path

import numpy as np
from answers_find import precisions
from answers_topics import nmi
from scale import watched, write_corpus

import harness
from wordshell.models.mood.head import shipped_head
from wordshell.models.registry import MEANING, TOPICS

QUERIES = ("trouble with a late flight", "un nuevo lenguaje de programación", "the price of oil")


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


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("what", choices=("loss", "scale"))
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--messages", type=int, default=1_000_000)
    arguments = parser.parse_args()
    if arguments.what == "loss":
        loss(arguments.texts)
    else:
        scale(arguments.texts, arguments.messages)


if __name__ == "__main__":
    main()

"""`train --pretrained` on a million short messages, and what estimating vectors from a sample loses."""

import tempfile
from pathlib import Path

import numpy as np
from answers_find import precisions
from scale import watched, write_corpus

import harness
from wordshell.models.registry import MEANING

QUERIES = ("trouble with a late flight", "un nuevo lenguaje de programación", "the price of oil")


def loss(paths):
    """The files have a `label` column. The sample grows, so no text is encoded twice."""
    harness.header("Corpus", "Read by the encoder", "Cosine of the estimates", "find")
    for path in paths:
        dataset, rounds = harness.library().load(path), []
        documents = np.arange(len(dataset.opened.corpus()))
        for count in (len(documents) // 10, len(documents) // 2, "all"):
            dataset.train(pretrained=True, only=["vectors", "meaning"], encode=count)
            meaning = dataset.opened.model(MEANING)
            rounds.append((meaning.encoded, meaning.vectors(documents), precisions(dataset.opened, 1)[-1]))
        for encoded, vectors, precision in rounds:
            cosines = (vectors * rounds[-1][1]).sum(axis=1)[~encoded]
            cosine = float(cosines.mean()) if len(cosines) else ""
            harness.row(dataset.name, f"{encoded.mean():.0%}", cosine, precision)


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

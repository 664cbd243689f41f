"""Whether `sweep` finds how many topics were planted in random corpora, and a fit recovers them."""

import numpy as np

import harness
from wordshell.corpora.compute.work import Work
from wordshell.models.topics.fitting import lda
from wordshell.models.topics.fitting.sweep import sweep_bags
from wordshell.models.topics.fitting.units import Bags


def planted(topics, seed, documents, length, mixing, words=3000):
    rng = np.random.default_rng([topics, seed])
    truth = rng.dirichlet(np.full(words, 0.02), topics)
    truth = 0.85 * truth + 0.15 / np.arange(1, words + 1) / np.sum(
        1 / np.arange(1, words + 1)
    )  # words common to all
    counts = rng.multinomial(length, rng.dirichlet(mixing * rng.uniform(0.5, 1.5, topics), documents) @ truth)
    rows, columns = counts.nonzero()
    starts = np.searchsorted(rows, np.arange(documents + 1))
    return Bags(starts, columns.astype(np.int32), counts[rows, columns].astype(np.float32), words), truth


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("--topics", type=int, nargs="+", default=[8, 15, 30])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--documents", type=int, default=1500)
    parser.add_argument("--length", type=int, default=80)
    parser.add_argument("--mixing", type=float, default=0.1)
    arguments = parser.parse_args()
    harness.header("Planted", "Picks", "Median", "Recovered (cosine over 0.8)")
    for topics in arguments.topics:
        picks, recovered = [], []
        for seed in range(arguments.seeds):
            bags, truth = planted(topics, seed, arguments.documents, arguments.length, arguments.mixing)
            picks.append(sweep_bags(bags, 5, 60, seed, Work()).best)
            found = lda.fit(bags, picks[-1], seed, Work()).word_topics
            cosines = truth @ found / np.outer(np.linalg.norm(truth, axis=1), np.linalg.norm(found, axis=0))
            recovered.append((cosines.max(axis=1) > 0.8).mean())
        harness.row(topics, picks, np.median(picks), f"{np.mean(recovered):.0%}")


if __name__ == "__main__":
    main()

"""Our vectors beside gensim's skip-gram and its defaults: the same tokens, cores and scoring, in one run."""

import tempfile
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

import harness
from wordshell.corpora.compute.work import Work
from wordshell.models.registry import VECTORS
from wordshell.models.vectors import evaluation, exchange, space, training
from wordshell.models.vectors.settings import VectorSettings

PAIRS = ("wordsim353.tsv", "simlex999.tsv", "men3000.tsv")
ANALOGIES = "google_analogies.txt"


def scores(vectors, folder):
    found = [evaluation.evaluate(vectors, folder / name).score for name in (*PAIRS, ANALOGIES)]
    return [*found[:3], float(np.mean(found[:3])), found[3]]


def best_scores(peer, folder):
    """gensim's scores, with whichever way of ranking analogies suits it."""
    words = peer.index_to_key
    theirs = space.Vectors(
        space.vectors_bundle(words, words, np.zeros(len(words)), peer.vectors.copy(), {"chosen": {}})
    )
    by_ranking = []
    for theirs.analogy_ranking in (space.additive, space.multiplicative):
        by_ranking.append(scores(theirs, folder))
    return max(by_ranking, key=lambda found: found[-1])


def check_exchange(ours, theirs, folder):
    for format in ("text", "binary", "glove"):
        layout = {"binary": format == "binary", "no_header": format == "glove"}
        exchange.export_vectors(ours, folder / "ours", format, None)
        read = KeyedVectors.load_word2vec_format(folder / "ours", limit=2000, **layout)
        assert np.allclose(read.vectors, (ours.units * ours.norms[:, None])[:2000], rtol=1e-4, atol=1e-6)
        theirs.save_word2vec_format(
            str(folder / "theirs"), binary=format == "binary", write_header=format != "glove"
        )
        imported = space.Vectors(exchange.import_vectors(folder / "theirs", 2000))
        assert list(imported.vocabulary.spellings) == theirs.index_to_key[:2000]
        assert np.allclose(imported.units * imported.norms[:, None], theirs.vectors[:2000], atol=1e-5)
    print("\ngensim reads our text, binary and GloVe files, and we read its.")


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("corpus")
    parser.add_argument("sets", type=Path, help=f"a folder with {', '.join(PAIRS)} and {ANALOGIES}")
    arguments = parser.parse_args()
    dataset = harness.library().load(arguments.corpus)
    corpus = dataset.opened.corpus()
    methods = {
        "word2vec": {"method": "word2vec", "dim": 100, "min_count": 5},
        "svd": {"dim": 100},
        "svd at its default size": {},
    }
    ours = {}
    for name, settings in methods.items():
        training.train(harness.sample_of(corpus, 50), VectorSettings(**settings | {"min_count": 1}), Work())
        [built] = dataset.train(only="vectors", reset=True, **settings).rows
        ours[name] = dataset.opened.model(VECTORS).bundle, built.seconds

    with tempfile.TemporaryDirectory() as folder:
        # gensim drops whatever follows a line's 10,000th word.
        harness.write_tokens(
            corpus, f"{folder}/tokens", np.union1d(corpus.starts, np.arange(0, len(corpus.tokens), 10_000))
        )
        settings = {"vector_size": 100, "sg": 1, "window": 5, "min_count": 5, "negative": 5, "sample": 1e-4}
        epochs = ours["word2vec"][0].meta["chosen"]["epochs"]
        peer, peer_seconds = harness.timed(
            Word2Vec, corpus_file=f"{folder}/tokens", epochs=epochs, workers=harness.CORES, **settings
        )
        usual, usual_seconds = harness.timed(Word2Vec, corpus_file=f"{folder}/tokens", workers=harness.CORES)

        harness.header(
            f"{corpus.name}, {epochs} epochs",
            "Dimensions",
            "Seconds",
            "Speed",
            "WS-353",
            "SimLex",
            "MEN",
            "Mean",
            "Analogies",
        )
        for name, model, seconds in (
            ("gensim skip-gram", peer, peer_seconds),
            (f"gensim's defaults (CBOW, {usual.epochs} epochs)", usual, usual_seconds),
        ):
            speed = f"{peer_seconds / seconds:.1f}×"
            harness.row(name, model.vector_size, seconds, speed, *best_scores(model.wv, arguments.sets))
        for name, (bundle, seconds) in ours.items():
            harness.row(
                f"wordshell {name}",
                bundle.meta["chosen"]["dim"],
                seconds,
                f"{peer_seconds / seconds:.1f}×",
                *scores(space.Vectors(bundle), arguments.sets),
            )
        check_exchange(space.Vectors(ours["word2vec"][0], corpus), peer.wv, Path(folder))


if __name__ == "__main__":
    main()

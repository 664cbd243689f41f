"""Our predictor beside KenLM and presage, on the same tokens and sentences.

With only a corpus, it times the building of a 5-gram model. With test files or --hold-out, it compares
accuracy, or with --scoring the speed of scoring them.
The language model is downloaded if --pretrained asks for it.
"""

import re
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

import harness
from presage import Presage
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.index.build import build_index
from wordshell.corpora.index.positions import Positions, sort_positions
from wordshell.corpora.index.token_arrays import tokenize
from wordshell.corpora.store.bundles import Bundle, write_bundle
from wordshell.corpora.text.tokenizer import fold, scan, sentences
from wordshell.models.block_list import BlockList
from wordshell.models.predictor.evaluation import evaluate, type_word
from wordshell.models.predictor.everyday.layer import everyday_layer
from wordshell.models.predictor.language import training as language_training
from wordshell.models.predictor.language.layer import LanguageLayer
from wordshell.models.predictor.layers import NgramLayer
from wordshell.models.predictor.neural import training as neural_training
from wordshell.models.predictor.neural.network import Network, NeuralLayer
from wordshell.models.predictor.ngram import arpa, training
from wordshell.models.predictor.ngram.kneser_ney import estimate
from wordshell.models.predictor.ngram.model import Ngrams
from wordshell.models.predictor.ngram.tables import table_arrays
from wordshell.models.predictor.settings import (
    DEFAULT_LANGUAGE_MODEL,
    LanguageSettings,
    NetworkSettings,
    PredictorSettings,
)
from wordshell.models.predictor.suggestions.blending import Source
from wordshell.models.predictor.suggestions.suggesting import Predictor
from wordshell.models.pretrained.download import fetch
from wordshell.models.pretrained.llama import LANGUAGE_MODEL
from wordshell.models.privacy import PrivateWords

TYPED_WORDS = 1200  # presage is slow


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def build_ours(corpus, folder):
    """From the text to a stored model. All that a query reads is counted, the corpus's index too."""
    arrays = tokenize(corpus.documents.texts, Work())
    arrays |= sort_positions(arrays["tokens"], len(arrays["word_counts"]), Work())
    index = Bundle(corpus.index.arrays | arrays)
    model = training.train(Corpus("", corpus.text, index), PredictorSettings(), Work())
    write_bundle(folder, Bundle(arrays | model.arrays))
    return sum(path.stat().st_size for path in folder.iterdir())


def build_ours_whole(corpus, folder):
    """As `build_ours`, but like KenLM with every n-gram estimated ahead and stored in tables."""
    arrays = tokenize(corpus.documents.texts, Work())
    index = Positions(sort_positions(arrays["tokens"], len(arrays["word_counts"]), Work()))
    write_bundle(folder, Bundle(table_arrays(estimate(index, 5, 1, Work()).tables)))
    return sum(path.stat().st_size for path in folder.iterdir())


def lmplz(kenlm, folder):
    run(
        kenlm / "lmplz",
        "-o",
        5,
        "-S",
        "40%",
        "-T",
        folder,
        "--text",
        folder / "train",
        "--arpa",
        folder / "kenlm.arpa",
    )


def typing(suggest, texts):
    """Keystrokes saved and each keystroke's time, with the whole sentence so far given as text."""
    keys, characters, seconds = 0, 0, []
    for sentence in (sentence for text in texts for sentence in sentences(text)):
        for at, word in enumerate(sentence):
            before = "".join(f"{earlier} " for earlier in sentence[:at])
            keys += type_word(
                word, lambda prefix, passed, before=before: suggest(before + prefix, passed), seconds
            )[0]
            characters += len(word) + 1
    return 1 - keys / characters, 1000 * np.mean(seconds), 1000 * np.percentile(seconds, 99)


def typing_ours(predictor, texts):
    return typing(
        lambda text, passed: [fold(found.word) for found in predictor.suggest(text, 3, passed)], texts
    )


def compare_building(corpus, kenlm, folder):
    build_ours(harness.sample_of(corpus, 20), folder / "warm")
    ours = {
        "wordshell, every n-gram in tables": harness.timed(build_ours_whole, corpus, folder / "whole"),
        "wordshell as it trains": harness.timed(build_ours, corpus, folder / "ours"),
    }
    estimating = harness.timed(lmplz, kenlm, folder)[1]
    packing = harness.timed(
        run, kenlm / "build_binary", "-T", folder / "t", "trie", folder / "kenlm.arpa", folder / "kenlm.bin"
    )[1]
    peer = estimating + packing
    harness.header(corpus.name, "Seconds", "Speed against lmplz alone", "Against both steps", "MB")
    harness.row("lmplz, to ARPA", estimating, "1×", "", (folder / "kenlm.arpa").stat().st_size // 10**6)
    harness.row("lmplz + build_binary trie", peer, "", "1×", (folder / "kenlm.bin").stat().st_size // 10**6)
    for name, (size, seconds) in ours.items():
        harness.row(name, seconds, f"{estimating / seconds:.1f}×", f"{peer / seconds:.1f}×", size // 10**6)


def write_sentences(texts, path):
    path.write_text("".join(" ".join(s) + "\n" for text in texts for s in sentences(text)), "utf-8")
    return path


def query(kenlm, model, path):
    with path.open() as test:
        return subprocess.run(
            [kenlm / "query", "-v", "summary", model], stdin=test, check=True, capture_output=True, text=True
        ).stdout


def kenlm_perplexity(kenlm, model, texts, folder):
    summary = query(kenlm, model, write_sentences(texts, folder / "test"))
    return float(re.search(r"including OOVs:\s*(\S+)", summary)[1])


def score_ours(layer, path):
    """The probability of each word and sentence end, one call for each, as `evaluate` asks for them."""
    chances = []
    for line in path.read_text("utf-8").splitlines():
        history = ("",)
        for word in (*line.split(), ""):
            chances.append(layer.probabilities(history, [word])[0] or layer.unknown(history))
            history = (*history, word)[-layer.ngrams.order :]
    return chances


def compare_scoring(corpus, texts, kenlm, folder):
    """One thread each, from a file of tokens to their probabilities. Opening the model does not count."""
    lmplz(kenlm, folder)
    run(kenlm / "build_binary", "probing", folder / "kenlm.arpa", binary := folder / "kenlm.bin")
    test, nothing = write_sentences(texts, folder / "scored"), write_sentences([], folder / "nothing")
    whole, opening = (
        min(harness.timed(query, kenlm, binary, path)[1] for _ in range(5)) for path in (test, nothing)
    )
    model = training.train(corpus, PredictorSettings(), Work())
    model.meta["settings"] = {}
    chances, seconds = harness.timed(score_ours, NgramLayer(Ngrams(model, corpus)), test)
    rows = {
        "KenLM's query, probing binary": (whole - opening, kenlm_perplexity(kenlm, binary, texts, folder)),
        "wordshell, a word at a time": (seconds, float(np.exp(-np.log(chances).mean()))),
    }
    harness.header(f"Scoring {len(chances):,} tokens", "Seconds", "Microseconds a token", "Perplexity")
    for name, (taken, perplexity) in rows.items():
        harness.row(name, taken, 1e6 * taken / len(chances), f"{perplexity:.2f}")
    print(f"\nKenLM is {seconds / (whole - opening):.0f} times as fast, after {opening:.2f} s to start.")


def with_language_model(corpus, ngrams):
    folder = fetch(DEFAULT_LANGUAGE_MODEL, recipe=LANGUAGE_MODEL)
    settings = LanguageSettings(DEFAULT_LANGUAGE_MODEL)
    built, seconds = harness.timed(language_training.train, corpus, settings, Work(), ngrams, folder)
    name = f"wordshell --pretrained ({seconds:.0f} s, weight {built.meta['chosen']['weight']})"
    layer, dictionary = LanguageLayer(built, corpus), everyday_layer()[0].vocabulary
    return name, Predictor([Source(name, ngrams, corpus)], pretrained=layer, dictionary=dictionary)


def report_waiting(predictor, texts):
    """As the pad asks: the model once a word has ended, and then every key without waiting."""
    answers, keys = [], []
    for text in texts:
        for token in (token for token in scan(text) if token.word):
            started = time.perf_counter()
            predictor.prepare(text[: token.start])
            answers.append(time.perf_counter() - started)
            for end in range(token.start, token.end):
                started = time.perf_counter()
                predictor.suggest(text[:end], 3, wait=False)
                keys.append(time.perf_counter() - started)
    harness.header("With the language model", "Median ms", "99th percentile ms")
    harness.row("its answer for a word", *(1000 * np.percentile(answers, [50, 99])).tolist())
    harness.row("a key after that", *(1000 * np.percentile(keys, [50, 99])).tolist())


def split(corpus, step):
    """A corpus without one in `step` of its documents, and their texts."""
    kept = corpus.documents.take(np.flatnonzero(np.arange(len(corpus)) % step), Work())
    return Corpus(corpus.name, kept.bundle({}), build_index(kept, Work())), list(corpus.documents.texts)[
        ::step
    ]


def compare_accuracy(corpus, texts, kenlm, folder, neural, pretrained):
    lmplz(kenlm, folder)
    model = training.train(corpus, PredictorSettings(), Work())
    model.meta["settings"] = {}
    ours = NgramLayer(Ngrams(model, corpus))
    layers = {
        "KenLM 5-gram, from its ARPA file": NgramLayer(Ngrams(arpa.import_arpa(folder / "kenlm.arpa"), None)),
        "wordshell": ours,
    }
    if neural:
        network, seconds = harness.timed(neural_training.train, corpus, NetworkSettings(), Work())
        layers[f"wordshell --neural ({seconds:.0f} s)"] = NeuralLayer(ours, Network(network, corpus))
    predictors = {name: Predictor([Source(name, layer, corpus)]) for name, layer in layers.items()}
    if pretrained:
        predictors.update([with_language_model(corpus, ours)])
    harness.header(corpus.name, "Words", "Top-1", "Top-3", "Keystrokes saved", "Perplexity")
    for name, predictor in predictors.items():
        found = evaluate(predictor, texts)
        harness.row(
            name,
            found.words,
            *(f"{x:.2%}" for x in (found.top1, found.top3, found.keystrokes_saved)),
            f"{found.perplexity:.2f}",
        )
    harness.header("Scored by KenLM's query", "Perplexity")
    harness.row("its own model", f"{kenlm_perplexity(kenlm, folder / 'kenlm.arpa', texts, folder):.2f}")
    for everything in (True, False):
        arpa.write_arpa(
            Ngrams(
                training.standalone(
                    corpus, model, None if everything else PrivateWords(corpus, BlockList()), Work()
                ),
                None,
            ),
            folder / "ours.arpa",
        )
        harness.row(
            f"our export, everything={everything}",
            f"{kenlm_perplexity(kenlm, folder / 'ours.arpa', texts, folder):.2f}",
        )

    few = texts[:: found.words // TYPED_WORDS + 1]
    presage = Presage(folder / "train", folder)
    harness.header("Typing", "Keystrokes saved", "Mean ms", "99th percentile ms")
    harness.row("presage", *typing(lambda text, _: presage.suggest(text), few))
    for name in list(predictors)[1:]:
        harness.row(name, *typing_ours(predictors[name], few))
    if pretrained:
        report_waiting(predictors[name], few)


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("kenlm", type=Path, help="the folder of lmplz, build_binary and query")
    parser.add_argument("corpus")
    parser.add_argument("tests", nargs="*", type=Path)
    parser.add_argument("--every", type=int, default=8, help="test on every so many lines")
    parser.add_argument("--hold-out", type=int, metavar="N", help="test on every Nth document of the corpus")
    parser.add_argument("--neural", action="store_true", help="also train and test the small network")
    parser.add_argument("--pretrained", action="store_true", help="also test with the language model")
    parser.add_argument("--scoring", action="store_true", help="time the scoring of the test text instead")
    arguments = parser.parse_args()
    if arguments.scoring and not (arguments.tests or arguments.hold_out):
        parser.error("--scoring needs test files or --hold-out")
    corpus = harness.load(arguments.corpus)
    texts = [text for path in arguments.tests for text in harness.load(path).documents.texts]
    if arguments.hold_out:
        corpus, texts = split(corpus, arguments.hold_out)
    texts = texts[:: arguments.every]
    with tempfile.TemporaryDirectory() as name:
        harness.write_tokens(corpus, Path(name, "train"), np.flatnonzero(corpus.tokens == 0))
        if arguments.scoring:
            compare_scoring(corpus, texts, arguments.kenlm, Path(name))
        elif texts:
            compare_accuracy(
                corpus, texts, arguments.kenlm, Path(name), arguments.neural, arguments.pretrained
            )
        else:
            compare_building(corpus, arguments.kenlm, Path(name))


if __name__ == "__main__":
    main()

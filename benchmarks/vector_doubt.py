"""How often `map` and `drift` give a verdict, on real text and on text that holds nothing to find.

python benchmarks/vector_doubt.py FILE   (short dated documents, such as headlines)
"""

import csv
import tempfile
from pathlib import Path

import numpy as np

from harness import header, library, parser, row
from wordshell.models.registry import VECTORS
from wordshell.models.vectors.drift import LEAST_USES, changed_periods
from wordshell.models.vectors.maps import is_clear_axis, stacked

MAPS, DRIFTS, COMMON_ENTRIES = 1000, 300, 2500


def vectors_of(path, seed=0):
    dataset = library().load(path)
    dataset.train(only="vectors", seed=seed)
    return dataset.opened.model(VECTORS)


def trained(name, texts, seed=0):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{name}.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([text] for text in ["text", *texts])
        return vectors_of(path, seed)


def common_words(vectors):
    entries = np.flatnonzero(~vectors.bundle.arrays["is_stop_word"][:COMMON_ENTRIES])
    return [word for entry in entries if (word := vectors.vocabulary.words[entry]).isalpha()]


def maps(whole, random):
    """Three to seven related words, on an axis that is related to them half of the time."""
    corpus = whole.corpus
    spellings = np.array(list(corpus.vocabulary.words), object)
    documents = np.split(corpus.tokens, corpus.starts)[1:-1]
    texts = [" ".join(spellings[ids[ids > 0]]) for ids in documents]
    dealt = [texts[at] for at in random.permutation(len(texts))]
    mixed = random.permutation(spellings[corpus.tokens[corpus.tokens > 0]])
    shuffled = trained("shuffled", map(" ".join, np.array_split(mixed, len(texts))))
    pairs = {
        "two seeds": (trained("seed1", texts, 1), trained("seed2", texts, 2)),
        "two halves": (trained("half1", dealt[::2]), trained("half2", dealt[1::2])),
    }
    spaces = [shuffled, *pairs["two seeds"], *pairs["two halves"]]
    pool = [word for word in common_words(whole) if all(word in space.vocabulary for space in spaces)]
    units = stacked(whole, pool)
    cases = []
    for case in range(MAPS):
        near = np.argsort(-units @ random.choice(units))[: random.choice([20, 100, 400])]
        axis, *words = (pool[at] for at in random.choice(near, random.integers(4, 9), replace=False))
        cases.append((words, [(1, axis if case % 2 else pool[random.integers(len(pool))])]))
    header("map", "axes called", "share", "mean correlation of places", "same way round")
    for name, pair in pairs.items():
        clear = np.array([is_clear_axis(pair[0], *case) for case in cases])
        places = ([stacked(space, words) @ space.direction(axis) for space in pair] for words, axis in cases)
        agreement = np.array([np.corrcoef(both)[0, 1] for both in places])
        for called, chosen in (("clear", clear), ("noise", ~clear)):
            row(name, called, chosen.mean(), agreement[chosen].mean(), (agreement[chosen] > 0).mean())
    row("shuffled words", "clear", np.mean([is_clear_axis(shuffled, *case) for case in cases]), "", "")


def drifts(vectors, random):
    corpus = vectors.corpus
    header("drift by", "words", "a clear change, real dates", "shuffled dates")
    for step, unit in (("year", "Y"), ("month", "M")):
        real = corpus.days.astype(f"datetime64[{unit}]")
        verdicts = []
        for word in random.choice(common_words(vectors), DRIFTS, replace=False):
            uses, length = corpus.find(str(word))
            documents, firsts = np.unique(corpus.documents_at(uses), return_index=True)
            dates = real[documents]
            periods, sizes = np.unique(dates, return_counts=True)
            if len(periods := periods[sizes >= LEAST_USES]) > 1:
                dealings = (dates, random.permutation(dates))
                groups = ([uses[firsts][dealt == period] for period in periods] for dealt in dealings)
                verdicts.append([any(changed_periods(vectors, group, length)) for group in groups])
        row(step, len(verdicts), *np.mean(verdicts, axis=0))


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("file", type=Path)
    whole = vectors_of(arguments.parse_args().file)
    drifts(whole, np.random.default_rng(1))
    maps(whole, np.random.default_rng(1))

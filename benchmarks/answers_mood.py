"""Mood against people's ratings, and how often a finding comes from shuffled text."""

import csv
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import spearmanr

from harness import header, library, load, row
from wordshell.models.counts.aliased import AliasedWords
from wordshell.models.counts.distinctions import distinctions
from wordshell.models.document_values import MOOD_NAMES, encoded_leans, mood_classes, mood_model
from wordshell.models.mood.encoded import EncodedMood
from wordshell.models.mood.head import shipped_head
from wordshell.models.mood.lexicons import Lexicon
from wordshell.models.mood.scoring import Mood
from wordshell.models.mood.shifts import word_shifts
from wordshell.models.mood.single_text import score_text
from wordshell.models.mood.spells import spells_in
from wordshell.models.pretrained.encoder import DEFAULT_ENCODER, open_encoder

RUNS = 200


def correlations(evaluation: Path) -> None:
    """On the odd rows, since the constants were chosen on the even ones. No score counts as neutral."""
    header("Spearman", "auto", "labMT", "VADER")
    for path in sorted(evaluation.glob("mood_*.csv")):
        with path.open(encoding="utf-8") as file:
            rated = list(csv.DictReader(file))[1::2]
        people, language = [float(line["rating"]) for line in rated], path.stem[-2:]
        auto, plain = (
            [score_text(line["text"], Lexicon(name), language).summary for line in rated]
            for name in ("auto", "labmt")
        )
        scores = [[mood.happiness or 5 for mood in moods] for moods in (auto, plain)]
        scores += [[mood.vader for mood in auto]] if language == "en" else []
        row(path.name, *(float(spearmanr(people, own)[0]) for own in scores))


def encoder_correlations(evaluation: Path) -> None:
    header("Spearman, mood head", "all rows", "odd rows")
    encoder = open_encoder(DEFAULT_ENCODER, 2)
    for path in sorted(evaluation.glob("mood_*.csv")):
        with path.open(encoding="utf-8") as file:
            rated = list(csv.DictReader(file))
        people = [float(line["rating"]) for line in rated]
        leans = shipped_head().leans(encoder.encode([line["text"] for line in rated]))
        row(path.name, *(float(spearmanr(people[rows], leans[rows])[0]) for rows in (np.s_[:], np.s_[1::2])))


def airline_classes(data: Path, every: int = 1) -> None:
    """Against people's labels, with word lists and then with the encoder, whose verdicts are tried too."""
    with (data / "airlines.csv").open(encoding="utf-8") as file:
        names, *lines = csv.reader(file)
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "airlines.csv")).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([names, *lines[::every]])
        dataset = library().load(path, name="airline-classes")
    opened, labels = dataset.opened, dataset.opened.corpus().columns["label"]
    people = np.array([MOOD_NAMES.index(label) for label in labels.values])[labels.codes]

    def report() -> None:
        classes = mood_classes(opened)
        sizes = np.bincount(people) + np.bincount(classes + 1, minlength=4)[1:]
        f1 = 2 * np.bincount(people, classes == people) / sizes
        row(mood_model(opened), float(np.mean(classes == 0)), float(f1.mean()))

    header("Classes on airlines.csv", "negative", "macro F1")
    row("people", float(np.mean(people == 0)), 1.0)
    report()
    dataset.train(only="meaning", pretrained=True)
    report()

    corpus, random = opened.corpus(), np.random.default_rng(0)
    mood = EncodedMood(corpus, mood_model(opened), encoded_leans(opened, corpus))
    masks = (random.random(len(corpus)) < random.uniform(0.05, 0.5) for _ in range(RUNS))
    verdicts = sum(word_shifts(mood, mask, ~mask, 1)[1].verdict != "unclear" for mask in masks)
    shifts, gap = word_shifts(mood, people == 0, people > 0, len(corpus.vocabulary))
    header("why, with the encoder", "")
    row(f"verdicts in {RUNS} shuffles", verdicts)
    row("share of a gap in words", sum(one.shift for one in shifts) / (gap.happiness - gap.reference))


def false_verdicts(data: Path) -> None:
    header(f"Verdicts in {RUNS} runs", "documents shuffled", "days shuffled")
    random = np.random.default_rng(0)
    for name in ("rooms.csv", "irc.csv"):
        corpus = load(data / name)
        mood, cells = Mood(corpus, Lexicon("auto")), []
        for units in (
            np.arange(len(corpus)),
            np.unique(corpus.times.astype("M8[D]"), return_inverse=True)[1],
        ):
            masks = ((random.random(units.max() + 1) < random.uniform(0.05, 0.5))[units] for _ in range(RUNS))
            cells.append(sum(word_shifts(mood, mask, ~mask, 1)[1].verdict != "unclear" for mask in masks))
        row(name, *cells)


def false_findings(data: Path, runs: int = RUNS) -> None:
    header(f"Findings in {runs} runs", "compare, days split at random", "spells, dates shuffled")
    random = np.random.default_rng(0)
    for name in ("rooms.csv", "irc.csv"):
        corpus = load(data / name)
        mood, day_of = (
            Mood(corpus, Lexicon("auto")),
            np.unique(corpus.times.astype("M8[D]"), return_inverse=True)[1],
        )
        aliased = AliasedWords(corpus)
        totals, words, spells = mood.totals(corpus.everything()), 0, 0
        for _ in range(runs):
            mask = (random.random(day_of.max() + 1) < random.uniform(0.05, 0.5))[day_of]
            counts = [aliased.counts(side) for side in (mask, ~mask)]
            words += distinctions(aliased, [mask, ~mask], counts, ~aliased.is_stop_word, 15).any()
            order, shuffled = random.permutation(len(corpus)), copy(mood)
            shuffled._document_totals = totals[0][order], totals[1][order]
            spells += bool(
                spells_in(shuffled, corpus.languages.codes == corpus.languages.totals(mask).argmax())
            )
        row(name, int(words), spells)


def measure(data: Path, evaluation: Path) -> None:
    correlations(evaluation)
    encoder_correlations(evaluation)
    airline_classes(data)
    header("Airline", "happiness")
    for group in library().load(data / "airlines.csv").sentiment(by="airline", lexicon="auto").groups:
        row(group.name, float(np.average(group.happiness, weights=group.documents)))
    false_verdicts(data)
    false_findings(data)

"""The values and order of commands' answers, against plain formulas."""

import math
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from conftest import write_table
from small_corpora import DIARY, MOODS, RATINGS, SUBJECTS, VECTORS, small  # noqa: F401


@pytest.fixture
def using(small):  # noqa: F811
    return lambda corpus, line: small.ask(f"use {corpus}", line)


def column(reply, key):
    return [row[key] for row in reply["rows"]]


def subject_shares(prefix=""):
    counts = Counter(e.subject for e in DIARY if e.date.startswith(prefix) for _ in e.subject_words)
    return {subject: count / counts.total() for subject, count in counts.most_common()}


def unit(vector):
    return np.array(vector) / np.linalg.norm(vector)


def log_likelihood(table):
    total = sum(map(sum, table))
    return 2 * sum(
        seen * math.log(seen * total / sum(row) / (table[0][at] + table[1][at]))
        for row in table
        for at, seen in enumerate(row)
        if seen
    )


@pytest.mark.parametrize("phrase", ["hedge", "my loan"])
def test_collocates_are_ranked_by_signed_log_likelihood(using, phrase):
    parts, near = phrase.split(), Counter()
    for words in (entry.words for entry in DIARY):
        for at in range(len(words)):
            if words[at : at + len(parts)] == parts:
                near.update(words[max(at - 5, 0) : at] + words[at + len(parts) :][:5])
    counts = Counter(word for entry in DIARY for word in entry.words)
    inside, outside, expected = near.total(), counts.total() - near.total(), {}
    for word in near.keys() - {phrase}:
        elsewhere = counts[word] - near[word]
        score = log_likelihood([[near[word], inside - near[word]], [elsewhere, outside - elsewhere]])
        expected[word] = score if near[word] / inside > elsewhere / outside else -score
    reply = using("diary", f"collocates {phrase} --top 99")
    assert min(expected.values()) < 0 < max(expected.values())
    assert {row["word"]: row["log_likelihood"] for row in reply["rows"]} == pytest.approx(expected)
    assert column(reply, "log_likelihood") == pytest.approx(sorted(expected.values(), reverse=True))
    assert using("diary", f"collocates {phrase} --top 3")["rows"] == reply["rows"][:3]


def test_compare_gives_each_sides_own_counts_and_scores(using):
    counts = {
        year: Counter(word for entry in DIARY if entry.date.startswith(year) for word in entry.words)
        for year in ("2019", "2020")
    }
    holding = {
        year: Counter(word for entry in DIARY if entry.date.startswith(year) for word in set(entry.words))
        for year in counts
    }
    share = {year: own.total() / sum(map(Counter.total, counts.values())) for year, own in counts.items()}

    def root(tallies, word, year):
        total = sum(own[word] for own in tallies.values())
        ratio = sum(
            2 * own[word] * math.log(own[word] / total / share[y]) for y, own in tallies.items() if own[word]
        )
        return math.sqrt(ratio) if tallies[year][word] > total * share[year] else 0

    def z(word, year):
        return min(root(counts, word, year), root(holding, word, year))

    expected = []
    for year in counts:
        scores = {word: z(word, year) for words in SUBJECTS.values() for word in words}
        expected += [
            {"side": year, "word": word, "score": pytest.approx(scores[word]), "count": counts[year][word]}
            for word in sorted(scores, key=scores.get, reverse=True)[:4]
        ]
    assert using("diary", "compare 2019 vs 2020 --top 4")["rows"] == expected


def test_the_peak_of_a_trend_is_its_highest_rate(shell):
    texts = {"2019": "rain all day", "2020": "tea and tea and tea " + "with rain " * 20, "2021": "tea time"}
    write_table("a.csv", [("date", "text"), *((f"{year}-05-06", text) for year, text in texts.items())])
    reply = shell.ask("load a.csv", "trend tea --by year")
    assert column(reply, "per_million") == pytest.approx([0, 3e6 / 45, 1e6 / 2])
    assert reply["summary"]["phrases"] == {
        "tea": {"count": 4, "first": "2020-05-06", "peak": "2021", "undated": 0}
    }


def test_last_and_weeks_have_exact_edges(shell):
    write_table("a.csv", [("date", "text"), *((f"2024-01-{day:02}", "tea") for day in range(1, 32))])
    assert shell.column("date", "load a.csv", "show tea --in last=2d") == ["2024-01-30", "2024-01-31"]
    assert shell.ask("info last=2w")["summary"]["documents"] == 14
    weeks = shell.ask("trend tea --by week --in 2024-01-07..2024-01-16")["rows"]
    assert {row["period"]: row["count"] for row in weeks} == {
        "2024-01-01": 1,
        "2024-01-08": 7,
        "2024-01-15": 2,
    }


def test_every_word_of_a_long_phrase_must_match(shell):
    words = "one two three four five six seven"
    lines = [words, *(words.replace(word, "other") for word in words.split())]
    write_table("a.csv", [("text",), *zip(lines)])
    assert shell.column("text", "load a.csv", f"show {words}") == [words]


def test_lift_is_a_topics_share_over_its_overall_share(using):
    shares, overall = subject_shares("2020"), subject_shares()
    reply = using("diary", "topics 2020 --sort share")
    assert [words[0] for words in column(reply, "top_words")] == list(shares)
    assert column(reply, "share") == pytest.approx(list(shares.values()), rel=1e-3)
    assert column(reply, "lift") == pytest.approx([shares[s] / overall[s] for s in shares], rel=1e-3)
    assert column(reply, "topic") == [list(overall).index(subject) + 1 for subject in shares]


def test_a_topics_words_life_and_typical_documents(using):
    reply = using("diary", "topic 2 --by year --top 5")
    weights = Counter()
    for entry in (entry for entry in DIARY if entry.subject == "bank"):
        weights.update(set(entry.subject_words))  # Short posts count a word once.
    assert column(reply, "word") == SUBJECTS["bank"]
    assert column(reply, "probability") == pytest.approx(
        [weights[word] / weights.total() for word in SUBJECTS["bank"]], rel=0.01
    )
    assert reply["summary"]["life"] == pytest.approx(
        {year: subject_shares(year)["bank"] for year in ("2019", "2020", "2021")}, rel=1e-3
    )
    summary = using("diary", "topic 2 --in 2021-03")["summary"]
    [only] = (entry for entry in DIARY if entry.subject == "bank" and entry.date.startswith("2021-03"))
    assert summary["typical"][0] == {"date": only.date, "author": only.author, "text": only.text}
    assert summary["share"] == pytest.approx(subject_shares("2021-03")["bank"], rel=1e-3)


def test_a_timeline_counts_each_subjects_words(using):
    rows = using("diary", "timeline --by year --clusters 4")["rows"]
    expected = Counter((entry.date[:4], entry.subject) for entry in DIARY for _ in entry.subject_words)
    found = {(row["period"], row["label"].split(",")[0]): row["count"] for row in rows}
    assert found == pytest.approx(dict(expected), rel=1e-3)


def test_drift_follows_a_word_from_one_subject_to_another(shell):
    homes = {"2019": "garden", "2020": "bank", "2021": "guitar"}
    rows = [(e.date, e.text + " plan" * (homes[e.date[:4]] == e.subject)) for e in DIARY]
    write_table("a.csv", [("date", "text"), *rows])
    reply = shell.ask("train a.csv --only vectors", "drift plan --by year --top 3")
    assert column(reply, "period") == list(homes) and column(reply, "count") == [72, 60, 36]
    for row in reply["rows"]:
        assert len(set(row["top_words"]) & set(SUBJECTS[homes[row["period"]]])) == 3


def test_neighbours_and_similarities_are_cosines(using):
    cosines = {(a, b): unit(VECTORS[a]) @ unit(VECTORS[b]) for a, b in combinations(VECTORS, 2)}
    rows = using("royal", f"similarity {' '.join(VECTORS)}")["rows"]
    assert {(row["a"], row["b"]): row["similarity"] for row in rows} == pytest.approx(cosines, abs=1e-5)
    expected = sorted(((cosine, b) for (a, b), cosine in cosines.items() if a == "king"), reverse=True)
    reply = using("royal", "similar king")
    assert column(reply, "word") == [word for _, word in expected]
    assert column(reply, "similarity") == pytest.approx([cosine for cosine, _ in expected], abs=1e-5)


def test_an_analogy_is_scored_by_3cosmul(using):
    words = [word for subject in SUBJECTS.values() for word in subject]
    rows = using("diary", f"similarity {' '.join(words)}")["rows"]
    near = {frozenset((row["a"], row["b"])): (row["similarity"] + 1) / 2 for row in rows}
    expected = {}
    for word in set(words) - {"roses", "garden", "bank"}:
        roses, garden, bank = (near[frozenset((word, term))] for term in ("roses", "garden", "bank"))
        expected[word] = roses * bank / (garden + 0.001)
    reply = using("diary", "roses - garden + bank --top 6")
    assert column(reply, "similarity") == pytest.approx(sorted(expected.values())[::-1][:6], abs=1e-4)
    assert column(reply, "similarity") == pytest.approx(
        [expected[w] for w in column(reply, "word")], abs=1e-4
    )


def test_a_free_map_is_the_first_two_principal_components(using):
    rows = np.array([unit(row) for row in VECTORS.values()])
    expected = (rows - rows.mean(axis=0)) @ np.linalg.eigh(np.cov(rows.T))[1][:, [-1, -2]]
    reply = using("royal", f"map {' '.join(VECTORS)}")
    found = np.column_stack([column(reply, "x"), column(reply, "y")])
    assert found == pytest.approx(expected * -np.sign(expected[0]), abs=1e-4)


def rated_words(prefix, author=""):
    texts = (text for date, by, text in MOODS if date.startswith(prefix) and author in by)
    return Counter(word for text in texts for word in text.split() if word in RATINGS)


def happiness(counts):
    return sum(RATINGS[word] * count for word, count in counts.items()) / counts.total()


def test_the_largest_groups_days_are_measured_against_everyones(using):
    days = sorted({date for date, *_ in MOODS})
    usual = np.array([happiness(rated_words(day)) for day in days])
    own = np.array([happiness(rated_words(day, "Luis")) for day in days])
    reply = using("moods", "sentiment --by author --top 1 --lexicon ratings.csv")
    assert set(column(reply, "group")) == {"Luis"} and column(reply, "date") == days
    assert column(reply, "happiness") == pytest.approx(own)
    mean = np.average(usual, weights=[rated_words(day).total() for day in days])
    assert np.sign(column(reply, "z")).tolist() == np.sign(own - mean).tolist()
    # One author has less text than a whole day, so the same distance says less.
    assert (np.abs(column(reply, "z")) < np.abs(own - mean) / usual.std()).all()


def test_why_names_each_kind_of_shift_and_puts_the_largest_first(using):
    may, march = rated_words("2022-05"), rated_words("2022-03")
    shifts = {
        word: (rating - happiness(march)) * (may[word] / may.total() - march[word] / march.total())
        for word, rating in RATINGS.items()
    }
    reply = using("moods", "why 2022-05 vs 2022-03 --lexicon ratings.csv")
    assert column(reply, "shift") == pytest.approx(sorted(shifts.values(), key=abs, reverse=True))
    assert {row["word"]: row["kind"] for row in reply["rows"]} == {
        "great": "more happy",
        "good": "less happy",
        "bad": "more sad",
        "awful": "less sad",
    }


def test_a_predictors_scores_follow_the_ranks_of_its_words(shell):
    drinks = ["tea"] * 16 + ["milk"] * 8 + ["juice"] * 4 + ["water"] * 2
    write_table("a.csv", [("text",), *((f"drink {drink}",) for drink in drinks)])
    assert shell.column("word", "train a.csv --only predictor", "predict drink --top 4") == [*Counter(drinks)]
    Path("test.txt").write_text("drink tea\ndrink milk\ndrink juice\ndrink water\n")
    summary = shell.ask("evaluate predictor test.txt")["summary"]
    # One key accepts each word, but water needs its first letter too.
    assert (summary["top1"], summary["top3"], summary["keystrokes_saved"]) == pytest.approx(
        (5 / 8, 7 / 8, 1 - 9 / 45)
    )

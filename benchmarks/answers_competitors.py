"""`competitors` on Reuters: the share of the top five that are in the same industry."""

import json
from pathlib import Path
from statistics import mean

import harness
from wordshell.corpora.text.tokenizer import words
from wordshell.models.competitors.answers import competitors
from wordshell.models.competitors.lists import is_form_of


def precision(found, name, group):
    others = [tuple(words(other)) for other in group if other != name]
    most = min(5, len(others))
    hits = sum(any(is_form_of(tuple(words(row.word)), other) for other in others) for row in found.rows)
    return min(hits, most) / most


def measure(data: Path, evaluation: Path) -> None:
    corpus = harness.load(data / "reuters.csv")
    groups = json.loads((evaluation / "competitors.json").read_text())
    harness.header("Industries", "Precision at five", "Slowest, s")
    for half, industries in (("tuning", list(groups)[::2]), ("held out", list(groups)[1::2])):
        scores, times = [], []
        for industry in industries:
            for name in groups[industry][:4]:
                found, seconds = harness.timed(competitors, corpus, name, 5)
                scores.append(precision(found, name, groups[industry]))
                times.append(seconds)
        harness.row(half, mean(scores), max(times))

"""`map` and `drift` give a verdict only where the text holds one."""

import random
from pathlib import Path

from conftest import write_table

FIRMS = 'mckinsey bcg bain deloitte pwc kpmg "ernst & young"'
SUBJECTS = [[f"{start}{letter}x" for letter in "abcdefghijkl"] for start in ("ga", "bo", "mu", "ze")]


def post(chance, subject):
    return " ".join(chance.sample(SUBJECTS[subject], 6))


def test_an_axis_that_is_noise_is_marked_in_the_figure_too(own_social):
    line = f"map {FIRMS} --x accounting --y pizza"
    reply = own_social.ask(f"{line} --save map.svg")
    assert reply["summary"] == {"x_clear": True, "y_clear": False}
    figure = Path("map.svg").read_text(encoding="utf-8")
    assert "pizza (noise)" in figure and "accounting (noise)" not in figure
    assert f"McKinsey {reply['rows'][0]['count']:,}" in own_social.screen(line)


def test_a_word_on_its_own_axis_or_repeated_is_no_evidence(social):
    assert not social.ask("map pizza kpmg kpmg --x pizza --y bike")["summary"]["x_clear"]


def test_similar_shows_each_neighbours_count(social):
    lines = social.screen("similar kpmg").splitlines()
    for row in social.ask("similar kpmg")["rows"]:
        assert any(row["word"] in line and f" {row['count']:,}×" in line for line in lines)


def test_drift_finds_a_takeover_but_not_chance_or_one_long_post(shell):
    chance = random.Random(0)
    rows = []
    for year in range(2018, 2023):
        date = f"{year}-06-01"
        for _ in range(12 if year == 2019 else 80):
            rows.append((date, f"steady {post(chance, chance.randrange(4))}"))
            rows.append((date, f"taken {post(chance, 0 if year == 2022 else chance.randrange(4))}"))
    rows.append(("2019-06-02", f"steady {post(chance, 1)}. " * 60))
    write_table("a.csv", [("date", "text"), *rows])
    steady = shell.ask("train a.csv --only vectors", "drift steady --by year")
    assert steady["summary"]["changed"] == []
    assert (steady["rows"][1]["count"], steady["rows"][1]["documents"]) == (72, 13)
    assert "No clear change" in shell.screen("use a", "drift steady --by year")
    assert "2022" in shell.ask("use a", "drift taken --by year")["summary"]["changed"]

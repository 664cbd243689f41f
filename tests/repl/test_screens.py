"""Whole 80x24 screens against stored ones, and figures against the data that they draw.

REWRITE_SCREENS=1 stores the screens afresh. Read them before committing.
"""

import os

import numpy as np
import pytest
from matplotlib.figure import Figure

from conftest import SUPPORT
from small_corpora import small  # noqa: F401

STORED = SUPPORT / "screens"
SCREENS = {
    "show": ("diary", "show invoice --top 6"),
    "ngrams": ("diary", "ngrams 1 --content --top 8"),
    "trend": ("diary", "trend garden guitar --by year"),
    "collocates": ("diary", "collocates hedge"),
    "compare": ("diary", "compare 2019 vs 2020 --top 5"),
    "topics": ("diary", "topics 2020"),
    "timeline": ("diary", "timeline --by year --clusters 4"),
    "predict": ("diary", "predict my garden and --top 4"),
    "similar": ("royal", "similar king woman"),
    "similarity": ("royal", "similarity king queen man apple"),
    "map": ("royal", "map king queen man woman apple --x castle --y man"),
    "sentiment": ("moods", "sentiment --by author --lexicon ratings.csv"),
    "why": ("moods", "why 2022-05 vs 2022-03 --lexicon ratings.csv"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_is_as_stored(small, name):  # noqa: F811
    corpus, line = SCREENS[name]
    screen = small.screen(f"use {corpus}", line).removeprefix(small.screen(f"use {corpus}"))
    lines = [f"> {line}", *(row.rstrip() for row in screen.splitlines())]
    assert len(lines) <= 24 and max(map(len, lines)) <= 80
    path = STORED / f"{name}.txt"
    if os.environ.get("REWRITE_SCREENS"):
        path.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == path.read_text("utf-8").splitlines()


@pytest.fixture
def drawn(small, monkeypatch):  # noqa: F811
    """A command's rows, and the first axes of its figure."""
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, path, **_: (figures.append(figure), path.touch()))

    def draw(name):
        corpus, line = SCREENS[name]
        return small.ask(f"use {corpus}", f"{line} --save {name}.png")["rows"], figures[-1].axes[0]

    return draw


def test_a_figures_bars_stand_by_their_labels_from_the_top_down(drawn):
    rows, axes = drawn("ngrams")
    labels = {label.get_position()[1]: label.get_text() for label in axes.get_yticklabels()}
    bars = sorted(axes.patches, key=lambda bar: bar.get_y(), reverse=not axes.yaxis_inverted())
    assert [(labels[round(bar.get_center()[1])], bar.get_width()) for bar in bars] == [
        (row["ngram"], row["count"]) for row in rows
    ]


def test_a_figures_lines_are_the_rates(drawn):
    rows, axes = drawn("trend")
    found = np.concatenate([line.get_ydata() for line in axes.lines])
    assert found == pytest.approx([row["per_million"] for row in rows]) and not axes.yaxis_inverted()


def test_a_figures_points_are_where_their_words_are(drawn):
    rows, axes = drawn("map")
    places = np.array([(row["x"], row["y"]) for row in rows])
    assert np.array(axes.collections[0].get_offsets()) == pytest.approx(places)
    labels = {label.get_text(): label.get_position() for label in axes.texts}
    nearest = [np.linalg.norm(places - labels[row["word"]], axis=1).argmin() for row in rows]
    assert nearest == list(range(len(rows)))
    assert "castle" in axes.get_xlabel() and "man" in axes.get_ylabel()

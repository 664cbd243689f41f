"""Charts stay readable at 80x24."""

import re

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage

from wordshell.repl.output.palette import colour
from wordshell.repl.output.screen.bars import draw_bars
from wordshell.repl.output.screen.cloud import draw_cloud
from wordshell.repl.output.screen.lines import draw_lines
from wordshell.repl.output.screen.tree import draw_tree
from wordshell.repl.output.shapes import Bar, Bars, Cloud, Lines, Series, Tree


def text_of(drawn):
    lines = [line.plain.rstrip() for line in drawn]
    assert len(lines) <= 21 and max(map(len, lines)) <= 80
    return "\n".join(lines)


def test_three_panels_keep_their_words_whole():
    words = ["internationalisation", "DuckDuckGo", "Sam Altman"]
    text = text_of(draw_bars(Bars({w[:3]: [Bar(w, 0.5, "0.50 1,234×")] for w in words}, ""), 80))
    assert all(word in text for word in words)


def test_a_large_tree_fits_and_names_every_leaf():
    merges = linkage(np.random.default_rng(0).normal(size=(40, 3)), "ward")
    tree = Tree([f"{n} word, other" for n in range(40)], [0] * 40, merges, leaves_list(merges).tolist())
    assert sorted(map(int, re.findall(r"\d+", text_of(draw_tree(tree, 80, 24))))) == list(range(40))


def test_the_y_axis_has_round_values_and_a_line_at_zero():
    text = text_of(draw_lines(Lines({"": [Series("", [0, 1], [-2.2, 4.1])]}), 80, 24))
    assert re.findall(r"(\S+)┤", text) == ["4", "3", "2", "1", "0", "-1", "-2"]
    assert " 0┤┈" in text


def test_five_lines_get_a_strip_each():
    series = [Series(f"line{n}", [0, 1], [0, n]) for n in range(5)]
    text = text_of(draw_lines(Lines({"": series}), 80, 24))
    assert re.findall(r"(?m)^(line\d) +4┤", text) == [one.name for one in series]


def test_a_cloud_does_not_space_its_letters():
    assert "AMOR" in text_of(draw_cloud(Cloud({"amor": 9, "vida": 1}), 80, 24))


def test_many_clusters_have_a_colour_each():
    assert len({colour(number) for number in range(100)}) == 100

"""Links are no words, but `show` finds them."""

import pytest

from wordshell.models import Library

LINES = [
    "qué rico https://www.example.org/recipes/Lasagne",
    "try this video www.example.net/watch?v=abc",
    "the video is on example.org somewhere",
]


@pytest.fixture(scope="module")
def chat(tmp_path_factory):
    folder = tmp_path_factory.mktemp("links")
    (folder / "chat.txt").write_text("\n".join(LINES), "utf-8")
    return Library(folder / "home").load(folder / "chat.txt")


@pytest.mark.parametrize(
    ("phrase", "matches"),
    [
        ("lasagne", ["Lasagne"]),
        ("lasag", []),
        ("lasag*", ["Lasag"]),
        ("example.org", ["example.org", "example.org"]),
        ("https://www.example.org/recipes/", ["www.example.org/recipes/"]),
        ("watch", ["watch"]),
    ],
)
def test_show_searches_links(chat, phrase, matches):
    assert [row.match for row in chat.show(phrase).rows] == matches


def test_links_and_words_come_in_one_order(chat):
    assert [row.text for row in chat.show("example.org", newest=True).rows] == [LINES[2], LINES[0]]

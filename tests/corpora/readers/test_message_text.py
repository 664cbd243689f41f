"""Markup comes out of a message, and what only looks like it stays."""

import pytest

from wordshell.corpora.readers.message_text import Markup, own_words

ALL = ~Markup(0)


@pytest.mark.parametrize(
    "text",
    [
        "I <3 you",
        "a < b and b > c",
        "a <b and c> d",
        ">.<",
        ">_> sure",
        ">:( no",
        ">5 people came",
        "at 12:30:45, or 1:100:5",
        "2*3*4 and f**k and snake_case_name",
        "put it in a <div> first",
        "https://example.org/_a_/:x:/b?c=1&copy=2",
        "#hashtag and items[0](x)",
        r"¯\_(ツ)_/¯",
        ":our_own_parrot:",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert own_words(text, ALL) == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<p>caf&eacute; <b>now</b> <3</p><p>a &lt; b<br />c</p>", "café now <3\na < b\nc"),
        ('see <a href="https://example.org/a">the map</a>', "see the map https://example.org/a"),
        ('<a href="https://example.org/long">example.org/lo...</a>', "https://example.org/long"),
        ('<a href="https://example.org/tags/sea" rel="tag">#<span>sea</span></a>', "#sea"),
        ("<blockquote>a<blockquote>b</blockquote>c</blockquote>mine<style>p {}</style>", "mine"),
        ("&gt; theirs\n&gt;theirs too\n\nmine", "mine"),
        ("**bold**, _slanted_, ~~gone~~ and >!hidden!<", "bold, slanted, gone and hidden"),
        ("[the map](https://example.org/a_(b)) ![gif](giphy|abc)", "the map https://example.org/a_(b) "),
        ("```sh\n> ls *a*\n```", "> ls *a*\n"),
        (":skull: :+1::skin-tone-3: :-1:", "💀 👍🏼 👎"),
    ],
)
def test_markup_comes_out(text, words):
    assert own_words(text, ALL) == words


def test_only_the_kinds_asked_for_come_out():
    assert own_words("> <b>a</b> *b* :skull:", Markup.EMOJI_CODES) == "> <b>a</b> *b* 💀"

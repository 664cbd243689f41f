import pytest

from conftest import corpus_of
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import parse_terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2013", [1, 2]),
        ("2013-06", [1]),
        ("2012-12-31", [0]),
        ("2013..", [1, 2, 3]),
        ("..2013-06", [0, 1]),
        ("2012|2015", [0, 3]),
        ("last=7d", [3]),
        ('author="ana, the first"', [0, 2]),
        ("author=luis|BO", [1, 3, 4]),
        ("2013, author!=Luis", [2]),
        ("word=tea", [0, 2, 4]),
        ('word="green tea"', [2]),
        ("word=te*,word!=tea", [3]),
        ("col.word=x", [0]),
    ],
)
def test_terms(text, expected):
    corpus = corpus_of(
        ["tea", "coffee", "green tea", "tennis", "green. Tea"],
        ["2012-12-31T23:59", "2013-06-30T23:59", "2013-07-01", "2015-01-01", "NaT"],
        author=["Ana, the first", "Luis", "Ana, the first", "Bo Lund", "Luis"],
        word=["x", "y", "y", "y", "y"],
    )
    assert Selection(corpus, parse_terms(text)).mask.nonzero()[0].tolist() == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("author=Zoé", [0]),
        ("author=quillard", [0]),
        ('author="zoe quillard"', [0]),
        ("tags=promo", [0, 1]),
        ("city=Paris", [0]),
        ("word=one|word=two", [0, 1]),
    ],
)
def test_values_as_people_type_them(text, expected):
    columns = {"author": ["Zoé Quillard", "Odo", "Odo"], "tags": ["Promo", "Launch, Promo", "Sale, Video"]}
    corpus = corpus_of(["one", "two", "three"], city=["Paris", "Paris, Texas", "Troy, Ohio"], **columns)
    assert Selection(corpus, parse_terms(text)).mask.nonzero()[0].tolist() == expected

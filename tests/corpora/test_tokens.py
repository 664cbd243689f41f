import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conftest import corpus_of, random_texts
from wordshell.corpora.compute.arrays import Strings
from wordshell.corpora.compute.work import Work
from wordshell.corpora.index import token_arrays
from wordshell.corpora.ingest.cleaning import clean_lines, clean_texts
from wordshell.corpora.text.tokenizer import KEYWORDS, sentences, words
from wordshell.corpora.vocabulary import Vocabulary, vocabulary_arrays
from wordshell.models.predictor.suggestions.cursor import completed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t DON'T 'quoted'", "don't don't quoted"),
        ("#FYP @ana covid-19 AT&T 3.5 U.S.", "#fyp @ana covid-19 at&t 3.5 u.s."),
        ("see https://example.com/a?b=c (www.example.com) now", "see now"),
        ("man\u0303ana MAÑANA ﬁn", "mañana mañana fin"),
        ("नमस्ते दुनिया 你好", "नमस्ते दुनिया 你好"),
        ("我喜欢音乐。𠮷図書館で本を読む", "我 喜欢 音乐 𠮷 図書館 で 本 を 読む"),
        ("ฉันชอบกินข้าว", "ฉัน ชอบ กิน ข้าว"),
        ("L’histoire d'amour aujourd’hui dell'arte", "l' histoire d' amour aujourd'hui dell' arte"),
        ("O'Brien c'mon all's y'all", "o'brien c'mon all's y'all"),
        ("main\u2060tain light\u00adhouse", "maintain lighthouse"),
        ("Işık İzmir Iaşi", "ışık izmir iaşi"),
        ("hi👨‍👩‍👧❤️", "hi 👨‍👩‍👧 ❤"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


def test_sentences_end_at_stops_and_line_breaks_but_not_at_titles():
    assert sentences('Mr. J. Oak left. "Why?" No\nidea') == [
        ["mr", "j", "oak", "left"],
        ["why"],
        ["no"],
        ["idea"],
    ]


FRAGMENTS = [
    *"aAbé.!?'’\"-&@#_,:19 \n\t\u00a0\u0301😀你。(",
    "Mr",
    "l",
    "lorsqu",
    "Dell",
    "音乐",
    "I",
    "prof",
    "Corp",
    "https:",
    "WWW",
    "İ",
    "Σ",
    "http://",
    "www.",
    "U.S.",
    "averyveryverylongword",
    "ſt",
    "aaa",
    "2000",
    "@example.org",
    "`",
]


@given(
    st.lists(
        st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join) | st.text(), min_size=1, max_size=30
    )
)
def test_the_compiled_path_equals_the_plain_tokenizer(texts):
    cleaned = clean_texts(texts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(token_arrays, "SHARD_BYTES", 64)
        arrays = token_arrays.tokenize(cleaned, Work())
    vocabulary, starts = Vocabulary(arrays), arrays["starts"]
    for number, text in enumerate(cleaned):
        found = [vocabulary.words[id] for id in arrays["tokens"][starts[number] : starts[number + 1]]]
        assert found == [word for sentence in sentences(text) for word in (*sentence, "")]
        assert arrays["lengths"][number] == len(words(text))
    counts = Counter(word for text in cleaned for word in words(text))
    assert vocabulary.counts[1:].tolist() == [counts[word] for word in list(vocabulary.words)[1:]]
    assert vocabulary.counts[1:].tolist() == sorted(counts.values(), reverse=True)


def test_every_keyword_and_length_of_run_is_tokenized_as_the_plain_tokenizer_does():
    runs = [*KEYWORDS, *map(str.title, KEYWORDS), *("x" * size for size in (1, 2, 3, 61, 62, 63, 64, 65))]
    text = " ".join(
        run + end for run in runs for end in (". a", "'eau", "’xy", "://a.b", ".x@a.org", "@a.org")
    )
    arrays = token_arrays.tokenize(Strings.of([text]), Work())
    found = [Vocabulary(arrays).words[id] for id in arrays["tokens"][1:]]
    assert found == [word for sentence in sentences(text) for word in (*sentence, "")]


def test_long_words_that_start_alike_stay_apart():
    written = [
        "x" * size + end for size in (7, 8, 10, 11, 15, 16, 254, 255, 256, 300) for end in ("", "y", "z")
    ]
    vocabulary = Vocabulary(token_arrays.tokenize(Strings.of([" ".join(written * 2)]), Work()))
    assert list(vocabulary.words)[1:] == written and set(vocabulary.counts[1:]) == {2}


@given(st.lists(st.lists(st.sampled_from(["a", "b", "é", "😀", "c" * 11]), max_size=6).map("".join)))
def test_the_vocabulary_is_in_alphabetical_order(written):
    order = vocabulary_arrays(written, written, np.ones(len(written)))["alphabetical"]
    assert order.tolist() == sorted(range(len(written)), key=written.__getitem__)


LINE_PARTS = [
    *(
        text.encode()
        for text in [*"a \t\n\r\0\x1c\x7f\x85\xa0\u2003\u3000é你😀\ufffd", "cafÃ©", "\x1b[0m", "long enough"]
    ),
    *(
        b"\xff",
        b"\xc3",
        b"\x80",
        b"\xe4\xbd",
        b"\xc0\x80",
        b"\xe0\x9f\xbf",
        b"\xed\xa0\x80",
        b"\xf4\x90\x80\x80",
    ),
]


@given(st.lists(st.sampled_from(LINE_PARTS), max_size=40).map(b"".join))
def test_lines_cleaned_as_bytes_equal_lines_cleaned_as_text(data):
    text = data.decode(errors="replace")
    expected = clean_texts([line.strip() for line in re.split("[\r\n]", text) if line.strip()])
    found, undecodable = clean_lines(data + b"\n")
    assert list(found) == list(expected) and found.offsets.tolist() == expected.offsets.tolist()
    assert undecodable == text.count("\ufffd") - data.count("\ufffd".encode())


def test_a_text_of_nothing_but_new_words_outgrows_the_first_hash_table():
    arrays = token_arrays.tokenize(Strings.of([" ".join(f"x{n}" for n in range(5000))]), Work())
    assert len(Vocabulary(arrays)) == 5001


def test_the_usual_spelling_is_the_one_inside_sentences():
    vocabulary = corpus_of(["We saw that McKinsey said we won. We Saw It All. We did."]).vocabulary
    assert [vocabulary.spellings[vocabulary.id(word)] for word in ("we", "mckinsey")] == ["we", "McKinsey"]


@pytest.mark.parametrize("seed", range(3))
def test_the_index_finds_every_phrase(seed):
    texts = random_texts(seed, documents=400, vocabulary=4)
    corpus = corpus_of(texts)
    every = [sentence for text in texts for sentence in sentences(text)]
    for n in range(1, 8):
        counts = Counter(" ".join(s[at : at + n]) for s in every for at in range(len(s) - n + 1))
        assert {phrase: len(corpus.find(phrase)[0]) for phrase in counts} == counts


def test_a_capital_i_is_dotless_where_the_corpus_writes_the_word_so():
    corpus = corpus_of(["Işık çok güzel", "ışık kapalı kız", "IŞIK açık KIZ", "INTERNET internet"])
    uses = [len(corpus.find(word)[0]) for word in ("ışık", "IŞIK", "kız", "internet")]
    assert uses == [3, 3, 2, 2]


def test_chinese_characters_are_found_inside_longer_words():
    corpus = corpus_of(["図書館で本を読む", "地図を見る", "駅で待つ"])
    assert [len(corpus.find(phrase)[0]) for phrase in ("図", "図書館", "本を読む")] == [2, 1, 1]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [("我喜欢", "音乐", "我喜欢音乐"), ("voici ", "l'", "voici l'"), ("voici l’", "école", "voici l’école ")],
)
def test_a_suggestion_is_spaced_as_its_language_is(text, word, expected):
    assert completed(text, word) == expected

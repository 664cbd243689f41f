"""Learned text gives the same probabilities however it is counted, and its stored counts keep no secrets."""

import stat

import numpy as np
import pytest

from conftest import random_texts
from wordshell.corpora.store.history import Entry
from wordshell.corpora.text.mentions import without_word
from wordshell.corpora.text.tokenizer import sentences
from wordshell.models import Library
from wordshell.models.block_list import BlockList
from wordshell.models.predictor.suggestions import learned, personal
from wordshell.models.predictor.suggestions.personal import Personal

BOOK = "The zorblat sleeps under the bridge. " * 150


def test_sorted_counts_agree_with_dictionaries(monkeypatch):
    texts = random_texts(0)
    words = sorted({word for text in texts for sentence in sentences(text) for word in sentence})
    histories = [("", *sentence[:n]) for text in texts[:15] for sentence in sentences(text) for n in range(5)]

    def answers(short_text):
        monkeypatch.setattr(personal, "SHORT_TEXT", short_text)
        layer = Personal()
        for text, times in [*((text, 1) for text in texts), *((text, -1) for text in texts[::3])]:
            layer.learn(text, times)
            layer.is_empty()
        prior = np.full(len(words), 1 / len(words))
        return [[*layer.adjust(h, words, prior), layer.adjust_mass(h, words[1], 0.1)] for h in histories]

    plain = answers(10**9)
    assert np.ptp(plain) > 0.1
    assert np.allclose(answers(0), plain) and np.allclose(answers(200), plain)


def test_a_long_paste_can_be_taken_back():
    layer = Personal([BOOK])
    assert "zorblat" in layer.candidates(("", "the"), "z", 3)
    layer.learn(BOOK, -1)
    assert layer.is_empty() and not layer.knows("zorblat")


@pytest.fixture
def reopened(own_social):
    Library(own_social.home)["social"].learn(BOOK)
    return lambda: Library(own_social.home)["social"]


def test_a_launch_reads_only_new_text(reopened, monkeypatch):
    read, read_words = [], learned.read_words
    monkeypatch.setattr(learned, "read_words", lambda text, seen: read.append(text) or read_words(text, seen))
    reopened().learn(sequel := BOOK.replace("zorblat", "quux"))
    layer = reopened().predictor().personal
    assert read == [sequel.strip()] and layer.knows("zorblat") and layer.knows("quux")


def test_damaged_counts_are_made_again(reopened):
    path = reopened().opened.stored.learned_counts
    whole = path.read_bytes()
    for damaged in (b"", whole[:200], whole.replace(b"zorblat", b"zorblet")):
        path.write_bytes(damaged)
        assert reopened().predictor().personal.knows("zorblat")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_forgetting_and_removing_reach_the_counts(reopened, own_social):
    stored = reopened().opened.stored
    before = stored.learned_counts.read_bytes()
    assert b"zorblat" in before
    reopened().forget("zorblat", force=True)
    stored.keep_learned_counts([BOOK.strip()], before)  # as a slower shell would
    assert b"zorblat" not in stored.learned_counts.read_bytes()
    assert not reopened().predictor().personal.knows("zorblat")
    own_social.ask("remove social --force")
    assert not stored.folder.exists()


@pytest.mark.parametrize(
    "use",
    ["Brindlo's", "#brindlo", "brindlo-like", "anna.brindlo@x.org", "https://x.org/Brindlo?a=1", "brindlo_2"],
)
def test_a_word_is_forgotten_wherever_it_can_be_read(use):
    assert without_word(f"see {use} at brindloville", "brindlo") == "see\nat brindloville"


def test_forgetting_reaches_addresses_in_notes_and_history(own_social):
    library = Library(own_social.home)
    library["social"].learn("write to brindlo@x.org")
    library.history.store(Entry(corpus="social", line="learn write to brindlo@x.org"))
    library["social"].forget("brindlo", force=True)
    assert not any(b"brindlo" in path.read_bytes() for path in own_social.home.rglob("*.json*"))


def test_blocking_reaches_compounds_but_not_contractions():
    blocked = BlockList({"brindlo", "don"})
    assert "brindlo-like" in blocked and "brindlo@x.org" in blocked
    assert "brindloville" not in blocked and "don't" not in blocked

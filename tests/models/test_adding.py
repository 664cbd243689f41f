"""After `add`, answers are those of loading everything at once, and models are carried over."""

import csv
import sys
from dataclasses import replace

import numpy as np
import pytest

from small_corpora import DIARY, SUBJECTS
from tiny_models import write_tiny_encoder
from wordshell.corpora.compute.arrays import Strings
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import Documents
from wordshell.corpora.errors import UserError
from wordshell.corpora.index import merging
from wordshell.corpora.index.build import build_index
from wordshell.corpora.index.extending import extended_tokens
from wordshell.corpora.index.positions import sort_positions
from wordshell.corpora.index.token_arrays import tokenize
from wordshell.corpora.ingest.duplicates.conversations import fingerprints_of
from wordshell.models import Library
from wordshell.models.document_values import main_topics
from wordshell.models.registry import NETWORK, TOPICS, VECTORS
from wordshell.models.warnings import FittedBeforeAdd

HEADER = ["date", "author", "text"]
SPANISH = "el perro de la casa no quiere comer porque está muy triste y los niños lo saben"
# Enough uses of the rarest words to move most ids.
HEDGES = "my hedge and the hedge of the hedge with a hedge for the lovely hedge"
ADDITIONS = {
    "newer": [HEADER, *([f"2022-01-0{day}", "Ana", HEDGES] for day in range(1, 6))],
    "older": [
        HEADER,
        ["2018-05-01", "Zoe", f"Not happy, {HEDGES} :("],
        ["2020-06-03", "Luis", "The BANK loan"],
    ],
    "undated": [["author", "text"], ["Ana", "the guitar and drums are wonderful"], ["Luis", "..."]],
    "new words": [HEADER, ["2020-02-02", "Ana", "The zebra ate Roses. A zebra, a Zebra and my zebra's soil"]],
    "new column": [[*HEADER, "place"], ["2020-02-02", "Ana", "the train ticket was awful", "Leeds"]],
    "new language": [HEADER, *([f"2020-03-{day}", "Eva", f"{SPANISH} {day}"] for day in range(10, 22))],
}


def written(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


@pytest.fixture
def first(tmp_path):
    return written(tmp_path / "first.csv", [HEADER, *([one.date, one.author, one.text] for one in DIARY)])


@pytest.fixture
def diary(first, tmp_path):
    dataset = Library(tmp_path / "home").load(first)
    dataset.train(topics=4, unit="document")
    return dataset


def add(dataset, tmp_path, name):
    return dataset.add(written(tmp_path / f"{name}.csv", ADDITIONS[name]))


@pytest.mark.parametrize("name", ADDITIONS)
def test_answers_equal_those_of_one_load(diary, first, tmp_path, name):
    found = add(diary, tmp_path, name)
    assert found.summary.added == len(ADDITIONS[name]) - 1
    assert found.summary.unseen.keys() == (set() if name == "new language" else {"vectors", "topics"})
    whole = diary.library.load([first, tmp_path / f"{name}.csv"], name="whole")
    whole.train(only="predictor")
    assert found.rows == whole.info().rows
    assert [row.distinct_words for row in found.rows] == [
        whole.info(f"file={row.file}").summary.distinct_words for row in found.rows
    ]
    ours, theirs = diary.opened.corpus().index.arrays, whole.opened.corpus().index.arrays
    assert ours.keys() == theirs.keys()
    for key in ours:
        np.testing.assert_array_equal(ours[key], theirs[key], key)
    for ask in (
        lambda one: one.show("hedge"),
        lambda one: one.ngrams(),
        lambda one: one.tally("mood"),
        lambda one: one.predict("the"),
    ):
        assert ask(diary).rows == ask(whole).rows != []
    assert [replace(row, topic=None) for row in diary.read("author=Ana").rows] == whole.read(
        "author=Ana"
    ).rows


@pytest.mark.parametrize("seed", range(12))
def test_spliced_tokens_equal_those_of_the_whole_text(seed, monkeypatch):
    monkeypatch.setattr(merging, "MOST_DISPLACED_SHARE", 1)
    rng, work = np.random.default_rng(seed), Work(1)
    words = ["us", "US", "Us", "may", "May", "it's", "It’s", ",", ".", "\n", "http://a.b", "東京"]
    words += [f"{initial}{number}" for number in range(40) for initial in "wW"]
    texts = np.array([" ".join(rng.choice(words, rng.integers(8))) for _ in range(80)], object)
    texts[40:60] = texts[60:]
    texts[[1, 2]] = [("kız", "KIZ"), ("KIZ", "kız"), ("kiz", "KIZ kız"), ("", "")][min(seed, 3)]
    is_new = np.isin(np.arange(80), [1, 79 * (seed % 2), *rng.integers(3, 80, size=5)])

    def documents(texts):
        return Documents(Strings.of(texts), np.zeros(len(texts), "datetime64[s]"), {})

    old = documents(texts[~is_new])
    before = Corpus("old", old.bundle({}), build_index(old, work, ["en"]))
    spliced = extended_tokens(before, documents(texts), is_new, work)
    whole = tokenize(Strings.of(texts), work)
    if seed > 2:  # The others settle a Turkish I, and so are read again.
        whole |= sort_positions(whole["tokens"], len(whole["word_counts"]), work)
    for key, expected in whole.items():
        np.testing.assert_array_equal(spliced[key], expected, key, strict=True)


def test_topics_by_meaning_place_a_new_copy_of_a_text_with_its_original(diary, tmp_path):
    diary.train(encoder=str(write_tiny_encoder(tmp_path / "encoder")), only="meaning,topics")
    assert "centres" in diary.opened.model(TOPICS).bundle.arrays
    before = main_topics(diary.opened)
    rows = [HEADER, *(["2018-01-01", "Zoe", one.text] for one in DIARY[:9])]
    assert "topics" in diary.add(written(tmp_path / "more.csv", rows)).summary.unseen
    assert main_topics(diary.opened).tolist() == [*before[:9], *before]


def test_topics_and_vectors_follow_their_words_and_documents(diary, tmp_path):
    def state():
        corpus, vectors = diary.opened.corpus(), diary.opened.model(VECTORS)
        entries = vectors.bundle.arrays["entry_of_word"][corpus.vocabulary.ids(SUBJECTS["garden"])]
        assert [vectors.vocabulary.words[entry] for entry in entries] == SUBJECTS["garden"]
        topics = diary.opened.model(TOPICS)
        assert topics.shares(np.arange(len(corpus)) >= 0) == pytest.approx(
            topics.grouped(np.zeros(len(corpus), int), 1)[0] / topics.bundle.arrays["totals"].sum()
        )
        labels = [topics.top_words(topic) for topic in range(4)]
        return labels, dict(zip(corpus.documents.each_text(), main_topics(diary.opened), strict=True))

    labels, before = state()
    hedge = diary.opened.corpus().vocabulary.id("hedge")
    add(diary, tmp_path, "newer")
    add(diary, tmp_path, "older")
    assert diary.opened.corpus().vocabulary.id("hedge") != hedge
    same_labels, after = state()
    assert same_labels == labels and before.items() < after.items()
    assert "garden" in labels[after[HEDGES] - 1][:3] and "bank" in labels[after["The BANK loan"] - 1][:3]
    assert "hedge" in diary.find("hedge").rows[0].text


def test_a_word_too_new_for_a_vector_has_one_after_train(diary, tmp_path):
    add(diary, tmp_path, "new words")
    with pytest.raises(UserError, match="too new for a vector"):
        diary.similar("zebra")
    assert add(diary, tmp_path, "new words").summary.unseen["vectors"] == {"documents": 1, "words": 12}
    diary.train()
    assert diary.similar("zebra").rows and not diary.info().summary.unseen


def test_answers_say_what_their_model_has_not_seen(diary, tmp_path):
    def said():
        warnings = diary.similar("roses").warnings + diary.topics().warnings
        return [warning for warning in warnings if isinstance(warning, FittedBeforeAdd)]

    add(diary, tmp_path, "new words")
    assert said() == [FittedBeforeAdd("vectors", 1), FittedBeforeAdd("topics", 1)]
    diary.train()
    assert said() == []


def test_tallies_and_reports_say_what_the_topics_have_not_seen(diary, tmp_path):
    add(diary, tmp_path, "new words")
    assert FittedBeforeAdd("topics", 1) in diary.tally("topic").warnings
    assert FittedBeforeAdd("topics", 1) in diary.report(str(tmp_path / "a.html")).warnings
    assert not diary.tally("author").warnings


def test_small_additions_add_up_to_a_rebuild(diary, tmp_path):
    words, behind = diary.info().summary.words, []
    for month in (1, 2, 3):
        rows = [HEADER, [f"2022-0{month}-01", "Ana", "the soil " * (words // 50)]]
        behind.append(diary.add(written(tmp_path / "more.csv", rows)).summary.unseen.get("topics"))
    assert [unseen and unseen["documents"] for unseen in behind] == [1, 2, None]


def test_a_language_that_arrives_a_line_at_a_time_is_found(first, tmp_path):
    diary = Library(tmp_path / "home").load(first)
    for day in range(10, 20):
        rows = [HEADER, [f"2020-03-{day}", "Eva", " ".join(SPANISH.split()[day - 10 :][:8])]]
        found = diary.add(written(tmp_path / "more.csv", rows))
    assert found.summary.languages.keys() == {"en", "es"}


def test_the_network_gives_each_word_the_odds_that_it_had(diary, tmp_path):
    def odds():
        chances = diary.opened.model(NETWORK).probabilities(("roses", "and", "the"), SUBJECTS["garden"])
        return chances / chances.sum()

    diary.train(only="predictor", neural=True)
    before = odds()
    add(diary, tmp_path, "newer")
    assert "neural" in add(diary, tmp_path, "new words").summary.unseen
    assert odds() == pytest.approx(before, rel=1e-4)
    assert diary.predict("a zeb").rows


def test_fingerprints_ignore_only_white_space_and_links():
    spaces = [chr(code) for code in range(sys.maxunicode // 16) if chr(code).isspace()]
    alike = ["é b", " é  b https://t.co/1", *(f"é{space}b" for space in spaces)]
    others = ["b é", "éb", "é\u200bb", "é\u00a1b", "é b htt", "é b c", "http://a", "http://b", ""]
    assert len(set(fingerprints_of(Strings.of(alike)))) == 1
    assert len(set(fingerprints_of(Strings.of([alike[0], *others])))) == len(others) + 1

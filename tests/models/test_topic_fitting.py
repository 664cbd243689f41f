"""Model-written chats and posts whose subjects are known."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

from wordshell.models import Library
from wordshell.models.registry import TOPICS
from wordshell.models.topics.fitting.units import default_unit, unit_of_documents
from wordshell.models.topics.fitting.vocabulary import topic_vocabulary

SUBJECTS = [
    ["tulips", "compost", "lawn", "seedlings", "roses", "weeds"],
    ["keeper", "derby", "striker", "penalty", "offside", "referee"],
    ["boiler", "invoice", "lease", "plumber", "deposit", "radiator"],
]


@pytest.fixture
def load(tmp_path):
    return lambda rows: Library(tmp_path).load(pd.DataFrame(rows), name="text")


def posts(count):
    random = np.random.default_rng(0)
    return [" and ".join(random.choice(SUBJECTS[at % 3], 4, replace=False)) for at in range(count)]


def names_left_out(dataset):
    corpus = dataset.opened.corpus()
    return {corpus.vocabulary.words[id] for id in topic_vocabulary(corpus, False)[1].tolist()}


def test_chats_of_one_day_are_not_pooled(load):
    start = pd.Timestamp("2021-01-01")
    rows = [
        {"date": start + pd.Timedelta(hours=2 * at), "chat": f"chat{at % 3}", "text": text}
        for at, text in enumerate(posts(480))
    ]
    corpus = load(rows).opened.corpus()
    units = unit_of_documents(corpus, default_unit(corpus))
    assert len(set(units)) == len(set(zip(units, corpus.columns["chat"].codes, strict=True))) == 120


@pytest.mark.parametrize(("authors", "unit"), [(0, "document"), (200, "document"), (1, "day"), (3, "day")])
def test_a_quiet_day_is_pooled_only_if_its_authors_come_back(load, authors, unit):
    rows = {"date": pd.date_range("2021-01-01", periods=200, freq="6h"), "text": posts(200)}
    if authors:
        rows["author"] = [f"user{at % authors}" for at in range(200)]
    corpus = load(rows).opened.corpus()
    assert (len(corpus.authors), default_unit(corpus)) == (authors, unit)


def test_a_note_in_a_contacts_name_stays_but_names_go(load):
    said = {"Ann Kayaking": "kayaking tonight with odile", "Odile": "kayaking again ann? ask varga"}
    said["Tom Varga"] = "kayaking sounds wet"
    rows = [{"author": who, "text": f"{text} {at}"} for at in range(20) for who, text in said.items()]
    assert names_left_out(load(rows)) == {"ann", "odile", "varga"}


def test_one_of_a_crowd_does_not_take_a_subject_away(load):
    rows = [{"author": f"user{at}", "text": f"Zumbly crashed {at} times"} for at in range(80)]
    rows += [{"author": "Zumbly Fan", "text": "Quentin is right"}, {"author": "Quentin", "text": "slow app"}]
    assert names_left_out(load(rows)) == {"quentin"}


def test_short_posts_fall_into_their_subjects_and_auto_follows_the_last_sweep(load):
    dataset = load({"text": posts(300)})
    dataset.train(only=["topics"], topics=3)
    model = dataset.opened.model(TOPICS)
    assert sorted(sorted(model.top_words(topic, 6)) for topic in range(3)) == sorted(map(sorted, SUBJECTS))
    for span in ((2, 3), (5, 6)):
        pick = dataset.sweep(span).summary.best
        dataset.train(only=["topics"], topics="auto")
        assert span[0] <= pick == len(dataset.opened.model(TOPICS)) <= span[1]


def test_no_cluster_of_the_sample_is_a_catch_all(social):
    words = Counter()
    for row in social.ask("timeline --by year")["rows"]:
        words[row["cluster"]] += row["count"]
    assert max(words.values()) < 0.25 * words.total()


def test_pet_names_and_pasted_code_are_no_subjects(load):
    forms = ["snugglebug see to the {} today", "did you see the {} snugglebug", "look at the {}, Wombat"]
    said = [forms[at % 3].format(SUBJECTS[0][at % 5]) for at in range(120)]
    said += [f"for (idx = {at}; idx < len; idx++) {{ buf[idx] = tulips; }}" for at in range(5)]
    rows = [{"author": "AB"[at % 2], "text": f"{text}. {at}"} for at, text in enumerate(said)]
    corpus = load(rows).opened.corpus()
    words = {corpus.vocabulary.words[id] for id in topic_vocabulary(corpus, False)[0].tolist()}
    assert set(SUBJECTS[0][:5]) <= words and not {"snugglebug", "wombat", "idx", "buf"} & words


def test_a_word_of_every_topic_leads_none(load):
    dataset = load({"text": [f"gizmo {post}" for post in posts(300)]})
    dataset.train(only=["topics"], topics=3)
    assert sorted(sorted(row.top_words[:6]) for row in dataset.topics().rows) == sorted(map(sorted, SUBJECTS))


def test_the_sweep_fits_as_training_does(load):
    dataset = load({"text": posts(300)})
    curves = []
    for options, method in (({}, "kmeans"), ({"topic_method": "lda"}, "lda")):
        dataset.train(only=["topics"], topics=2, **options)
        found = dataset.sweep((2, 6))
        dataset.train(only=["topics"], topics="auto")
        chosen = dataset.opened.model(TOPICS).bundle.meta["chosen"]
        assert (chosen["method"], chosen["topics"], found.summary.best) == (method, 3, 3)
        curves.append(found.rows)
    assert curves[0] != curves[1] and not dataset.sweep((2, 3)).summary.settled


def test_a_crowded_room_is_pooled_by_speaker(load):
    days = pd.date_range("2021-01-01", periods=30).repeat(80)
    rows = {"date": days, "author": [f"user{at % 40}" for at in range(2400)], "text": posts(2400)}
    corpus = load(rows | {"text": [f"{text} {at}" for at, text in enumerate(rows["text"])]}).opened.corpus()
    assert len(set(unit_of_documents(corpus, default_unit(corpus)))) == 30 * 40

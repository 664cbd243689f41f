from datetime import date, timedelta
from random import Random

import pytest

from wordshell.models import Library

FILLER = [
    first + second for first in ("bor", "tam", "vel", "quin", "zas") for second in ("ak", "ilo", "unt", "eph")
]


def posts():
    """Three years of chatter with one event, and several things that only look like one."""
    random, rows = Random(0), []

    def post(day, text, author=None):
        padded = " ".join([text, *random.sample(FILLER, 4)])
        rows.append((date(2019, 1, 1) + timedelta(day), author or random.choice(["Ann", "Bo", "Cy"]), padded))

    for day in range(3 * 365):
        post(day, "")
        post(day, "crossword" if day > 400 else "")
    for number in range(30):
        post(500 + number % 4, "flood river" if number % 3 else "flood sandbags")
        post(600 + number % 4, "coupon", "Spammer")
        for year in range(3):
            post(365 * year + 90 + number % 4, "tulips")
    post(650, "echo " * 80)
    return rows


def loaded(folder, rows):
    path = folder / "posts.csv"
    path.write_text("date,author,text\n" + "".join(f"{day},{who},{text}\n" for day, who, text in rows))
    return Library(folder / "home").load(path)


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return loaded(tmp_path_factory.mktemp("town"), posts())


def test_only_the_event_is_a_story_and_it_is_told_once(town):
    found = town.stories("2020")
    (story,) = found.rows
    assert (story.first_date, story.last_date, story.documents) == ("2020-05-15", "2020-05-18", 30)
    assert story.words == ["flood", "river", "sandbags"] and "flood" in found.examples[0]
    assert town.stories("2021").rows == []


def test_an_example_keeps_its_id_when_earlier_text_is_added(town, tmp_path):
    grown = loaded(tmp_path, [(date(2010, 1, 1), "Ann", "an old note"), *posts()])
    assert grown.stories("2020").rows[0].example == town.stories("2020").rows[0].example


def test_shuffled_dates_give_no_stories(tmp_path):
    days, authors, texts = map(list, zip(*posts(), strict=True))
    Random(1).shuffle(days)
    assert loaded(tmp_path, zip(days, authors, texts, strict=True)).stories().rows == []


def test_the_topics_of_a_selection_have_its_stories_and_only_its_words(town):
    town.train(only="topics", topics=4)
    assert town.topics("2020").summary.stories == town.stories("2020").rows
    assert "crossword" in str(town.topics().rows)
    early = town.select("2019")
    for answer in (
        early.topics(),
        early.timeline(),
        *(early.topic(number, top=100) for number in range(1, 5)),
    ):
        assert "crossword" not in repr(answer)
    lifts = [row.lift > 1 for row in early.topics().rows]
    fallen = [row.lift for row in early.topics().rows if row.lift < 1]
    assert fallen == sorted(fallen, reverse=True)
    shares = [row.share for row in early.topics(sort="share").rows]
    assert lifts == sorted(lifts, reverse=True) and shares == sorted(shares, reverse=True)


def test_one_event_under_two_names_is_one_story_and_another_at_that_time_is_not(tmp_path):
    random, rows = Random(2), posts()
    for number in range(40):
        day, who = date(2021, 6, 1) + timedelta(number % 5), random.choice(["Ann", "Bo", "Cy"])
        company = [f"leak{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
        both = " Agency" * (number < 4)
        rows.append((day, who, f"Informer {' '.join(random.sample(company[:20], 3))}{both}"))
        rows.append((day, who, f"Agency {' '.join(random.sample(company[6:], 3))}"))
        rows.append((day, who, f"Regatta {' '.join(random.sample(FILLER, 3))}"))
    leak, regatta = loaded(tmp_path, rows).stories("2021").rows
    assert set(leak.words[:2]) == {"Informer", "Agency"} and leak.documents > 44  # more than either has
    assert regatta.words[0] == "Regatta"


def test_pages_that_fill_in_a_form_are_no_story(tmp_path):
    rows = [(day, "", text) for day, _, text in posts() if "coupon" not in text]
    rows += [(date(2020, 2, 3), "", f"Weather tracker for ward {at}: {FILLER[at % 20]}") for at in range(90)]
    assert [story.words[0] for story in loaded(tmp_path, rows).stories("2020").rows] == ["flood"]


def test_a_sad_month_is_a_spell(tmp_path):
    random, rows = Random(3), []
    for day in range(200):
        feelings = ["awful", "sad", "grief"] if 100 <= day < 130 else ["lovely", "happy", "wonderful"]
        for who in ("Ann", "Bo"):
            rows.append(
                (date(2020, 1, 1) + timedelta(day), who, f"it was {random.choice(feelings)} at {day}")
            )
    spell = loaded(tmp_path, rows).stories().summary.spells[0]
    assert (spell.kind, spell.first, spell.last) == ("sadder", "2020-04-10", "2020-05-09")


def with_events(folder, *events):
    """Stories of 2021. An event is its first day of June, its days, its documents and their texts in turn."""
    random, rows = Random(4), posts()
    for at, (first, days, documents, texts) in enumerate(events):
        for number in range(documents):
            text = f"a{at}x{number} {texts[number % len(texts)]} b{at}x{number}"  # no two alike
            day = date(2021, 6, 1) + timedelta(first + number * days // documents)
            rows.append((day, random.choice(["Ann", "Bo", "Cy"]), text))
    found = loaded(folder, rows).stories("2021")
    return [set(story.words) for story in found.rows]


def test_one_name_for_two_events_in_a_row_is_two_stories(tmp_path):
    storm, actor = (0, 8, 40, ["Vesna gale", "Vesna coast"]), (10, 8, 30, ["Vesna film", "Vesna prize"])
    assert with_events(tmp_path, storm, actor) == [{"Vesna", "gale", "coast"}, {"Vesna", "film", "prize"}]


def test_an_everyday_word_does_not_join_two_events(tmp_path):
    usual = (-500, 480, 90, ["cup"])
    sailing = (0, 6, 60, ["cup", "cup yacht", "cup harbour", "cup mast"])
    chess = (0, 6, 40, ["chess cup", *["chess rook", "chess pawn"] * 2])
    first, second = sorted(with_events(tmp_path, usual, sailing, chess), key=lambda words: "rook" in words)
    assert first == {"cup", "yacht", "harbour", "mast"} and {"chess", "rook", "pawn"} <= second


def test_a_daily_digest_neither_names_nor_joins_stories(tmp_path):
    digests = (-150, 300, 70, ["Roundup: weather"])
    strike = (0, 4, 40, ["strike docks"] * 3 + ["Roundup: strike comet"])
    comet = (0, 4, 36, ["comet tail"])
    assert sorted(map(sorted, with_events(tmp_path, digests, strike, comet))) == [
        ["comet", "tail"],
        ["docks", "strike"],
    ]


def test_handles_and_shorthand_are_no_words_of_a_story_and_a_name_is_whole(tmp_path):
    chatter, trip = (0, 4, 40, ["@Ann u"]), (30, 4, 40, ["@Bo Port Ellis 2 ferry", "ferry Port Ellis"])
    assert with_events(tmp_path, chatter, trip) == [{"Port Ellis", "ferry"}]


def test_a_label_has_no_word_that_its_selection_uses_once(tmp_path):
    rows = [*posts(), *[(date(2019, 3, day), "Ann", "borak tamilo zzyzx") for day in range(1, 9)]]
    rows.append((date(2021, 3, 1), "Ann", "borak tamilo zzyzx"))
    dataset = loaded(tmp_path, rows)
    dataset.train(only="topics", topics=4)
    assert "zzyzx" not in " ".join(row.label for row in dataset.topics("2021").rows)


def test_topics_say_when_a_selection_is_like_the_rest(town):
    town.train(only="topics", topics=4)
    assert town.topics("weekday=monday").is_like_the_rest
    assert not town.topics("word=crossword").is_like_the_rest

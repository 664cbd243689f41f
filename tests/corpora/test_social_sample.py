import re
from collections import Counter, defaultdict
from datetime import datetime
from itertools import pairwise
from statistics import median

import pytest

from wordshell.corpora.samples.social import GROUP, ME, messages

FRIENDS = {"Ximena", "Iker", "Priya", "Tobias", "Noemí", "Callum"}


@pytest.fixture(scope="module")
def rows():
    return messages()


def test_the_seed_decides_the_chat(rows):
    assert messages(0) == rows
    assert messages(1) != rows


def test_rows_are_in_order_and_filled_in(rows):
    times = [row.date for row in rows]
    assert times == sorted(times)
    assert (times[0][:4], times[-1][:4]) == ("2010", "2022")
    assert not [row.text for row in rows if re.search(r"[{}<>|]| / |  ", row.text)]


def test_a_private_chat_has_two_people_and_its_own_subjects(rows):
    members = defaultdict(set)
    for row in rows:
        members[row.chat].add(row.author)
    assert members.pop(GROUP) == {ME, *FRIENDS}
    assert members == {friend: {ME, friend} for friend in ("Iker", "Noemí", "Priya", "Tobias")}
    assert {row.chat for row in rows if "McKinsey" in row.text} == {GROUP, "Tobias"}


def test_size_and_variety(rows):
    words = Counter(word for row in rows for word in re.findall(r"[\w']+", row.text.lower()))
    assert len(rows) > 30_000
    assert words.total() > 250_000
    assert len(words) > 2_500
    repeats = Counter(row.text.lower() for row in rows)
    assert len(repeats) > 10_000
    assert max(count for text, count in repeats.items() if len(text.split()) > 2) < 100
    assert min(repeats["ok"], repeats["lol"], sum(text.startswith("https://") for text in repeats)) > 50


def test_people_differ_in_how_much_and_how_fast_they_write(rows):
    sent = Counter(row.author for row in rows)
    assert sent["Ximena"] > 4 * sent["Callum"]
    waits = defaultdict(list)
    for before, row in pairwise(row for row in rows if row.chat == GROUP):
        if row.author != before.author:
            waits[row.author].append(datetime.fromisoformat(row.date) - datetime.fromisoformat(before.date))
    assert median(waits["Callum"]) > 10 * median(waits["Iker"])
    assert sum("03" <= row.date[11:13] <= "05" for row in rows) < len(rows) / 500


def test_subjects_keep_to_their_years(rows):
    def years(word):
        return {int(row.date[:4]) for row in rows if word in row.text}

    assert years("hospital") == {2013}
    assert years("virus") == {2020, 2021}
    assert years("TikTok") == {2019, 2020, 2021, 2022}


def test_the_trained_sample_gives_the_answers_that_the_tutorial_promises(social):
    assert {"video", "Instagram"} <= set(social.column("word", "similar tiktok"))
    assert social.ask("why 2013")["summary"]["verdict"] == "sadder"
    told = {word for words in social.column("words", "stories") for word in words}
    assert {"volcano", "marathon", "Biscuit", "flood"} <= told

import re
from collections import Counter

import pytest

from wordshell.corpora.samples.social import FRIENDS, messages

Rows = list[tuple[str, str, str]]


@pytest.fixture(scope="module")
def rows() -> Rows:
    return list(messages())


def test_the_seed_decides_the_chat(rows: Rows) -> None:
    assert list(messages(0)) == rows
    assert list(messages(1)) != rows


def test_rows_are_in_order_and_filled_in(rows: Rows) -> None:
    times = [time for time, _, _ in rows]
    assert times == sorted(times)
    assert (times[0][:4], times[-1][:4]) == ("2010", "2022")
    assert {author for _, author, _ in rows} == set(FRIENDS)
    assert not [text for _, _, text in rows if re.search(r"[{}<>|/]|  ", text)]


def test_size_and_variety(rows: Rows) -> None:
    words = Counter(word for _, _, text in rows for word in re.findall(r"[\w']+", text.lower()))
    assert len(rows) > 30_000
    assert words.total() > 280_000
    assert len(words) > 2_500
    assert len({text for _, _, text in rows}) > 5_000


def test_subjects_keep_to_their_years(rows: Rows) -> None:
    def years(word: str) -> set[int]:
        return {int(time[:4]) for time, _, text in rows if word in text}

    assert years("hospital") == {2013}
    assert years("virus") == {2020, 2021}
    assert years("TikTok") == {2019, 2020, 2021, 2022}

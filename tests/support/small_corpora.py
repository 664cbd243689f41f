"""Small corpora whose right answers can be counted directly. The diary's subjects share no word."""

import random
from typing import NamedTuple

import pytest

from conftest import Shell, write_table

SUBJECTS = {
    "garden": ["garden", "roses", "soil", "seeds", "hedge"],
    "bank": ["bank", "loan", "rent", "salary", "invoice"],
    "guitar": ["guitar", "chords", "drums", "album", "choir"],
    "train": ["train", "ticket", "platform", "luggage", "station"],
}
# How many entries each subject has in each month of a year.
ENTRIES = {2019: (6, 1, 1, 1), 2020: (2, 5, 1, 1), 2021: (1, 1, 3, 1)}


class Entry(NamedTuple):
    date: str
    author: str
    subject: str
    text: str

    @property
    def words(self):
        return self.text.split()

    @property
    def subject_words(self):
        return [word for word in self.words if word in SUBJECTS[self.subject]]


def _entries():
    rng = random.Random(0)
    for year, sizes in ENTRIES.items():
        subjects = [subject for subject, size in zip(SUBJECTS, sizes, strict=True) for _ in range(size)]
        for month in range(1, 13):
            for day, subject in enumerate(subjects, 1):
                words = rng.choices(SUBJECTS[subject], [16, 11, 7, 4, 2], k=4 + int(5 * rng.random()))
                links = rng.choices(["the", "and", "with", "of", "for", "my"], k=len(words))
                text = " ".join(word for pair in zip(links, words, strict=True) for word in pair)
                yield Entry(f"{year}-{month:02}-{day:02}", "Ana" if day % 3 else "Luis", subject, text)


DIARY = list(_entries())

VECTORS = {
    "king": [0.9, 0.8, 0.1, 0.2],
    "queen": [0.8, -0.7, 0.2, 0.1],
    "man": [0.1, 0.9, 0.3, -0.1],
    "woman": [0.2, -0.9, 0.4, -0.2],
    "castle": [1.4, 0.1, -0.6, 0.5],
    "apple": [-0.5, 0.2, 0.1, 0.9],
}
RATINGS = {"great": 8, "good": 6.5, "bad": 3, "awful": 1}


def _moods():
    """Ana cheers up through the spring. Luis, who writes more, does the opposite."""
    for step in range(36):
        date = f"2022-{3 + step // 12:02}-{1 + 2 * (step % 12):02}"
        glad, glum = ["great"] * (step // 4) + ["good"], ["awful"] * (9 - step // 4) + ["bad"] * (step % 3)
        yield date, "Ana", "the day was " + " and ".join(glad + glum)
        glad, glum = ["good"] * (12 - step // 3) + ["great"] * (step % 2), ["bad"] * (2 + step // 3)
        yield date, "Luis", "it has been " + " and ".join(glad)
        yield date, "Luis", "but it was also " + " and ".join(glum)


MOODS = list(_moods())


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A home with `diary` trained, `moods` loaded and the vectors `royal`, beside `ratings.csv`."""
    folder = tmp_path_factory.mktemp("small")
    write_table(folder / "diary.csv", [("date", "author", "text"), *((*e[:2], e.text) for e in DIARY)])
    write_table(folder / "moods.csv", [("date", "author", "text"), *MOODS])
    write_table(folder / "ratings.csv", RATINGS.items())
    write_table(folder / "royal.txt", [(word, *row) for word, row in VECTORS.items()], delimiter=" ")
    shell = Shell(folder / "home")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        shell.ask("import vectors royal.txt --as royal", "load moods.csv")
        shell.ask("train diary.csv --topics 4 --unit document")
        yield shell

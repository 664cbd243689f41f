"""Bursts of different words that tell one story."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.models.stories.bursts import YEAR, Burst, Scan, content_words, surprise

# These were set by reading pairs of bursts in five years of news and forum headlines.
STORY_WORDS, LEAST_COMPANY, LEAST_LIFT = 5, 0.06, 4
TYPICAL_LENGTH = 10
# Either pair is enough: the cosine of two bursts' words, and how much more than chance their leads meet.
SAME_STORY = ((0.19, 3), (0.13, 35))
# Long bursts share more words by chance, so the cosine that they need grows with the longer one's words.
SHORT_BURST, GROWTH = 1000, 0.3
LEAST_MEETINGS = 3


def _stem(word: str) -> str:
    """Enough to see one name in its plural or possessive."""
    return word.replace("’", "'").removesuffix("s").removesuffix("'")


class Telling:
    """A burst, the words that most keep its word company, and the document that best shows them."""

    def __init__(self, scan: Scan, burst: Burst) -> None:
        self.scan, self.burst = scan, burst
        corpus, documents = scan.corpus, burst.documents
        self.first, self.last = corpus.days[documents[[0, -1]]].astype(int).tolist()
        words, users = content_words(corpus, documents)
        ids, places, counts = np.unique(words, return_inverse=True, return_counts=True)
        expected = len(words) * scan.counts[ids] / scan.counts.sum()
        belongs = (counts >= max(2, LEAST_COMPANY * len(documents))) & (counts >= LEAST_LIFT * expected)
        scores = surprise(counts, expected)
        company = ids[best(np.where(belongs & (ids != burst.word), scores, -np.inf), STORY_WORDS - 1)]
        self.words: list[int] = [burst.word, *company.tolist()]
        self.stems = [_stem(corpus.vocabulary.words[word]) for word in self.words]
        shown = np.bincount(documents.searchsorted(users), np.sqrt(scores * belongs)[places])
        self.typical = int(documents[np.argmax(shown / (corpus.lengths[documents] + TYPICAL_LENGTH))])
        weights = np.sqrt(counts) * np.log1p(len(scan.documents) / scan.counts[ids])
        self._length = len(words)
        self._ids, self._weights = ids, weights / np.linalg.norm(weights)

    def is_during(self, other: "Telling") -> bool:
        return bool(self.first <= other.last and other.first <= self.last)

    def likeness(self, other: "Telling") -> float:
        """The cosine of the two bursts' idf-weighted words."""
        _, own, theirs = np.intersect1d(self._ids, other._ids, assume_unique=True, return_indices=True)
        return float(self._weights[own] @ other._weights[theirs])

    def _lift(self, other: "Telling") -> float:
        """How many times more often than by chance the two leading words share a document."""
        own, theirs = (self.scan.documents_with(one.burst.word) for one in (self, other))
        meetings = len(np.intersect1d(own, theirs, assume_unique=True))
        chance = len(own) * len(theirs) / len(self.scan.documents)
        return meetings / chance if meetings >= LEAST_MEETINGS else 0

    def retells(self, other: "Telling") -> bool:
        shared = set(self.stems) & set(other.stems)
        if not self.is_during(other):
            return len(shared) >= 2 and abs(self.first - other.first) < YEAR
        if len(shared) >= 2 or shared & {self.stems[0], other.stems[0]}:
            return True
        if shared and self.first == other.first:
            return True
        leads = self.stems[0], other.stems[0]
        if leads[0] in leads[1].split("-") or leads[1] in leads[0].split("-"):
            return True
        allowance = (max(self._length, other._length, SHORT_BURST) / SHORT_BURST) ** GROWTH
        likeness = self.likeness(other) / allowance
        return any(likeness >= cosine and self._lift(other) >= lift for cosine, lift in SAME_STORY)


@dataclass
class Thread:
    """One story's tellings, the strongest first."""

    tellings: list[Telling]

    @property
    def size(self) -> float:
        return sum(telling.burst.size for telling in self.tellings)

    @property
    def documents(self) -> Array:
        return np.unique(np.concatenate([telling.burst.documents for telling in self.tellings]))

    @property
    def words(self) -> list[int]:
        """The two strongest tellings take turns, so that the story is known by either name."""
        by_stem: dict[str, int] = {}
        for place in range(STORY_WORDS):
            for telling in self.tellings[:2]:
                if place < len(telling.words):
                    by_stem.setdefault(telling.stems[place], telling.words[place])
        return list(by_stem.values())[: STORY_WORDS + (len(self.tellings) > 1)]


def add_to(threads: list[Thread], telling: Telling) -> None:
    """Only a thread's first telling is compared, or a chain of neighbours would join unrelated events."""
    retold = [thread for thread in threads if telling.retells(thread.tellings[0])]
    if not retold:
        threads.append(Thread([telling]))
    elif at_once := [thread for thread in retold if telling.is_during(thread.tellings[0])]:
        max(at_once, key=lambda thread: telling.likeness(thread.tellings[0])).tellings.append(telling)

"""Bursts of different words that tell one story."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.models.stories.bursts import LEAST_DOCUMENTS, YEAR, Burst, Scan
from wordshell.models.stories.company import Company

# These were set by reading pairs of bursts in five years of news and forum headlines.
STORY_WORDS = 5
TYPICAL_LENGTH = 10
# Either pair is enough: the cosine of two bursts' words, and how much more than chance their leads meet.
SAME_STORY = ((0.19, 3), (0.13, 35))
# Long bursts share more words by chance, so the cosine that they need grows with the longer one's words.
SHORT_BURST, GROWTH = 1000, 0.3
LEAST_MEETINGS = 3
EVERYDAY = 1  # times its burst's documents came before it, if a word is not one event's own name
LEAST_LIKENESS_APART = 0.12


def _stem(word: str) -> str:
    """Enough to see one name in its plural or possessive."""
    return word.replace("’", "'").removesuffix("s").removesuffix("'")


class Telling:
    """A burst, the words that most keep its word company, and the document that best shows them."""

    def __init__(self, scan: Scan, burst: Burst) -> None:
        self.scan, self.burst = scan, burst
        corpus = scan.corpus
        self.first, self.last = corpus.days[burst.documents[[0, -1]]].astype(int).tolist()
        self.company = company = Company(scan, burst.documents).without_digests()
        scores = np.where(company.belongs & (company.ids != burst.word), company.scores, -np.inf)
        ranked = filter(scan.roles.can_follow, company.ids[best(scores, len(scores))].tolist())
        self.words: list[int] = [burst.word, *islice(ranked, STORY_WORDS - 1)]
        self.stems = [_stem(corpus.vocabulary.words[word]) for word in self.words]
        documents, worth = company.documents, np.sqrt(company.scores * company.belongs)
        shown = np.bincount(documents.searchsorted(company.users), worth[company.places])
        self.typical = int(documents[np.argmax(shown / (corpus.lengths[documents] + TYPICAL_LENGTH))])

    def is_during(self, other: "Telling") -> bool:
        return bool(self.first <= other.last and other.first <= self.last)

    def likeness(self, other: "Telling") -> float:
        return self.company.likeness(other.company)

    def _lift(self, other: "Telling") -> float:
        """How many times more often than by chance the two leading words share a document."""
        own, theirs = (self.scan.documents_with(one.burst.word) for one in (self, other))
        meetings = len(np.intersect1d(own, theirs, assume_unique=True))
        chance = len(own) * len(theirs) / len(self.scan.documents)
        return meetings / chance if meetings >= LEAST_MEETINGS else 0

    def without(self, other: "Telling") -> "Telling":
        own = np.setdiff1d(self.burst.documents, other.burst.documents)
        return Telling(self.scan, self.burst.narrowed(own)) if len(own) >= LEAST_DOCUMENTS else self

    def only_borrows_lead_of(self, other: "Telling") -> bool:
        """Whether the other's lead is an everyday word, and the documents that they share their only tie."""
        earlier = self.scan.documents_with(other.burst.word).searchsorted(other.burst.documents[0])
        if earlier < EVERYDAY * len(other.burst.documents):
            return False
        shared = np.intersect1d(self.burst.documents, other.burst.documents, assume_unique=True)
        if not len(shared) or self.stems[0] in other.stems[:2]:
            return False
        return self.without(other).likeness(other.without(self)) < LEAST_LIKENESS_APART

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
        allowance = (
            max(len(self.company.users), len(other.company.users), SHORT_BURST) / SHORT_BURST
        ) ** GROWTH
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

    @property
    def typical(self) -> int:
        """Of the documents that show the two strongest tellings, the one with more of the story's words."""
        corpus, words = self.tellings[0].scan.corpus, self.words

        def words_shown(document: int) -> int:
            return int(
                np.isin(words, corpus.tokens[corpus.starts[document] : corpus.starts[document + 1]]).sum()
            )

        return max((telling.typical for telling in self.tellings[:2]), key=words_shown)


def add_to(threads: list[Thread], telling: Telling) -> None:
    """Only a thread's first telling is compared, or a chain of neighbours would join unrelated events."""
    retold = []
    for thread in threads:
        first = thread.tellings[0]
        if not telling.retells(first):
            continue
        if telling.only_borrows_lead_of(first):
            thread.tellings[0] = first.without(telling)
        else:
            retold.append(thread)
    if not retold:
        threads.append(Thread([telling]))
    elif at_once := [thread for thread in retold if telling.is_during(thread.tellings[0])]:
        max(at_once, key=lambda thread: telling.likeness(thread.tellings[0])).tellings.append(telling)

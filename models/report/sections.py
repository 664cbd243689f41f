"""The figures behind each section of a report."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.documents import MISSING
from wordshell.corpora.selecting.periods import periods_of
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.document_values import MOOD_NAMES, main_topics, mood_classes, mood_model, moods
from wordshell.models.mood.answers import spells
from wordshell.models.mood.spells import Spell
from wordshell.models.opened import OpenCorpus
from wordshell.models.registry import TOPICS
from wordshell.models.report.disguise import STAND_INS, Undisguised
from wordshell.models.stories.answers import Story, stories
from wordshell.models.tally.answers import Speaker, tally
from wordshell.models.topics.labels import LabelledTopics
from wordshell.models.warnings import Caveat

# How much fits on a page that is read to its end.
MOST_ROWS, MOST_COLUMNS, MOST_TOPICS, MOST_STORIES, MOST_PERIODS, QUOTES = 10, 3, 10, 8, 130, 3
HEADING_WORDS, TOPIC_WORDS, TOPIC_QUOTES = 3, 9, 2
MOST_VALUES = 30  # a column with more is no way to divide the documents
LEAST_SCORED = 10  # documents, for a share of them to be worth drawing
LEAST_REPLIES = 10  # for their median to say how fast someone is
QUOTABLE_WORDS = (6, 45)


@dataclass(frozen=True)
class Quote:
    text: str
    author: str | None = None
    date: str | None = None


@dataclass(frozen=True)
class Tone:
    """Shares of the scored documents."""

    negative: float
    positive: float


@dataclass(frozen=True)
class Part:
    name: str
    documents: int
    share: float
    tone: Tone | None


@dataclass(frozen=True)
class Breakdown:
    column: str
    values: int
    parts: list[Part]  # the largest
    without_value: Part | None


@dataclass(frozen=True)
class Pace:
    name: str
    starts: int  # conversations
    reply_seconds: float  # the median


@dataclass(frozen=True)
class Period:
    label: str
    documents: int
    tone: Tone | None


@dataclass(frozen=True)
class Subject:
    heading: str
    words: list[str]
    share: float
    tone: Tone | None
    quotes: list[Quote]


@dataclass(frozen=True)
class Event:
    story: Story
    words: list[str]
    quote: Quote | None


class Sections:
    """A section is empty where the corpus lacks what it needs."""

    def __init__(self, opened: OpenCorpus, selection: Selection, disguise: Undisguised) -> None:
        self.opened, self.selection, self.disguise = opened, selection, disguise
        self.corpus, self.mask = selection.corpus, selection.mask
        self.documents = int(self.mask.sum())
        self.words = int(self.corpus.lengths[self.mask].sum())
        self.times = self.corpus.times[: self.corpus.dated][self.mask[: self.corpus.dated]]
        self.days = np.unique(self.times.astype("datetime64[D]"))
        self._moods = moods(opened)
        lengths = self.corpus.lengths
        self._quotable = self.mask & (lengths >= QUOTABLE_WORDS[0]) & (lengths <= QUOTABLE_WORDS[1])
        self._classes = mood_classes(opened)
        self.mood_model = mood_model(opened)

    def _tone(self, mask: Array) -> Tone | None:
        _, negative, neutral, positive = np.bincount(self._classes[mask] + 1, minlength=4).tolist()
        scored = negative + neutral + positive
        return Tone(negative / scored, positive / scored) if scored >= LEAST_SCORED else None

    def _quotes(self, documents: list[int]) -> list[Quote]:
        corpus = self.corpus
        texts = {self.disguise.quote(corpus.documents.texts[one]): one for one in documents}
        return [
            Quote(text, corpus.author_of(one), corpus.date_of(one)) for text, one in texts.items() if text
        ]

    def breakdown(self, key: str) -> Breakdown | None:
        if (column := self.corpus.columns.get(key)) is None:
            return None
        sizes = column.totals(self.mask)
        if np.count_nonzero(sizes) < 2:
            return None
        parts = [
            Part(
                self.disguise.value(key, column.values[code]),
                int(sizes[code]),
                float(sizes[code] / self.documents),
                self._tone(self.mask & (column.codes == code)),
            )
            for code in np.argsort(-sizes, kind="stable")[:MOST_ROWS].tolist()
            if sizes[code]
        ]
        is_blank = self.mask & (column.codes == MISSING)
        blank = int(is_blank.sum())
        without_value = Part("(none)", blank, blank / self.documents, self._tone(is_blank)) if blank else None
        return Breakdown(key, int(np.count_nonzero(sizes)), parts, without_value)

    @cached_property
    def people(self) -> Breakdown | None:
        return self.breakdown("author")

    @cached_property
    def paces(self) -> list[Pace]:
        """Of those who talk most in a chat, the quickest to answer first."""
        found = [
            Pace(self.disguise.value("author", row.by["author"]), row.starts, row.reply_seconds or 0)
            for row in tally(self.opened, self.selection, "author", MOST_ROWS, None, 1).rows
            if isinstance(row, Speaker) and row.by["author"] and row.replies >= LEAST_REPLIES
        ]
        return sorted(found, key=lambda pace: pace.reply_seconds)

    @cached_property
    def categories(self) -> list[Breakdown]:
        """By chat, and by the columns that hold a few values in words.

        Any column may hold names, so an anonymous report has only the chats.
        """
        keys = ["chat"] + [
            key
            for key, column in self.corpus.documents.columns.items()
            if self.disguise.shows_columns
            and key not in (*STAND_INS, "file")
            and len(column.names) <= MOST_VALUES
            and any(letter.isalpha() for value in column.values for letter in value)
        ]
        return list(filter(None, map(self.breakdown, keys)))[:MOST_COLUMNS]

    @cached_property
    def timeline(self) -> tuple[str, list[Period]]:
        """The length of a period, and each one."""
        if len(self.days) < 2:
            return "", []
        periods = periods_of(self.selection, None, MOST_PERIODS)
        masks = (periods.of_document == at for at in range(len(periods.starts)))
        return periods.step, [
            Period(label, int(mask.sum()), self._tone(mask))
            for label, mask in zip(periods.labels, masks, strict=True)
        ]

    @cached_property
    def week(self) -> list[list[int]]:
        """Documents by (weekday from Monday, hour), if the dates have times of day."""
        hours = self.times.astype("datetime64[h]").astype(np.int64)
        if len(np.unique(hours % 24)) < 3:
            return []
        # Hour 0 began a Thursday.
        return list(np.bincount((hours + 3 * 24) % (7 * 24), minlength=7 * 24).reshape(7, 24).tolist())

    @cached_property
    def tone(self) -> Tone | None:
        return self._tone(self.mask)

    @cached_property
    def spells(self) -> list[Spell]:
        """Without those that one person or message decides."""
        found = spells(self.opened, self.selection) if self.tone and len(self.days) else []
        return sorted((spell for spell in found if not spell.source), key=lambda spell: spell.first)

    def strongest(self, mood: str) -> list[Quote]:
        """The most positive or most negative documents of a length to quote."""
        is_fit = self._quotable & (self._classes == MOOD_NAMES.index(mood))
        ranked = best(np.where(is_fit, np.abs(self._moods), -np.inf), 10 * QUOTES)
        return self._quotes(ranked.tolist())[:QUOTES]

    @cached_property
    def _labelled(self) -> LabelledTopics:
        return LabelledTopics(self.opened, mask=self.mask)

    @property
    def warnings(self) -> list[Caveat]:
        return self._labelled.warnings if self.subjects else []

    @cached_property
    def subjects(self) -> list[Subject]:
        model = self.opened.ready_model(TOPICS)
        if model is None or not model.grouped(self.mask.astype(np.int32) - 1, 1).any():
            return []
        labelled = self._labelled
        shares, main = model.shares(self.mask), main_topics(self.opened)
        found = []
        for topic in best(np.where(shares > 0, shares, -np.inf), MOST_TOPICS).tolist():
            words = self.disguise.words(labelled.wording.top_words(topic, 3 * TOPIC_WORDS))[:TOPIC_WORDS]
            name = self.disguise.text(labelled.names.get(topic, ""))
            typical = model.typical_documents(topic, self._quotable, TOPIC_QUOTES)
            found.append(
                Subject(
                    name or ", ".join(words[:HEADING_WORDS]),
                    words if name else words[HEADING_WORDS:],
                    float(shares[topic]),
                    self._tone(self.mask & (main == topic + 1)),
                    self._quotes(typical or model.typical_documents(topic, self.mask, TOPIC_QUOTES)),
                )
            )
        return [subject for subject in found if subject.heading]

    @cached_property
    def events(self) -> list[Event]:
        told = stories(self.selection, MOST_STORIES)
        found = []
        for story, example in zip(told.rows, told.examples, strict=True):
            if words := self.disguise.words(story.words):
                quote = self.disguise.quote(example)
                found.append(Event(story, words, Quote(quote) if quote else None))
        return sorted(found, key=lambda event: event.story.first_date)

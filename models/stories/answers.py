"""What `stories` returns: bursts, each told once, with the words that go with it and a typical document."""

from collections import Counter
from dataclasses import dataclass, replace
from hashlib import sha256

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.results import Result
from wordshell.models.stories.bursts import LEAST_DOCUMENTS, YEAR, Burst, Scan, content_words, surprise

# These were set by reading the stories of news and forum headlines, year by year.
STORY_WORDS, LEAST_COMPANY, LEAST_LIFT = 5, 0.06, 4
MOST_RETOLD = 0.25  # of a burst's documents that may belong to stronger stories
BURSTS_PER_STORY = 30
EXAMPLE_CHARACTERS, TYPICAL_LENGTH, ID_DIGITS = 500, 10, 10


@dataclass(frozen=True)
class Story:
    first_date: str
    last_date: str
    words: list[str]
    documents: int
    example: str  # the id of a typical document


@dataclass(frozen=True, kw_only=True)
class Stories(Result[Story, None]):
    examples: list[str]  # the text of each row's example


def document_id(corpus: Corpus, document: int) -> str:
    """It depends on the document alone, so it stays the same as the corpus grows."""
    parts = str(corpus.times[document]), corpus.author_of(document) or "", corpus.documents.texts[document]
    return sha256("\0".join(parts).encode()).hexdigest()[:ID_DIGITS]


def _with_context(selection: Selection, chosen: Array) -> Array:
    """The chosen documents, and those within a year that differ from them only in date."""
    days = selection.corpus.days
    first, last = days[chosen[0]], days[chosen[-1]]
    reach = np.timedelta64(YEAR, "D")
    terms = tuple(term for term in selection.terms if term.key not in ("date", "last"))
    alike = replace(selection, terms=terms).mask[: len(days)]
    return np.flatnonzero(alike & (days >= first - reach) & (days <= last + reach))


def _voices(corpus: Corpus, documents: Array, has_many_authors: bool) -> int:
    """How many documents count: a repeated text once, and no author for more than twice all the others."""
    distinct = {corpus.documents.texts[document]: document for document in documents.tolist()}
    authors = Counter(filter(None, map(corpus.author_of, distinct.values()))) if has_many_authors else {}
    others = len(distinct) - max(authors.values(), default=0)
    return min(len(distinct), 3 * others)


def _stem(word: str) -> str:
    """Enough to see one name in its plural or possessive."""
    return word.lower().replace("’", "'").removesuffix("s").removesuffix("'")


def _describe(scan: Scan, burst: Burst) -> tuple[list[int], int]:
    """The burst's word and those that most keep it company, and the document that best shows them."""
    corpus = scan.corpus
    words, users = content_words(corpus, burst.documents)
    ids, places, counts = np.unique(words, return_inverse=True, return_counts=True)
    expected = len(words) * scan.counts[ids] / scan.counts.sum()
    belongs = (counts >= max(2, LEAST_COMPANY * len(burst.documents))) & (counts >= LEAST_LIFT * expected)
    scores = surprise(counts, expected)
    company = ids[best(np.where(belongs & (ids != burst.word), scores, -np.inf), STORY_WORDS - 1)]
    shown = np.bincount(burst.documents.searchsorted(users), np.sqrt(scores * belongs)[places])
    typical = burst.documents[np.argmax(shown / (corpus.lengths[burst.documents] + TYPICAL_LENGTH))]
    return [burst.word, *company.tolist()], int(typical)


def _retells(story: Story, earlier: Story) -> bool:
    own, other = (list(map(_stem, one.words)) for one in (story, earlier))
    shared = set(own) & set(other)
    if shared and story.first_date == earlier.first_date:
        return True
    at_once = story.first_date <= earlier.last_date and earlier.first_date <= story.last_date
    return len(shared) >= 2 or (at_once and bool(shared & {own[0], other[0]}))


def stories(selection: Selection, top: int) -> Stories:
    """The strongest first. Undated documents have none."""
    corpus = selection.corpus
    chosen = np.flatnonzero(selection.mask[: corpus.dated])
    if not len(chosen):
        return Stories([], None, selection=selection.text, examples=[])
    scan = Scan(corpus, _with_context(selection, chosen))
    has_many_authors = bool(corpus.authors) and len(corpus.columns["author"].commonest(selection.mask)) > 1
    taken = np.zeros(len(corpus), bool)
    rows: list[Story] = []
    examples = []
    for burst in scan.bursts(selection.mask, BURSTS_PER_STORY * top):
        documents = burst.documents
        if len(documents) < LEAST_DOCUMENTS or taken[documents].mean() >= MOST_RETOLD:
            continue
        if corpus.vocabulary.words[burst.word].isdigit():  # mostly the date itself
            continue
        voices = _voices(corpus, documents, has_many_authors)
        if voices < max(LEAST_DOCUMENTS, burst.expected) or (
            surprise(voices, burst.expected) <= scan.least_score
        ):
            continue
        words, typical = _describe(scan, burst)
        story = Story(
            str(corpus.days[documents[0]]),
            str(corpus.days[documents[-1]]),
            [corpus.vocabulary.spellings[word] for word in words],
            len(documents),
            document_id(corpus, typical),
        )
        taken[documents] = True
        if not any(_retells(story, earlier) for earlier in rows):
            rows.append(story)
            examples.append(corpus.documents.texts[typical][:EXAMPLE_CHARACTERS])
        if len(rows) == top:
            break
    return Stories(rows, None, selection=selection.text, examples=examples)

"""What `stories` returns: bursts, each told once, with the words that go with it and a typical document."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.dominance import dominated
from wordshell.models.mood.spells import Spell
from wordshell.models.reading.ids import document_id
from wordshell.models.results import Result
from wordshell.models.stories.bursts import LEAST_DOCUMENTS, LEAST_RISE, YEAR, Burst, Scan, surprise
from wordshell.models.stories.merging import Telling, Thread, add_to
from wordshell.models.stories.naming import names_of
from wordshell.models.stories.splitting import split
from wordshell.models.stories.templates import Templates

# These were set by reading the stories of news and forum headlines, year by year.
MOST_RETOLD = 0.25  # of a burst's documents that may belong to stronger stories
BURSTS_PER_STORY = 15
SPARE_STORIES = 30  # are gathered beyond those asked for, since weaker bursts add to stronger ones
EXAMPLE_CHARACTERS = 500


@dataclass(frozen=True)
class Story:
    first_date: str
    last_date: str
    words: list[str]
    documents: int
    example: str  # the id of a typical document


@dataclass(frozen=True)
class Moods:
    spells: list[Spell]  # the clearest first


@dataclass(frozen=True, kw_only=True)
class Stories(Result[Story, Moods]):
    examples: list[str]  # the text of each row's example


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


def _events(scan: Scan, selection: Selection, most: int) -> Iterator[Burst]:
    """The bursts that are no form, no one person's and not mostly the documents of a stronger one."""
    corpus, templates = scan.corpus, Templates(scan.corpus)
    has_many_authors = bool(corpus.authors) and len(corpus.columns["author"].commonest(selection.mask)) > 1
    taken = np.zeros(len(corpus), bool)
    for burst in scan.bursts(selection.mask, most):
        if len(burst.documents) < LEAST_DOCUMENTS or taken[burst.documents].mean() >= MOST_RETOLD:
            continue
        if not scan.roles.can_lead(burst.word):
            continue
        documents = templates.without_forms(burst.word, burst.documents)
        if len(documents) < min(len(burst.documents), LEAST_RISE * burst.expected):
            taken[burst.documents] = True  # or the form's other words would burst in turn
            continue
        voices = _voices(corpus, documents, has_many_authors)
        if voices < max(LEAST_DOCUMENTS, burst.expected):
            continue
        if surprise(voices, burst.expected) > scan.least_score:
            taken[documents] = True
            yield from split(scan, replace(burst, documents=documents))


def _story(corpus: Corpus, thread: Thread) -> Story:
    documents = thread.documents
    return Story(
        str(corpus.days[documents[0]]),
        str(corpus.days[documents[-1]]),
        names_of(corpus, thread.words, documents),
        len(documents),
        document_id(corpus, thread.typical),
    )


def with_spells(found: Stories, spells: list[Spell]) -> Stories:
    """Spells are added apart, since they need every document scored and `topics` shows none."""
    warnings = dominated("mood", {spell.selection: spell.source for spell in spells})
    return replace(found, summary=Moods(spells), warnings=warnings)


def stories(selection: Selection, top: int) -> Stories:
    """The strongest first. Undated documents have none."""
    corpus = selection.corpus
    chosen = np.flatnonzero(selection.mask[: corpus.dated])
    if not len(chosen):
        return Stories([], Moods([]), selection=selection.text, examples=[])
    scan = Scan(corpus, _with_context(selection, chosen))
    # The same number for any short list, so that it is the start of a longer one.
    wanted = SPARE_STORIES + max(top, SPARE_STORIES // 2)
    threads: list[Thread] = []
    for burst in _events(scan, selection, BURSTS_PER_STORY * wanted):
        add_to(threads, Telling(scan, burst))
        if len(threads) >= wanted:
            break
    threads = sorted(threads, key=lambda thread: -thread.size)[:top]
    examples = [corpus.documents.texts[thread.typical][:EXAMPLE_CHARACTERS] for thread in threads]
    rows = [_story(corpus, thread) for thread in threads]
    return Stories(rows, Moods([]), selection=selection.text, examples=examples)

"""Where to start on a corpus: its kind, and a group, a period and a subject that are worth asking about."""

import re
from dataclasses import dataclass

import numpy as np

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.selecting.selection import Selection
from wordshell.models.block_list import BlockList
from wordshell.models.opened import OpenCorpus
from wordshell.models.privacy import PrivateWords, masked
from wordshell.models.registry import TOPICS, VECTORS

MESSAGES_A_PERSON = 20  # in a chat; most authors of posts and reviews write one or two
MOST_GROUPS, LEAST_DOCUMENTS = 12, 30
COMMON_WORDS, CANDIDATES, LEAST_CONTEXTS = 1500, 40, 5


@dataclass(frozen=True)
class Leads:
    is_chat: bool
    column: str | None  # that splits the documents into a few groups
    group: str | None  # the selection of its largest
    period: str | None  # the busiest year or month, if there are several
    subject: str | None
    has_topics: bool
    subject_has_vector: bool


def _grouping(corpus: Corpus) -> tuple[str | None, str | None]:
    for name, column in corpus.documents.columns.items():
        if name in ("author", "file") or not re.fullmatch(r"\w+", name):
            continue
        if 2 <= len(column.names) <= MOST_GROUPS and (column.codes >= 0).mean() > 0.9:
            [(value, largest)] = Selection(corpus, ()).largest_groups(name, 1).items()
            is_a_name = any(map(str.isalpha, value)) and masked(value) == value
            if is_a_name and LEAST_DOCUMENTS <= largest.mask.sum() < len(corpus):
                return name, largest.text
    return None, None


def _period(corpus: Corpus) -> str | None:
    for unit in ("datetime64[Y]", "datetime64[M]"):
        periods, sizes = np.unique(corpus.days.astype(unit), return_counts=True)
        # One that holds most of the text cannot stand out from it.
        if len(periods) > 1 and LEAST_DOCUMENTS <= sizes.max() <= 0.6 * corpus.dated:
            return str(periods[sizes.argmax()])
    return None


def _subject(corpus: Corpus, private: PrivateWords) -> str | None:
    """A common name, or else word, that follows many different words, as a label like "Show HN" does not."""
    vocabulary = corpus.vocabulary
    common = vocabulary.words.between(0, min(COMMON_WORDS, len(vocabulary)))
    plain = [
        id
        for id, word in enumerate(common)
        if len(word) > 1 and word.isalpha() and not corpus.is_stop_word[id] and word not in private
    ]
    names = [id for id in plain if vocabulary.spellings[id] != common[id]]
    for ids in (names[:CANDIDATES], plain[:CANDIDATES]):
        contexts = {id: len(np.unique(corpus.tokens[corpus.positions.find([id]) - 1])) for id in ids}
        if contexts and max(contexts.values()) >= LEAST_CONTEXTS:
            return vocabulary.spellings[max(contexts, key=contexts.__getitem__)]
    return None


def leads(opened: OpenCorpus) -> Leads | None:
    """None until the text has been loaded. Nothing is built for it."""
    if (corpus := opened.ready_corpus()) is None:
        return None
    people = len(corpus.authors)
    subject = _subject(corpus, PrivateWords(corpus, BlockList.noted(opened.stored.notes()), True))
    vectors = opened.ready_model(VECTORS)
    return Leads(
        people > 1 and ("chat" in corpus.columns or len(corpus) >= MESSAGES_A_PERSON * people),
        *_grouping(corpus),
        _period(corpus),
        subject,
        has_topics=opened.ready_model(TOPICS) is not None,
        subject_has_vector=bool(subject and vectors and subject.lower() in vectors.vocabulary),
    )

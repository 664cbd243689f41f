"""What exports and figures leave out by default, because it could identify someone or give a secret away."""

import re
from functools import cached_property

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.names import name_parts, name_words
from wordshell.corpora.text.tokenizer import unaccented
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.block_list import BlockList
from wordshell.models.mood.lexicons import NEUTRAL, labmt

LEAST_USES = 3
# Phone numbers are written in groups, so four digits are already long, unless they are a year.
# A long run of letters and digits may be a password.
_IDENTIFYING = re.compile(r"@|^(?!(?:1[5-9]|20)\d\ds?$)(?:\D*\d){4}|(?=[^\W_]*\d)(?=\d*[a-z])[^\W_]{8}")
# Not `a`, `o`, `la` or `le`, which come before names in Spanish, Portuguese and Italian.
DETERMINERS = "the an my your some this el un una mi les der die das ein il um".split()  # noqa: SIM905

_PHONE = re.compile(
    r"(?<![\d,.])(?!(?:1[5-9]|20)\d\d-(?:[01]\d(?:-\d\d)?|(?:1[5-9]|20)\d\d)\b(?!-))"  # no date or years
    r"(?:\+?\(?\d(?:[\s()\-‐‑–]{0,2}\d){6,}|\+?\d{1,4}(?:\.\d{2,4}){2,}(?<=.{12}))"
)
_EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")


def masked(text: str) -> str:
    """Without phone numbers and e-mail addresses. A little of each stays, to tell one person from another."""
    text = _EMAIL.sub(lambda address: f"{address[0][0]}•••@•••", text)
    return _PHONE.sub(lambda number: f"•••{number[0][-2:]}", text)


def is_digit_group(word: str) -> bool:
    """A phone number typed in groups is several words, none of them long enough to be masked."""
    return bool(re.fullmatch(r"(?!(?:19|20)\d\d$)\d{3,6}", word))


class PrivateWords:
    """`word in PrivateWords(...)`, for a folded word or phrase. An imported model has no corpus."""

    def __init__(self, corpus: Corpus | None, block_list: BlockList, profanity_too: bool = False) -> None:
        self._is_blocked = block_list.__contains__ if profanity_too else block_list.by_the_user
        self._names = name_words(corpus) - set(map(unaccented, block_list.unblocked)) if corpus else set()
        if corpus:
            vocabulary = corpus.vocabulary
            stop_words = (vocabulary.words[id] for id in np.flatnonzero(corpus.is_stop_word).tolist())
            self._names -= set(map(unaccented, stop_words))
            self._names -= {
                name
                for name in self._names
                if name in vocabulary and is_ordinary(corpus, vocabulary.id(name))
            }

    def __contains__(self, entry: str) -> bool:
        if not entry.isalpha() and _IDENTIFYING.search(entry):
            return True
        return any(map(self._is_blocked, entry.split())) or not self._names.isdisjoint(name_parts(entry))


def is_ordinary(corpus: Corpus, id: int) -> bool:
    """Whether the text uses a word of someone's name as a plain word: a contact may be called Pizza Place."""
    vocabulary = corpus.vocabulary
    if not (vocabulary.spellings[id].islower() and vocabulary.words[id].isalpha()):
        return False
    before = corpus.tokens[corpus.positions.find([id])[:1000] - 1]
    if np.isin(before, vocabulary.ids(DETERMINERS)).mean() >= 0.05:
        return True
    ratings = (labmt(language).get(vocabulary.words[id], NEUTRAL) for language in corpus.languages.values)
    return any(abs(rating - NEUTRAL) >= 1.5 for rating in ratings)


def _kinds_up_to_three(values: Array, starts: Array) -> Array:
    """How many different values each stretch of `values` has, counting no further than three."""
    lengths = np.diff(starts, append=len(values))
    lowest, highest = np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
    between = (values > np.repeat(lowest, lengths)) & (values < np.repeat(highest, lengths))
    return np.asarray(1 + (lowest < highest) + np.logical_or.reduceat(between, starts))


class SharedUse:
    """Whether words are common property, or the wording of one message, however often that was sent.

    `authors` and `days` are how many must share a run of words: three, or all that the corpus has.
    """

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._author = corpus.columns["author"].codes if corpus.authors else np.zeros(len(corpus), np.int32)
        self._day = corpus.times.astype("datetime64[D]").view(np.int64)
        self.authors = min(LEAST_USES, max(len(corpus.authors), 1))
        self.days = min(LEAST_USES, len(np.unique(corpus.days)) or 1)

    @cached_property
    def _wording(self) -> Array:
        """A hash of each document's words, which a change of case or punctuation leaves alone."""
        corpus = self.corpus
        keys = np.random.default_rng(0).integers(1 << 62, size=len(corpus.vocabulary))
        keys[BOUNDARY] = 0
        return np.asarray(np.diff(np.cumsum(keys[corpus.tokens])[corpus.starts - 1]))

    def of_words(self, documents: Array, starts: Array) -> Array:
        """A mask of words, given the document of each use, with each word's uses beginning at `starts`."""
        messages = self._wording + self._author
        return np.asarray(_kinds_up_to_three(messages[documents], starts) >= LEAST_USES)

    def of_runs(self, documents: Array, starts: Array) -> Array:
        """As `of_words`, for runs of several words."""
        shared = _kinds_up_to_three(self._wording[documents], starts) >= LEAST_USES
        shared &= _kinds_up_to_three(self._author[documents], starts) >= self.authors
        shared &= _kinds_up_to_three(self._day[documents], starts) >= self.days
        return np.asarray(shared)

    def of_phrase(self, phrase: str) -> bool:
        uses = self.corpus.positions.find(self.corpus.vocabulary.ids(phrase.split()).tolist())
        return bool(len(uses) and self.of_runs(self.corpus.documents_at(uses), np.zeros(1, int))[0])

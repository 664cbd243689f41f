"""The happiness of documents, each in its own language."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from wordshell.corpora.compute.arrays import Array, split_evenly
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.counts.frequencies import word_counts
from wordshell.models.mood.entries import join_entries, long_entries
from wordshell.models.mood.lexicons import Lexicon, vader

HASHED_WORDS = 100_000  # the commonest, which is quicker than looking up each rated word
VADER_WORDS = 1_500_000
USUAL_VADER_WORDS, USUAL_VADER_DAYS = 150_000, 40


def vader_score(text: str) -> float:
    """The mean over sentences, since VADER's compound score saturates on long text."""
    sentences = re.split(r"(?<=[.!?])\s+|\n", text) if len(text) > 300 else [text]
    return float(np.mean([vader().polarity_scores(sentence[:1000])["compound"] for sentence in sentences]))


@dataclass
class Rated:
    """A corpus as one language's list sees it. Entries of several tokens have ids after the words'."""

    tokens: Array
    long_entries: list[str]
    ids: Array  # of the entries that count
    ratings: Array
    listed: Array  # ids of all the list's entries, the neutral ones too


class Mood:
    def __init__(self, corpus: Corpus, lexicon: Lexicon) -> None:
        self.corpus, self.lexicon = corpus, lexicon
        self.languages = corpus.languages.values
        self.has_list = np.array([*(bool(lexicon.rated(language)) for language in self.languages), False])
        self.rated = cache(self._rated)
        self._vader_score = cache(lambda document: vader_score(corpus.documents.texts[document]))

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: id for id, word in enumerate(self.corpus.vocabulary.words.between(0, HASHED_WORDS))}

    def _rated(self, code: int) -> Rated:
        vocabulary, ids = self.corpus.vocabulary, self._ids
        listed, scored = self.lexicon.rated(self.languages[code]), self.lexicon.scored(self.languages[code])
        if len(vocabulary) > HASHED_WORDS:
            ids = ids | {word: id for word in listed if word not in ids and (id := vocabulary.id(word)) > 0}
        long = long_entries(listed, vocabulary.id)
        ids = ids | {entry: id for id, entry in enumerate(long, len(vocabulary))}
        known = [entry for entry in scored if entry in ids]
        return Rated(
            join_entries(self.corpus.tokens, list(long.values()), len(vocabulary)),
            list(long),
            np.array([ids[entry] for entry in known], int),
            np.array([scored[entry] for entry in known]),
            np.array([ids[entry] for entry in listed if entry in ids], int),
        )

    def counts(self, code: int, mask: Array) -> Array:
        """Uses of every id, in the chosen documents of one language."""
        corpus, rated = self.corpus, self.rated(code)
        mask = mask & (corpus.languages.codes == code)
        if not rated.long_entries:
            return word_counts(corpus, mask)
        counts = np.bincount(
            rated.tokens[corpus.token_mask(mask)], None, len(corpus.vocabulary) + len(rated.long_entries)
        )
        counts[BOUNDARY] = 0
        return counts

    def spelling(self, code: int, id: int) -> str:
        spellings = self.corpus.vocabulary.spellings
        return spellings[id] if id < len(spellings) else self.rated(code).long_entries[id - len(spellings)]

    @cached_property
    def _word_totals(self) -> tuple[Array, Array]:
        corpus = self.corpus
        sums, counts = np.zeros((2, len(corpus)))
        for code in np.flatnonzero(self.has_list).tolist():
            rated = self.rated(code)
            rating_of = np.full(len(corpus.vocabulary) + len(rated.long_entries), np.nan)
            rating_of[rated.ids] = rated.ratings
            is_rated = ~np.isnan(rating_of)
            for first, stop in split_evenly(corpus.starts, 1 << 20):
                starts = corpus.starts[first : stop + 1]
                own = corpus.languages.codes[first:stop] == code
                tokens = rated.tokens[starts[0] : starts[-1]]
                places = np.flatnonzero(is_rated.take(tokens))
                edges = places.searchsorted(starts - starts[0])
                running = np.append(0, np.cumsum(rating_of.take(tokens[places])))
                sums[first:stop] += own * np.diff(running[edges])
                counts[first:stop] += own * np.diff(edges)
        return sums, counts

    def _vader_totals(self, mask: Array, most_words: int) -> tuple[Array, Array]:
        documents = np.flatnonzero(mask & self.has_list[self.corpus.languages.codes])
        documents = documents[:: int(self.corpus.lengths[documents].sum()) // most_words + 1]
        sums, counts = np.zeros((2, len(self.corpus)))
        sums[documents] = [self._vader_score(document) for document in documents.tolist()]
        counts[documents] = 1
        return sums, counts

    def totals(self, mask: Array) -> tuple[Array, Array]:
        """Each document's sum of ratings and their number. VADER rates whole documents, up to a budget."""
        return self._vader_totals(mask, VADER_WORDS) if self.lexicon.reads_sentences else self._word_totals

    def usual_totals(self) -> tuple[Array, Array]:
        """As `totals`, for what the corpus's days are like. VADER takes evenly spaced days, each whole."""
        if not self.lexicon.reads_sentences:
            return self._word_totals
        corpus, mask = self.corpus, np.zeros(len(self.corpus), bool)
        days = np.unique(corpus.days)
        step = min(corpus.words // USUAL_VADER_WORDS, len(days) // USUAL_VADER_DAYS) + 1
        mask[: corpus.dated] = np.isin(corpus.days, days[:: step + (step % 7 == 0)])  # not one weekday alone
        return self._vader_totals(mask, 2 * USUAL_VADER_WORDS)

    def unscored_languages(self, mask: Array) -> dict[str, int]:
        """Documents in each language that has no list."""
        totals = self.corpus.languages.totals(mask)
        return {
            name: int(totals[code])
            for code, name in enumerate(self.languages)
            if totals[code] and not self.has_list[code]
        }

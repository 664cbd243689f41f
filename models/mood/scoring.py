"""The happiness of documents, each in its own language."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import starmap

import numpy as np

from wordshell.corpora.compute.arrays import Array, split_evenly
from wordshell.corpora.compute.releasing import release_pages
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.tokenizer import fold, tidy
from wordshell.models.mood.entries import join_entries, long_entries
from wordshell.models.mood.faces import EMOJI, SMILEYS, smileys_in
from wordshell.models.mood.head import WORD_LISTS
from wordshell.models.mood.lexicons import NEUTRAL, Lexicon, vader
from wordshell.models.mood.negation import negated, negated_lean, negation_label

HASHED_WORDS = 100_000  # the commonest, which is quicker than looking up each rated word
NEUTRAL_WORDS = 2  # added to each document by `auto`, so that one word says less than five
SHARD_TOKENS, SHARD_BYTES = 1 << 21, 1 << 24
VADER_WORDS = 1_500_000
USUAL_VADER_WORDS, USUAL_VADER_DAYS = 150_000, 40


def vader_score(text: str, left_out: frozenset[str] = frozenset()) -> float:
    """The mean over sentences, since VADER's compound score saturates on long text."""
    text = re.sub(
        r"@?\w+", lambda word: "it" if word[0][0] == "@" or fold(word[0]) in left_out else word[0], tidy(text)
    )
    sentences = re.split(r"(?<=[.!?])\s+|\n", text) if len(text) > 300 else [text]
    return float(np.mean([vader().polarity_scores(sentence[:1000])["compound"] for sentence in sentences]))


def auto_happiness(sums: Array, counts: Array) -> Array:
    """Of documents, from the sum and the number of their ratings. One with none is neutral."""
    return np.asarray((sums + NEUTRAL * NEUTRAL_WORDS) / (counts + NEUTRAL_WORDS))


@dataclass
class Rated:
    """One language's entries that count, and their uses in its documents."""

    names: list[str]
    ratings: Array
    documents: Array  # of each use
    entries: Array  # of each use, as a place in `names`
    listed: Array  # ids of all the list's words, the neutral ones too


class Mood:
    def __init__(self, corpus: Corpus, lexicon: Lexicon) -> None:
        self.corpus, self.lexicon = corpus, lexicon
        self.model = WORD_LISTS if lexicon.is_auto else lexicon.name
        self.languages = corpus.languages.values
        self.has_list = np.array([*(bool(lexicon.rated(language)) for language in self.languages), False])
        self.rated = cache(self._rated)
        self._vader_score = cache(
            lambda document: vader_score(corpus.documents.texts[document], lexicon.left_out)
        )

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: id for id, word in enumerate(self.corpus.vocabulary.words.between(0, HASHED_WORDS))}

    def _entry_ids(self, language: str) -> dict[int, str]:
        """The list's entry for each word that has one."""
        vocabulary, ids, listed = self.corpus.vocabulary, self._ids, self.lexicon.rated(language)
        if len(vocabulary) > HASHED_WORDS:
            ids = ids | {word: id for word in listed if word not in ids and (id := vocabulary.id(word)) > 0}
        respelled = {
            id: entry
            for word, id in ids.items()
            if (not word.isascii() or word[:1] == "#") and (entry := self.lexicon.entry_for(word)) in listed
        }
        return respelled | {ids[word]: word for word in listed if word in ids}

    def _rated(self, code: int) -> Rated:
        corpus, lexicon, language = self.corpus, self.lexicon, self.languages[code]
        vocabulary, scored, size = corpus.vocabulary, lexicon.scored(language), len(corpus.vocabulary)
        listed = self._entry_ids(language)
        long = long_entries(lexicon.rated(language), vocabulary.id)
        known = {id: entry for id, entry in (listed | dict(enumerate(long, size))).items() if entry in scored}
        entry_of = np.full(size + len(long), -1, np.int32)
        entry_of[list(known)] = np.arange(len(known))
        in_language = corpus.languages.codes == code
        is_word = np.array([entry not in EMOJI for entry in known.values()], bool)

        def uses(first: int, last: int) -> tuple[Array, Array]:
            before = corpus.starts[first] - 1  # the boundary
            tokens = join_entries(corpus.tokens[before : corpus.starts[last]], list(long.values()), size)
            places = np.flatnonzero((entry_of >= 0).take(tokens))
            counts = np.diff(places.searchsorted(corpus.starts[first : last + 1] - before))
            documents = np.repeat(np.arange(first, last, dtype=np.int32), counts)
            entries = entry_of[tokens[places]]
            if lexicon.reads_negation:
                is_negated = negated(
                    tokens, language, vocabulary.id, lambda at: corpus.has_pause(at + before)
                )
                entries += len(known) * (is_negated[places] & is_word[entries])
            return documents[in_language[documents]], entries[in_language[documents]]

        shards = starmap(uses, split_evenly(corpus.starts, SHARD_TOKENS))
        documents, entries = map(np.concatenate, zip(*shards, strict=True))
        rated = Rated(
            [vocabulary.spellings[id] if id < size else entry for id, entry in known.items()],
            np.array([scored[entry] for entry in known.values()]),
            documents,
            entries,
            np.array(list(listed), int),
        )
        if lexicon.reads_negation:  # Each entry gets a negated twin.
            rated.names += [f"{negation_label(language)} {name}" for name in rated.names]
            twins = lexicon.neutral + negated_lean(rated.ratings - lexicon.neutral)
            rated.ratings = np.append(rated.ratings, twins)
        if lexicon.is_auto:
            documents, numbers = self._smileys
            rated.documents = np.append(rated.documents, documents[in_language[documents]])
            rated.entries = np.append(rated.entries, len(rated.names) + numbers[in_language[documents]])
            rated.names += SMILEYS
            rated.ratings = np.append(rated.ratings, list(SMILEYS.values()))
        return rated

    @cached_property
    def _smileys(self) -> tuple[Array, Array]:
        """They are no tokens, so they come from the text."""
        texts, found = self.corpus.documents.texts, []
        for first, last in split_evenly(texts.offsets, SHARD_BYTES):
            start = max(texts.offsets[first] - 1, 0)  # The byte before a smiley matters.
            stretch = texts.blob[start : texts.offsets[last]]
            documents, numbers = smileys_in(stretch, texts.offsets[first : last + 1] - start)
            found.append(np.array([documents + first, numbers], np.int32))
            release_pages(stretch)
        documents, numbers = np.concatenate(found, axis=1)
        return documents, numbers

    @cached_property
    def word_totals(self) -> tuple[Array, Array]:
        """Each document's sum of its words' ratings, and their number."""
        sums, counts = np.zeros((2, len(self.corpus)))
        for rated in map(self.rated, np.flatnonzero(self.has_list).tolist()):
            for start in range(0, len(rated.documents), SHARD_TOKENS):
                own = slice(start, start + SHARD_TOKENS)
                np.add.at(sums, rated.documents[own], rated.ratings[rated.entries[own]])
                np.add.at(counts, rated.documents[own], 1.0)
        return sums, counts

    @cached_property
    def _document_totals(self) -> tuple[Array, Array]:
        if not self.lexicon.is_auto:
            return self.word_totals
        is_scored = self.has_list[self.corpus.languages.codes].astype(float)
        return auto_happiness(*self.word_totals) * is_scored, is_scored

    def shares(self, code: int, mask: Array) -> Array:
        """Each entry's part in the happiness of the chosen documents of one language."""
        rated, chosen = self.rated(code), mask & (self.corpus.languages.codes == code)
        if self.lexicon.is_auto:
            weights = chosen / (self.word_totals[1] + NEUTRAL_WORDS) / chosen.sum()
        else:
            weights = chosen / max(self.word_totals[1][chosen].sum(), 1)
        return np.bincount(rated.entries, weights[rated.documents], len(rated.names))

    def _vader_totals(self, mask: Array, most_words: int) -> tuple[Array, Array]:
        documents = np.flatnonzero(mask & self.has_list[self.corpus.languages.codes])
        documents = documents[:: int(self.corpus.lengths[documents].sum()) // most_words + 1]
        sums, counts = np.zeros((2, len(self.corpus)))
        sums[documents] = [self._vader_score(document) for document in documents.tolist()]
        counts[documents] = 1
        return sums, counts

    def totals(self, mask: Array) -> tuple[Array, Array]:
        """Each document's sum of ratings and their number. `auto` and VADER give a document one rating."""
        return (
            self._vader_totals(mask, VADER_WORDS) if self.lexicon.reads_sentences else self._document_totals
        )

    def usual_totals(self) -> tuple[Array, Array]:
        """As `totals`, for what the corpus's days are like. VADER takes evenly spaced days, each whole."""
        if not self.lexicon.reads_sentences:
            return self._document_totals
        corpus, mask = self.corpus, np.zeros(len(self.corpus), bool)
        days = np.unique(corpus.days)
        step = min(corpus.words // USUAL_VADER_WORDS, len(days) // USUAL_VADER_DAYS) + 1
        mask[: corpus.dated] = np.isin(corpus.days, days[:: step + (step % 7 == 0)])  # not one weekday alone
        return self._vader_totals(mask, 2 * USUAL_VADER_WORDS)

    def coverage(self, mask: Array) -> float:
        """The share of words that have a score."""
        return min(float(self.word_totals[1][mask].sum() / max(self.corpus.lengths[mask].sum(), 1)), 1.0)

    def unscored_languages(self, mask: Array) -> dict[str, int]:
        """Documents in each language that has no list."""
        totals = self.corpus.languages.totals(mask)
        return {
            name: int(totals[code])
            for code, name in enumerate(self.languages)
            if totals[code] and not self.has_list[code]
        }

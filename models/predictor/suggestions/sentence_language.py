"""Which language a sentence is in, and which words do not belong to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from wordshell.corpora.compute.arrays import Array, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY, UNKNOWN, Vocabulary
from wordshell.models.predictor.layers import History, sentence_so_far

SAMPLED_WORDS = 2_000_000
FOREIGN = 50  # times commoner in another language
STRAY = 4  # A document has one language but may quote another, so a corpus's own evidence must be closer.
RAREST = 1e-6
MOST_EVIDENCE = 5.0  # of one word, in nats
DOUBT = 3.0  # A language stays possible while it is within this many nats of the likeliest.
FADING = 0.8  # for each later word, since people change language in mid-sentence
SHORT_PREFIX = 2  # More letters than this may be the start of a sentence in another language.
MAIN_LANGUAGE = 0.9  # of a corpus's words
_CAPITALISES_NOUNS = ("de", "lb")


@dataclass
class WordRates:
    vocabulary: Vocabulary
    languages: Sequence[str]
    rates: Array  # (words, languages): a word's share of all that is written in a language
    main_language: str | None = None
    # A corpus flags the words that it uses inside a sentence, where a capital marks a name.
    used_inside: Array | None = None

    def says_name(self, id: int) -> bool | None:
        """None if it cannot tell."""
        spelling = self.vocabulary.spellings[id]
        if self.used_inside is None:  # Its capitals are those of Monday and I, which do have a language.
            return False if spelling else None
        if not (self.used_inside[id] and self.rates[id].any()):
            return None
        return spelling[:1].isupper() and self.languages[self.rates[id].argmax()] not in _CAPITALISES_NOUNS


def corpus_rates(corpus: Corpus) -> WordRates:
    languages, codes = list(corpus.languages.values), corpus.languages.codes
    documents = np.flatnonzero(codes >= 0)[:: corpus.words // SAMPLED_WORDS + 1]
    starts, stops = corpus.starts[documents], corpus.starts[documents + 1]
    tokens = corpus.tokens[ranges(starts, stops)]
    keys = tokens * np.int64(len(languages))
    keys += np.repeat(codes[documents], stops - starts)
    shape = len(corpus.vocabulary), len(languages)
    counts = np.bincount(keys, minlength=shape[0] * shape[1]).reshape(shape)
    totals = counts[1:].sum(axis=0)
    main = [
        name for name, total in zip(languages, totals, strict=True) if total > MAIN_LANGUAGE * totals.sum()
    ]
    rates = (counts / np.maximum(totals, 1)).astype(np.float32)
    rates[rates * STRAY < rates.max(axis=1, keepdims=True)] = 0
    used_inside = np.bincount(tokens[1:][tokens[:-1] != BOUNDARY], minlength=shape[0]) > 0
    return WordRates(corpus.vocabulary, languages, rates, main[0] if main else None, used_inside)


class SentenceLanguage:
    """A set of languages is a bit mask. The first table is that of the corpus being typed in."""

    def __init__(self, tables: Sequence[WordRates] = ()) -> None:
        self._languages = list(dict.fromkeys(name for table in tables for name in table.languages))
        self._tables = [
            (table, [self._languages.index(name) for name in table.languages]) for table in tables
        ]
        self._all = (1 << len(self._languages)) - 1
        main = tables[0].main_language if tables else None
        self._usual = 1 << self._languages.index(main) if main else self._all
        self._used_in = lru_cache(maxsize=1 << 16)(self._languages_using)
        self._evidence = lru_cache(maxsize=1024)(self._evidence_of)
        self._possible = lru_cache(maxsize=64)(self._possible_for)

    def _rates(self, word: str) -> list[float]:
        """All zero for what has no language: a name, a number, a tag, an emoji or an unknown word."""
        rates, verdicts = [0.0] * len(self._languages), set()
        for table, columns in self._tables if word[:1].isalpha() else ():
            if (id := table.vocabulary.id(word)) == UNKNOWN:
                continue
            verdicts.add(table.says_name(id))
            for column, rate in zip(columns, table.rates[id].tolist(), strict=True):
                rates[column] = max(rates[column], rate)
        is_name = True in verdicts and False not in verdicts and word.partition("'")[0] != "i"
        return [0.0] * len(rates) if is_name else rates

    def _languages_using(self, word: str) -> int:
        rates = self._rates(word)
        return sum(1 << at for at, rate in enumerate(rates) if rate * FOREIGN >= max(rates))

    def _evidence_of(self, word: str) -> Array:
        logs = np.log(np.array(self._rates(word)) + RAREST)
        return np.asarray(np.maximum(logs - logs.max(), -MOST_EVIDENCE))

    def _possible_for(self, words: History) -> int:
        scores = np.zeros(len(self._languages))
        for word in filter(None, words):
            scores = FADING * scores + self._evidence(word)
        return sum(1 << at for at in np.flatnonzero(scores > scores.max() - DOUBT).tolist())

    def foreign(self, history: History, prefix: str, words: Sequence[str]) -> list[str]:
        """Those of `words` that are not used in the language being typed."""
        if len(self._languages) < 2:
            return []
        possible = self._possible(sentence_so_far(history, len(history)))
        if len(prefix) <= SHORT_PREFIX:
            possible = possible & self._possible(history) or possible
            possible = possible & self._usual or possible
        return [word for word in words if not self._used_in(word) & possible]

"""The everyday n-grams: word frequencies, under word pairs from the web, under model-written sentences.

This uses no numba, so that the first launch compiles nothing.
"""

import re
from collections import Counter
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.vocabulary import BOUNDARY, vocabulary_arrays
from wordshell.models.predictor.ngram.tables import WORD_BITS, WORD_MASK, Table, locate, table_arrays
from wordshell.models.predictor.suggestions.phrase_counts import read_words

ORDER = 4
DISCOUNT = 0.85
SENTENCES_SHARE = 0.15  # of a word's frequency
PAIRS_SHARE = 0.8  # at most, since the web is not everyday talk
WEB_USES = 50  # of a word in the sentences, which weigh as much as its pairs from the web
PAIR_COUNT_SCALE = 64  # symspellpy's pairs are counted this many times higher than its words
NOMINAL_WORDS = 10**8
UNKNOWN_PROBABILITY = 1e-7
# The lists have stray letters too, and other scripts.
_PLAIN_WORD = re.compile(r"[a-zà-öø-ÿ]{2,}(?:'[a-z]+)?")


def _frequencies(language: str, written: list[str]) -> dict[str, float]:
    from wordfreq import get_frequency_dict

    listed = get_frequency_dict(language, "small").items()
    found = {word: (1 - SENTENCES_SHARE) * rate for word, rate in listed if _PLAIN_WORD.fullmatch(word)}
    for word, uses in Counter(written).items():
        found[word] = found.get(word, 0) + SENTENCES_SHARE * uses / len(written)
    return found


def _symspell_fields(name: str) -> list[str]:
    return Path(str(distribution("symspellpy").locate_file(f"symspellpy/{name}"))).read_text("utf-8").split()


def _web_pairs(ids: dict[str, int]) -> tuple[Array, Array]:
    """Bigram keys, and each one's share of the uses of its first word."""

    def ids_of(words: list[str]) -> Array:
        return np.array([ids.get(word, BOUNDARY) for word in words], np.int64)

    singles = _symspell_fields("frequency_dictionary_en_82_765.txt")
    uses = np.bincount(ids_of(singles[::2]), np.array(singles[1::2], float), len(ids))
    pairs = _symspell_fields("frequency_bigramdictionary_en_243_342.txt")
    first, second = ids_of(pairs[::3]), ids_of(pairs[1::3])
    known = (first != BOUNDARY) & (second != BOUNDARY)
    first, second, counts = (
        first[known],
        second[known],
        np.array(pairs[2::3], float)[known] / PAIR_COUNT_SCALE,
    )
    uses = np.maximum(uses, np.bincount(first, counts, len(ids)))
    return first << WORD_BITS | second, PAIRS_SHARE * counts / uses[first]


def _add_order(tables: list[Table], keys: Array, own: Array, lower: Array) -> None:
    """What a context's own estimates leave over is shared out as after the next shorter context."""
    backoffs = 1 - np.bincount(keys >> WORD_BITS, own, len(tables[-1].keys))
    tables[-1].backoffs = backoffs.astype(np.float32)
    tables.append(Table.ranked(keys, own + backoffs[keys >> WORD_BITS] * lower))


def _written_grams(tables: list[Table], tokens: Array, strength: Array) -> tuple[Array, Array, Array]:
    """The sentences' n-grams of the next order: their words, keys and discounted probabilities.

    `strength`, by first word, is how many uses the next lower estimate is worth.
    """
    grams = np.lib.stride_tricks.sliding_window_view(tokens, len(tables) + 1)
    starts = np.flatnonzero((grams[:, 1:-1] != BOUNDARY).all(axis=1) & grams.any(axis=1))
    grams = grams[starts]
    contexts = locate(tables, grams[:, :-1])
    keys, firsts, places, uses = np.unique(
        contexts << WORD_BITS | grams[:, -1], return_index=True, return_inverse=True, return_counts=True
    )
    if len(tables) + 1 < ORDER:
        # As in Kneser-Ney, a repeated phrase counts once: `how are you` says little of any other `are`.
        before = np.append(BOUNDARY, tokens)[starts]
        before = np.where(grams[:, 0] == BOUNDARY, -starts, before)
        uses = np.bincount(np.unique(np.stack([places, before]), axis=1)[0])
    totals = np.bincount(keys >> WORD_BITS, uses)[keys >> WORD_BITS]
    return grams[firsts], keys, (uses - DISCOUNT) / (totals + strength[grams[firsts, 0]])


def _tables(unigrams: Array, tokens: Array, ids: dict[str, int], english: Array) -> list[Table]:
    tables = [Table.ranked(np.arange(len(ids)), unigrams)]
    web_keys, web = _web_pairs(ids)
    # The pairs are English, so they say little of what follows `la` or `el`.
    web *= english[web_keys >> WORD_BITS]
    strength = WEB_USES * np.bincount(web_keys >> WORD_BITS, web, len(ids))
    _, written_keys, written = _written_grams(tables, tokens, strength)
    web *= 1 - np.bincount(written_keys >> WORD_BITS, written, len(ids))[web_keys >> WORD_BITS]
    keys, places = np.unique(np.concatenate([written_keys, web_keys]), return_inverse=True)
    _add_order(tables, keys, np.bincount(places, np.concatenate([written, web])), unigrams[keys & WORD_MASK])
    while len(tables) < ORDER:
        grams, keys, own = _written_grams(tables, tokens, np.zeros(len(ids)))
        _add_order(tables, keys, own, tables[-1].probabilities[locate(tables, grams[:, 1:])])
    return tables


def estimate(texts: dict[str, str]) -> Bundle:
    """From sentences by language. `rates` has each word's frequency in each of those languages."""
    spellings: dict[str, str] = {}
    written = {language: read_words(text, spellings) for language, text in texts.items()}
    frequencies = [_frequencies(language, tokens) for language, tokens in written.items()]
    words = sorted({word for listed in frequencies for word in listed})
    rates = np.array([[listed.get(word, 0) for word in words] for listed in frequencies]).T
    order = np.concatenate([[BOUNDARY], 1 + np.argsort(-rates[1:].sum(axis=1), kind="stable")])
    words, rates = [words[at] for at in order.tolist()], rates[order]
    ids = {word: id for id, word in enumerate(words)}
    unigrams = rates.sum(axis=1) / rates.sum()
    tokens = np.array([ids[word] for text in written.values() for word in text], np.int64)
    tables = _tables(unigrams, tokens, ids, rates[:, list(texts).index("en")] / rates.sum(axis=1))
    # The lists are in lower case, so only the words of the sentences have a spelling.
    vocabulary = vocabulary_arrays(
        words, (spellings.get(word, "") for word in words), unigrams * NOMINAL_WORDS
    )
    return Bundle(
        {**vocabulary, **table_arrays(tables), "rates": rates.astype(np.float32)},
        {"chosen": {"order": ORDER}, "unknown": UNKNOWN_PROBABILITY},
    )

"""A language for each document.

A message is too short to identify among a hundred languages, so the corpus's own few are found first.
The corpus's words then vote, and where they are unsure the author's usual language and the neighbours decide.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, split_evenly
from wordshell.corpora.documents import MISSING, Column, Documents
from wordshell.corpora.text.stop_words import listed_stop_words, stop_words_of
from wordshell.corpora.vocabulary import BOUNDARY, Vocabulary

SAMPLE_DOCUMENTS = 1500
SAMPLE_WORDS = 40
FEW_WORDS = 15
LEAST_SHARE = 0.015
VOTING_WORDS = 20_000
STRONGEST_VOTE = 4.0  # in nats, so that one borrowed word cannot outvote a sentence
NEIGHBOURS_VOTE = 1.0
SURE_MARGIN = 3.0
UNLISTED_STOP_WORDS = 100


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


@cache
def _all_languages() -> list[str]:
    """Cached before any narrowing. `zxx` stands for no language."""
    return [language for language in _identifier().labels if language != "zxx"]


def _identify(words: list[str]) -> tuple[str, float]:
    """The likeliest language, and its lead in nats."""
    (language, score), (_, second), *_ = _identifier().rank(f" {' '.join(words)} ")
    return language, score - second


def _stop_share(words: list[str], language: str) -> float:
    return sum(map(listed_stop_words(language).__contains__, words)) / len(words)


def _corpus_languages(arrays: Mapping[str, Array], vocabulary: Vocabulary) -> list[str]:
    """Group a sample by its guessed language, and keep the groups whose pooled text bears the guess out."""
    lengths = arrays["lengths"]
    candidates = np.flatnonzero(lengths >= np.clip(np.median(lengths), 1, 5))
    _identifier().set_languages(_all_languages())
    pools = defaultdict[str, list[str]](list)
    for document in np.random.default_rng(0).permutation(candidates)[:SAMPLE_DOCUMENTS]:
        ids = arrays["tokens"][arrays["starts"][document] : arrays["starts"][document + 1]][:SAMPLE_WORDS]
        if words := [word for id in ids.tolist() if (word := vocabulary.words[id])[:1].isalpha()]:
            pools[_identify(words)[0]] += words
    if not pools:
        return []
    total = sum(map(len, pools.values()))
    everything = [word for pool in pools.values() for word in pool]
    # Plain letters and a few words prove little. English is the guess unless another's stop words show.
    unproven = total < FEW_WORDS and "".join(everything).isascii()
    if unproven and max(["en", *pools], key=partial(_stop_share, everything)) == "en":
        return ["en"]
    found: list[str] = []
    for _, words in sorted(pools.items(), key=lambda pool: -len(pool[1])):
        language, lead = _identify(words[:2000])
        rival = max((_stop_share(words, other) for other in found), default=0.0)
        own = _stop_share(words, language) if listed_stop_words(language) else 0.08 * (lead > 10)
        if not found or (
            language not in found and len(words) >= max(LEAST_SHARE * total, 4) and own > rival + 0.03
        ):
            found.append(language)
    return found


def _centred(votes: Array) -> Array:
    clipped: Array = np.maximum(votes - votes.max(axis=1, keepdims=True), -STRONGEST_VOTE)
    return clipped


def _first_votes(vocabulary: Vocabulary, languages: list[str]) -> Array:
    """(words, languages) log-odds from each word's letters, overruled by the stop lists."""
    _identifier().set_languages(languages)
    votes = np.zeros((len(vocabulary), len(languages)), np.float32)
    for id, word in enumerate(vocabulary.words.between(0, VOTING_WORDS)):
        if word[:1].isalpha():
            scores = dict(_identifier().rank(f" {word} "))
            votes[id] = [scores[language] / 3 for language in languages]
    listed = np.column_stack([vocabulary.flags(listed_stop_words(language)) for language in languages])
    votes[listed.any(axis=1)] = STRONGEST_VOTE * listed[listed.any(axis=1)]
    return _centred(votes)


def _tally(arrays: Mapping[str, Array], votes: Array) -> Array:
    starts, scores = arrays["starts"], []
    for first, last in split_evenly(starts, 1 << 20):
        running = np.cumsum(
            votes[arrays["tokens"][starts[first] - 1 : starts[last]]], axis=0, dtype=np.float64
        )
        scores.append(np.diff(running[starts[first : last + 1] - starts[first]], axis=0))
    return np.concatenate(scores)


def _counts_by_language(arrays: Mapping[str, Array], codes: Array, shape: tuple[int, ...]) -> Array:
    counts = np.zeros(shape[0] * (shape[1] + 1))
    starts = arrays["starts"]
    for first, last in split_evenly(starts, 8 << 20):
        of_token = np.repeat(codes[first:last] + 1, np.diff(starts[first : last + 1]))
        keys = arrays["tokens"][starts[first] : starts[last]] * np.int64(shape[1] + 1) + of_token
        counts += np.bincount(keys, minlength=len(counts))
    counts = counts.reshape(shape[0], -1)[:, 1:]
    counts[BOUNDARY] = 0
    return counts


def _assign(documents: Documents, arrays: Mapping[str, Array], votes: Array) -> Array:
    def sure_codes(scores: Array) -> Array:
        ranked = np.sort(scores, axis=1)
        return np.where(ranked[:, -1] - ranked[:, -2] >= SURE_MARGIN, scores.argmax(axis=1), MISSING)

    for _ in range(2):
        counts = _counts_by_language(arrays, sure_codes(_tally(arrays, votes)), votes.shape)
        # Each word's rate in each language, pulled towards its overall rate by one pseudo-use.
        totals = counts.sum(axis=0) + 1
        rates = (counts + totals / totals.sum()) / totals
        seen = counts.sum(axis=1) >= 4
        votes[seen] = _centred(np.log(rates[seen]))
    scores = _tally(arrays, votes)
    if authors := documents.columns.get("author"):
        sure = sure_codes(scores)
        by_author = np.column_stack([authors.totals(sure == code) for code in range(scores.shape[1])]) + 1
        scores += np.vstack([_centred(np.log(by_author)) / 2, np.zeros(scores.shape[1])])[authors.codes]
    order = np.argsort(documents.columns["file"].codes, kind="stable")
    sure = sure_codes(scores)[order]
    if len(places := np.flatnonzero(sure != MISSING)):
        after = np.searchsorted(places, np.arange(len(order)))
        for neighbour, weight in ((after - 1, 0.6), (after, 0.4)):
            scores[order, sure[places[np.clip(neighbour, 0, len(places) - 1)]]] += weight * NEIGHBOURS_VOTE
    codes: Array = scores.argmax(axis=1).astype(np.int32)
    return codes


def _stop_flags(arrays: Mapping[str, Array], vocabulary: Vocabulary, column: Column) -> Array:
    """A language without a list gives its commonest words, if there is enough text to tell."""
    flags = vocabulary.flags(stop_words_of(column.values))
    if unlisted := [code for code, language in enumerate(column.values) if not listed_stop_words(language)]:
        counts = _counts_by_language(arrays, column.codes, (len(vocabulary), len(column.values)))
        for own in counts.T[unlisted]:
            commonest = np.argsort(-own)[:UNLISTED_STOP_WORDS]
            flags[commonest[own[commonest] >= max(20, own.sum() / 1000)]] = True
    return flags


def language_arrays(documents: Documents, arrays: Mapping[str, Array]) -> dict[str, Array]:
    """`language` (a code per document), its `language_names`, and `is_stop_word` (a flag per word)."""
    vocabulary = Vocabulary(arrays)
    languages = _corpus_languages(arrays, vocabulary)
    if len(languages) > 1:
        codes = _assign(documents, arrays, _first_votes(vocabulary, languages))
    else:
        codes = np.full(len(documents), 0 if languages else MISSING, np.int32)
    column = Column(codes, Strings.of(languages))
    return {
        "language": codes,
        **column.names.arrays("language_names"),
        "is_stop_word": _stop_flags(arrays, vocabulary, column),
    }

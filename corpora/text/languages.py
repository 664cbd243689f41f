"""A language for each document.

A message is too short to identify among a hundred languages, so the corpus's own few are found first.
The corpus's words then vote, and where they are unsure the author's usual language and the neighbours decide.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, split_evenly
from wordshell.corpora.documents import MISSING, Column, Documents
from wordshell.corpora.text.language_evidence import (
    UNKNOWN_LANGUAGE,
    identifiable,
    languages_of,
    narrow_to,
    scores_of,
)
from wordshell.corpora.text.stop_words import listed_stop_words, stop_words_of
from wordshell.corpora.vocabulary import BOUNDARY, Vocabulary

SAMPLE_DOCUMENTS = 1500
SAMPLE_WORDS = 40
VOTING_WORDS = 20_000
STRONGEST_VOTE = 4.0  # in nats, so that one borrowed word cannot outvote a sentence
NEIGHBOURS_VOTE = 1.0
SURE_MARGIN = 3.0


def _sample(arrays: Mapping[str, Array], vocabulary: Vocabulary) -> list[list[str]]:
    """The first words of some documents that are not among the shortest."""
    lengths = arrays["lengths"]
    candidates = np.flatnonzero(lengths >= np.clip(np.median(lengths), 1, 5))
    sample = []
    for document in np.random.default_rng(0).permutation(candidates)[:SAMPLE_DOCUMENTS]:
        ids = arrays["tokens"][arrays["starts"][document] : arrays["starts"][document + 1]][:SAMPLE_WORDS]
        if words := [word for id in ids.tolist() if (word := vocabulary.words[id])[:1].isalpha()]:
            sample.append(words)
    return sample


def _centred(votes: Array) -> Array:
    clipped: Array = np.maximum(votes - votes.max(axis=1, keepdims=True), -STRONGEST_VOTE)
    return clipped


def _first_votes(vocabulary: Vocabulary, languages: list[str], pools: Mapping[str, list[str]]) -> Array:
    """(words, languages) log-odds from each word's letters, overruled by the stop lists.

    Text that was not recognised goes to a stand-in: the first language for which the sample has no other
    text, as Hindi in Latin letters does under `--lang en,hi`. Its marks are its sampled words, and letters
    that look much more like some other language than like any of these.
    """
    unmet = [language for language in languages if language == UNKNOWN_LANGUAGE or language not in pools]
    stand_in = unmet[0] if unmet and UNKNOWN_LANGUAGE in pools else None
    is_identifiable = not stand_in and set(languages) <= set(identifiable())
    narrow_to(languages if is_identifiable else identifiable())
    votes = np.zeros((len(vocabulary), len(languages)), np.float32)
    for id, word in enumerate(vocabulary.words.between(0, VOTING_WORDS)):
        if word[:1].isalpha():
            scores = scores_of([word])
            other = max(scores.values()) - STRONGEST_VOTE
            votes[id] = [(other if name == stand_in else scores.get(name, other)) / 3 for name in languages]
    marks = [set(listed_stop_words(language)) for language in languages]
    if stand_in:
        others = Counter(word for name, pool in pools.items() if name != UNKNOWN_LANGUAGE for word in pool)
        marks[languages.index(stand_in)].update(Counter(pools[UNKNOWN_LANGUAGE]) - others)
    listed = np.column_stack([vocabulary.flags(words) for words in marks])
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


def language_column(documents: Documents, arrays: Mapping[str, Array], named: Sequence[str] = ()) -> Column:
    """Each document's language: one of those `named`, or else of those that the text gives evidence of."""
    vocabulary = Vocabulary(arrays)
    languages = list(dict.fromkeys(named))
    pools = {} if len(languages) == 1 else languages_of(_sample(arrays, vocabulary))
    languages = languages or list(pools)
    if len(languages) > 1:
        codes = _assign(documents, arrays, _first_votes(vocabulary, languages, pools))
    else:
        codes = np.full(len(documents), 0 if languages else MISSING, np.int32)
    return Column(codes, Strings.of(languages))


def language_arrays(
    documents: Documents, arrays: Mapping[str, Array], named: Sequence[str] = ()
) -> dict[str, Array]:
    """`language` (a code per document), its `language_names`, and `is_stop_word` (a flag per word)."""
    column = language_column(documents, arrays, named)
    return {
        "language": column.codes,
        **column.names.arrays("language_names"),
        "is_stop_word": Vocabulary(arrays).flags(stop_words_of(column.values)),
    }

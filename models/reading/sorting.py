"""The orders in which documents can be read."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.documents import Column
from wordshell.corpora.errors import UserError
from wordshell.corpora.text.tokenizer import fold
from wordshell.corpora.wording import did_you_mean
from wordshell.models.document_values import main_topics, moods
from wordshell.models.opened import OpenCorpus

BUILT_IN = ("date", "mood", "topic", "words", "random")


def _column_keys(column: Column) -> Array:
    """A number for each value: itself if most values are numbers, or else its place in the alphabet."""
    numbers = np.full(len(column.values), np.nan)
    for code, value in enumerate(column.values):
        try:
            numbers[code] = float(value)
        except ValueError:
            continue
    if 2 * np.isfinite(numbers).sum() <= len(numbers):
        folded = list(map(fold, column.values))
        numbers[sorted(range(len(folded)), key=folded.__getitem__)] = np.arange(len(folded))
    return np.append(numbers, np.nan)  # The last is for MISSING.


def _keys(opened: OpenCorpus, documents: Array, name: str, seed: int) -> Array:
    corpus = opened.corpus()
    if column := corpus.columns.get(name.removeprefix("col.")):
        return np.asarray(_column_keys(column)[column.codes[documents]])
    match name:
        case "date":
            return np.where((documents < corpus.dated) | (not corpus.dated), documents, np.nan)
        case "mood":
            return np.asarray(moods(opened)[documents])
        case "topic":
            topics = main_topics(opened)[documents]
            return np.where(topics, topics, np.nan)
        case "words":
            return corpus.lengths[documents].astype(float)
        case "random":
            return np.random.default_rng(seed).random(len(documents))
    choices = list(dict.fromkeys([*BUILT_IN, *corpus.columns]))
    hint = did_you_mean(name, choices) or f" Sort by {', '.join(choices)}."
    raise UserError(f"{corpus.name} has no column '{name}'.{hint}")


def in_order(opened: OpenCorpus, documents: Array, sort: str, seed: int) -> Array:
    """The lowest first or, after a minus, the highest. Documents without a value come last."""
    keys = _keys(opened, documents, sort.removeprefix("-"), seed)
    return documents[np.argsort(-keys if sort.startswith("-") else keys, kind="stable")]

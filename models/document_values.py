"""Each document's mood and main topic, for whatever lists, groups or selects documents by them."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings
from wordshell.corpora.corpus import Computed, Corpus
from wordshell.corpora.documents import Column
from wordshell.models.registry import TOPICS

if TYPE_CHECKING:
    from wordshell.models.opened import OpenCorpus

STORED_MOODS = "moods"  # in the index, since scoring a large corpus takes longer than a query may
MOOD_NAMES = ("negative", "neutral", "positive")
# Chosen for the best macro F1 against people's labels on the even rows of a set of tweets to airlines.
NEGATIVE_BELOW, POSITIVE_ABOVE = 0.0, 0.5


def word_list_moods(corpus: Corpus) -> Array:
    if STORED_MOODS in corpus.index.arrays:
        return corpus.index.arrays[STORED_MOODS]
    from wordshell.models.mood.lexicons import NEUTRAL, Lexicon
    from wordshell.models.mood.scoring import Mood

    happiness, is_scored = Mood(corpus, Lexicon("auto")).totals(corpus.everything())
    # Most documents lie within a point of neutral, and tanh keeps the order of the rest.
    return np.where(is_scored > 0, np.tanh(happiness - NEUTRAL), np.nan)


def _moods_in(opened: "OpenCorpus", corpus: Corpus) -> Array:
    """`corpus` is the opened one, or text that is about to be added to it."""
    return opened.cached("moods", word_list_moods, corpus)


def moods(opened: "OpenCorpus") -> Array:
    """From -1 to 1, and NaN where a document's language has no scorer."""
    return _moods_in(opened, opened.corpus())


def mood_classes(values: Array) -> Array:
    """Moods as places in MOOD_NAMES, and -1 where unscored."""
    return np.where(np.isnan(values), -1, 1 + (values > POSITIVE_ABOVE) - (values < NEGATIVE_BELOW))


def main_topics(opened: "OpenCorpus") -> Array:
    """Numbered from 1, as users see them; 0 for a document with no word of any topic."""
    return opened.model(TOPICS).main_topics + 1


def _mood_column(opened: "OpenCorpus", corpus: Corpus) -> Column:
    return Column(mood_classes(_moods_in(opened, corpus)), Strings.of(MOOD_NAMES))


def _topic_column(opened: "OpenCorpus") -> Column:
    return Column(main_topics(opened), Strings.of(map(str, range(len(opened.model(TOPICS)) + 1))))


def computed_columns(opened: "OpenCorpus") -> Computed:
    """What lets a selection say mood=negative or topic=3."""
    return {"topic": lambda _: _topic_column(opened), "mood": partial(_mood_column, opened)}

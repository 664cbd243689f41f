"""Each document's mood and main topic, for whatever lists, groups or selects documents by them."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Computed, Corpus
from wordshell.corpora.documents import Column
from wordshell.corpora.growth import Growth
from wordshell.models.mood.head import WORD_LISTS, shipped_head
from wordshell.models.registry import MEANING, TOPICS

if TYPE_CHECKING:
    from wordshell.models.meaning.model import Meaning
    from wordshell.models.opened import OpenCorpus
    from wordshell.models.warnings import Caveat

STORED_MOODS = "moods"  # in the index, since scoring a large corpus takes longer than a query may
MOOD_NAMES = ("negative", "neutral", "positive")
# Chosen for the best macro F1 against people's labels on the even rows of a set of tweets to airlines.
NEGATIVE_BELOW, POSITIVE_ABOVE = 0.0, 0.5
LEAN_SCALE = 2  # Most of the head's leans lie within this of neutral.


def _scored_moods(corpus: Corpus) -> Array:
    from wordshell.models.mood.lexicons import NEUTRAL, Lexicon
    from wordshell.models.mood.scoring import Mood

    happiness, is_scored = Mood(corpus, Lexicon("auto")).totals(corpus.everything())
    # Most documents lie within a point of neutral, and tanh keeps the order of the rest.
    return np.where(is_scored > 0, np.tanh(happiness - NEUTRAL), np.nan)


def word_list_moods(corpus: Corpus) -> Array:
    return corpus.index.arrays[STORED_MOODS] if STORED_MOODS in corpus.index.arrays else _scored_moods(corpus)


def grown_moods(growth: Growth, work: Work) -> Array:
    """As `word_list_moods`, but only the documents whose mood may have changed are scored."""
    if STORED_MOODS not in growth.before.index.arrays or not growth.keeps_words_and_languages:
        return _scored_moods(growth.after)
    values, changed = np.empty(len(growth.after)), np.flatnonzero(growth.changed_language)
    values[~growth.is_new] = word_list_moods(growth.before)
    values[changed] = _scored_moods(growth.excerpt(changed, work))
    return values


def mood_meaning(opened: "OpenCorpus") -> "Meaning | None":
    """The meaning model, if there is one and the mood head was fitted to its encoder."""
    meaning = opened.ready_model(MEANING)
    return meaning if meaning is not None and shipped_head().suits(meaning.name, meaning.identity) else None


def mood_model(opened: "OpenCorpus") -> str:
    """The name of what `moods` come from."""
    return WORD_LISTS if (meaning := mood_meaning(opened)) is None else meaning.name


def mood_caveats(opened: "OpenCorpus") -> "list[Caveat]":
    return [] if (meaning := mood_meaning(opened)) is None else meaning.caveats


def _leans(meaning: "Meaning") -> Array:
    head = shipped_head()
    return np.asarray(meaning.project(head.weights).astype(float) + head.bias)


def encoded_leans(opened: "OpenCorpus", corpus: Corpus) -> Array | None:
    """`corpus` is the opened one, or text that is about to be added to it and has no vectors yet."""
    if (meaning := mood_meaning(opened)) is None or corpus is not opened.corpus():
        return None
    return opened.cached("leans", _leans, meaning)


def _moods_of(leans: Array) -> Array:
    return np.asarray(np.tanh(leans / LEAN_SCALE))


def _moods_in(opened: "OpenCorpus", corpus: Corpus) -> Array:
    if (leans := encoded_leans(opened, corpus)) is not None:
        return opened.cached("moods", _moods_of, leans)
    return opened.cached("moods", word_list_moods, corpus)


def moods(opened: "OpenCorpus") -> Array:
    """From -1 to 1, and NaN where a document's language has no scorer."""
    return _moods_in(opened, opened.corpus())


def _classes_in(opened: "OpenCorpus", corpus: Corpus) -> Array:
    if (values := encoded_leans(opened, corpus)) is not None:
        low, high = shipped_head().negative_below, shipped_head().positive_above
    else:
        values, low, high = _moods_in(opened, corpus), NEGATIVE_BELOW, POSITIVE_ABOVE
    return np.where(np.isnan(values), -1, 1 + (values > high) - (values < low))


def mood_classes(opened: "OpenCorpus") -> Array:
    """Each document's place in MOOD_NAMES, and -1 where unscored."""
    return _classes_in(opened, opened.corpus())


def main_topics(opened: "OpenCorpus") -> Array:
    """Numbered from 1, as users see them; 0 for a document with no word of any topic."""
    return opened.model(TOPICS).main_topics + 1


def _mood_column(opened: "OpenCorpus", corpus: Corpus) -> Column:
    return Column(_classes_in(opened, corpus), Strings.of(MOOD_NAMES))


def _topic_column(opened: "OpenCorpus") -> Column:
    return Column(main_topics(opened), Strings.of(map(str, range(len(opened.model(TOPICS)) + 1))))


def computed_columns(opened: "OpenCorpus") -> Computed:
    """What lets a selection say mood=negative or topic=3."""
    return {"topic": lambda _: _topic_column(opened), "mood": partial(_mood_column, opened)}

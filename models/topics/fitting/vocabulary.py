"""Which words topics are made of."""

import re

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.models.mood.lexicons import labmt
from wordshell.models.topics.fitting.chatter import asides, code_words
from wordshell.models.topics.fitting.fillers import fillers_of
from wordshell.models.topics.fitting.people import people_among

VOCABULARY_SIZE = 10_000
_WORDLIKE = re.compile(r"#.|[^\W\d_].|[^\W\da-z_]")


def topic_vocabulary(corpus: Corpus, only_labmt: bool) -> tuple[Array, Array]:
    """Ids of the words that topics are made of, and of the names left out of them."""
    vocabulary, languages = corpus.vocabulary, corpus.languages.values
    candidates = vocabulary.words.between(0, 4 * VOCABULARY_SIZE)
    usable = np.array([bool(_WORDLIKE.match(word)) for word in candidates])
    usable &= ~(corpus.is_stop_or_ignored | vocabulary.flags(fillers_of(languages)))[: len(usable)]
    if only_labmt:
        rated = {word for language in languages for word in labmt(language)}
        usable &= np.array([word in rated for word in candidates])
    names = people_among(corpus, np.flatnonzero(usable).tolist())
    usable[names] = False
    removed = {candidates[id] for id in names}
    usable &= np.array([word.removesuffix("'s") not in removed for word in candidates])
    ids = np.flatnonzero(usable)
    usable[ids[code_words(corpus, ids)]] = False
    if corpus.authors:
        usable[ids[asides(corpus, ids)]] = False
    return np.flatnonzero(usable)[:VOCABULARY_SIZE], np.array(names, int)

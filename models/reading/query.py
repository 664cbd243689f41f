"""What `find` is asked for, as words of the corpus, and the rankers that can answer it."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.text.tokenizer import words
from wordshell.corpora.vocabulary import UNKNOWN
from wordshell.models.meaning.model import Meaning
from wordshell.models.opened import OpenCorpus
from wordshell.models.reading.by_meaning import MeaningRanker
from wordshell.models.reading.conversations import is_chat
from wordshell.models.reading.rankers import ContextRanker, Ranker, TextVectors, VectorRanker, WordRanker
from wordshell.models.registry import MEANING, VECTORS
from wordshell.models.warnings import Caveat, NotBuilt


@dataclass(frozen=True)
class Query:
    text: str
    uses: list[Array]  # the token positions of each word that the corpus has
    ids: Array  # of each such word, in its commonest form
    known: list[str]
    unknown: list[str]


def query_of(corpus: Corpus, text: str) -> Query:
    """Stop words count only where there is nothing else."""
    typed = list(dict.fromkeys(words(text)))
    if not typed:
        raise UserError(f"'{text.strip()}' holds no word to look for.")
    ids = corpus.vocabulary.ids(typed)
    is_content = (ids == UNKNOWN) | ~corpus.is_stop_word[ids]
    wanted = [word for word, kept in zip(typed, is_content, strict=True) if kept] or typed
    found = {word: corpus.find(word)[0] for word in wanted}
    uses = [positions for positions in found.values() if len(positions)]
    # Ids are in order of frequency.
    commonest = np.array([corpus.tokens[positions].min() for positions in uses], np.int64)
    known = [word for word, positions in found.items() if len(positions)]
    return Query(text, uses, commonest, known, [word for word in found if word not in known])


def usable_meaning(opened: OpenCorpus) -> tuple[Meaning | None, list[Caveat]]:
    """None too if its encoder, which must read the query, has gone. With what a result should say of it."""
    if (meaning := opened.ready_model(MEANING)) is None:
        return None, []
    try:
        _ = meaning.encoder
    except UserError as error:
        return None, [NotBuilt(MEANING.name, str(error))]
    return meaning, meaning.caveats


def rankers_for(opened: OpenCorpus, query: Query, meaning: Meaning | None) -> list[Ranker]:
    """Those whose models are at hand. Words need none."""
    corpus = opened.corpus()
    # In a query of another language, the odd word that the corpus has too says little.
    known = len(query.uses) / (len(query.uses) + len(query.unknown)) if meaning else 1.0
    rankers: list[Ranker] = [WordRanker(corpus, query.uses, known)]
    if vectors := opened.ready_model(VECTORS):
        texts = opened.cached("text vectors", TextVectors, vectors, corpus)
        rankers.append(VectorRanker(texts, query.ids, known))
        if is_chat(corpus):
            rankers.append(ContextRanker(texts, query.ids, known))
    if meaning:
        rankers.append(MeaningRanker(meaning, query.text, is_chat(corpus), 1 - known))
    return rankers

"""Names that the text introduces alike, as `the bakery Holm` and `the bakery Aster`."""

from collections import Counter

import numpy as np

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import BOUNDARY
from wordshell.models.competitors.lists import LEAST_USES, Name, excerpt_around, name_of

LEAST_SHARE = 0.03  # of the name's uses
# A word for anything, such as `firm`, is no more common before one name than this times its usual rate.
LEAST_LIFT = 300
SAMPLED_USES = 1000
LONGEST_NAME = 4


def descriptions_of(corpus: Corpus, name: Name) -> list[int]:
    """Ids of the lower-case words that often stand just before the name, and seldom elsewhere."""
    before = corpus.find_exactly(name) - 1
    plain = before[~corpus.is_capitalised(before) & ~corpus.has_pause(before)]
    ids, counts = np.unique(corpus.tokens[plain], return_counts=True)
    shares = counts / max(len(before), 1)
    is_telling = shares * corpus.words >= LEAST_LIFT * corpus.vocabulary.counts[ids]
    kept = (counts >= LEAST_USES) & (shares >= LEAST_SHARE) & is_telling & ~corpus.is_stop_word[ids]
    return [id for id in ids[kept].tolist() if id != BOUNDARY]


def names_described(corpus: Corpus, description: int) -> Counter[Name]:
    """How often each name follows the word."""
    uses = corpus.positions.find([description])
    uses = uses[:: len(uses) // SAMPLED_USES + 1]
    places = np.minimum(uses[:, None] + np.arange(1, LONGEST_NAME + 1), len(corpus.tokens) - 1)
    ids = corpus.tokens[places]  # (uses, LONGEST_NAME)
    goes_on = corpus.is_capitalised(places) & ~corpus.has_pause(places - 1) & (ids != BOUNDARY)
    lengths = goes_on.cumprod(axis=1).sum(axis=1)
    spellings = corpus.vocabulary.spellings
    written = (
        " ".join(spellings[id] for id in row[:n]) for row, n in zip(ids.tolist(), lengths, strict=True)
    )
    return Counter(filter(None, (name_of(corpus, name) for name in written if name)))


def sentence_describing(corpus: Corpus, description: int, name: Name) -> str:
    phrase = (corpus.vocabulary.spellings[description], *name)
    documents = corpus.documents_at(corpus.find_exactly(phrase))
    return excerpt_around(corpus.documents.texts[int(documents.min())], phrase) if len(documents) else ""

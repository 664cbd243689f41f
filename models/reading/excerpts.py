"""A few documents as a corpus of their own, so that they can be scored without the rest."""

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, offsets_of, ranges
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.store.bundles import Bundle


def excerpt(corpus: Corpus, documents: Array) -> Corpus:
    """It has the whole vocabulary and these documents' text and tokens, but no columns or position index."""
    starts, stops = corpus.starts[documents], corpus.starts[documents + 1]
    positions = np.append(0, ranges(starts, stops))  # The first token is a boundary.
    texts = Strings.of(corpus.documents.texts[document] for document in documents.tolist())
    text = Bundle({**texts.arrays("text"), "times": corpus.times[documents]}, {"columns": []})
    own = {
        "tokens": corpus.tokens[positions],
        "starts": 1 + offsets_of(stops - starts),
        "lengths": corpus.lengths[documents],
        "language": corpus.languages.codes[documents],
        "pauses": np.packbits(corpus.has_pause(positions)),
        "capitals": np.packbits(corpus.is_capitalised(positions)),
        "positions": np.empty(0, np.int32),
    }
    return Corpus(corpus.name, text, Bundle({**corpus.index.arrays, **own}, corpus.index.meta))

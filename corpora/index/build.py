"""Documents in, the index out: everything about a corpus that is derived but is no model."""

from collections.abc import Sequence

from wordshell.corpora.compute.work import Work
from wordshell.corpora.documents import Documents
from wordshell.corpora.errors import UserError
from wordshell.corpora.index.positions import sort_positions
from wordshell.corpora.index.token_arrays import tokenize
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.languages import language_arrays
from wordshell.corpora.vocabulary import Vocabulary


def build_index(documents: Documents, work: Work, languages: Sequence[str] = ()) -> Bundle:
    """The languages are detected unless they are given."""
    work.stage("finding words", 0.55, 0.8)
    arrays = tokenize(documents.texts, work)
    vocabulary = Vocabulary(arrays)
    if len(vocabulary) == 1:
        raise UserError("The text holds no words, only links, punctuation or symbols.")
    work.stage("finding languages", 0.8, 0.87)
    arrays |= language_arrays(documents, arrays, languages)
    work.stage("indexing", 0.87, 0.97)
    arrays |= sort_positions(arrays["tokens"], len(vocabulary), work)
    return Bundle(arrays, {})

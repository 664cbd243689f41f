"""Documents in, the index out: everything about a corpus that is derived but is no model."""

from collections.abc import Sequence
from typing import cast

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import Documents, text_meta
from wordshell.corpora.errors import UserError
from wordshell.corpora.index.extending import extended_tokens
from wordshell.corpora.index.positions import sort_positions
from wordshell.corpora.index.token_arrays import tokenize
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.languages import language_arrays
from wordshell.corpora.vocabulary import Vocabulary

# A corpus in one language is not searched for another until this share of its words is new. Another needs
# three times as much to count.
MOST_UNCHECKED_SHARE = 0.005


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


def extend_index(before: Corpus, text: Bundle, is_new: Array, work: Work) -> Bundle:
    """The index of `text`, which is that of `before` with the documents that `is_new` marks."""
    work.stage("finding words", 0.55, 0.8)
    documents, languages = Documents.stored(text), text_meta(text).get("languages", [])
    arrays = extended_tokens(before, documents, is_new, work)
    work.stage("finding languages", 0.8, 0.87)
    unchecked = cast(int, before.index.meta.get("unchecked_words", 0)) + int(arrays["lengths"][is_new].sum())
    if not languages and len(before.languages.names) == 1 and unchecked < MOST_UNCHECKED_SHARE * before.words:
        languages = before.languages.values
    else:
        unchecked = 0
    arrays |= language_arrays(documents, arrays, languages)
    work.stage("indexing", 0.87, 0.97)
    if "positions" not in arrays:
        arrays |= sort_positions(arrays["tokens"], len(arrays["word_counts"]), work)
    return Bundle(arrays, {"unchecked_words": unchecked})

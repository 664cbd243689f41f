"""The words that authors' names are made of."""

import re

import numpy as np

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.text.tokenizer import bare, unaccented, words


def words_of_name(name: str) -> list[str]:
    """The forms that a name may be typed in, beginning with its first word."""
    whole = words(unaccented(name))
    parts = [part for word in whole for part in re.split("[-_.@]", word)]
    return [*parts, *whole, "".join(whole)]  # the last as in a tag


def name_words(corpus: Corpus) -> set[str]:
    """The words of authors' names, without accents, as people often type them."""
    parts = {part for name in {*corpus.authors, *corpus.written_authors} for part in words_of_name(name)}
    return (parts | set(corpus.meta.get("other_names", ()))) - {""}


def names_in_use(selection: Selection, also: str) -> list[str]:
    """The corpus's `name_words` that some documents or `also` use, for a copy of them to go on hiding."""
    corpus = selection.corpus
    used = (
        corpus.vocabulary.words[id]
        for id in np.unique(corpus.tokens[corpus.token_mask(selection.mask)]).tolist()
    )
    return sorted(name_words(corpus) & {part for word in (*used, *words(also)) for part in name_parts(word)})


def name_parts(entry: str) -> set[str]:
    """The forms in a word or phrase that could be a word of a name."""
    plain = unaccented(entry)
    if plain.isalpha():
        return {plain, plain.removesuffix("s")} if len(plain) > 6 else {plain}  # a family, as in the Smiths
    return {*map(bare, plain.split()), *re.split(r"[ #&'_.-]", plain)}

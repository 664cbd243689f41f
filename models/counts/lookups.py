"""Warnings about a word or phrase that was looked up."""

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.text.tokenizer import fold, words
from wordshell.models.warnings import Caveat, NotFound, PunctuationIgnored, TagsNotCounted


def not_found(selection: Selection, phrase: str) -> NotFound:
    corpus = selection.corpus
    unknown = [word for word in words(phrase) if word not in corpus.vocabulary]
    near = corpus.vocabulary.spelled_like(unknown[0]) if unknown else []
    return NotFound(phrase.strip(), corpus.name, selection.text, near)


def lookalikes(corpus: Corpus, phrase: str) -> list[Caveat]:
    """Where what was counted is not quite what was typed, or has forms that were not counted."""
    if "|" in phrase:
        return []
    searched = " ".join(words(phrase))
    joined = searched.replace(" ", "")
    if fold(phrase.strip().rstrip("*")).replace(" ", "") != joined:
        return [PunctuationIgnored(phrase.strip(), searched)]
    vocabulary = corpus.vocabulary
    tags = {
        tag: int(vocabulary.counts[vocabulary.id(tag)])
        for mark in "#@$"
        if (tag := mark + joined) in vocabulary
    }
    return [TagsNotCounted(tags)] if tags else []

"""Warnings about a word or phrase that was looked up."""

from collections.abc import Sequence

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.text.tokenizer import accented_forms, fold, unaccented, words
from wordshell.models.warnings import Caveat, NotFound, PunctuationIgnored, TagsNotCounted


def not_found(selection: Selection, phrase: str) -> NotFound:
    corpus = selection.corpus
    unknown = [word for word in words(phrase) if word not in corpus.vocabulary]
    near = corpus.vocabulary.spelled_like(unknown[0]) if unknown else []
    return NotFound(phrase.strip(), corpus.name, selection.text, near)


def _otherwise_accented(word: str) -> list[str]:
    """The word without accents, and with one."""
    plain = unaccented(word)
    accented = (
        plain[:at] + letter + plain[at + 1 :]
        for at, bare_letter in enumerate(plain)
        for letter in accented_forms(bare_letter)
    )
    return [form for form in (plain, *accented) if form != word]


def lookalikes(corpus: Corpus, phrase: str) -> list[Caveat]:
    """Where what was counted is not quite what was typed, or has forms that were not counted."""
    if "|" in phrase or corpus.naming.alias_of(phrase):
        return []
    searched = " ".join(words(phrase))
    joined = searched.replace(" ", "")
    if fold(phrase.strip().rstrip("*")).replace(" ", "") != joined:
        return [PunctuationIgnored(phrase.strip(), searched)]
    vocabulary = corpus.vocabulary
    marks = "#@$" if " " in searched else "$"  # A single word is found in its tags.
    forms = [*(mark + joined for mark in marks), *_otherwise_accented(searched)]
    tags = {form: int(vocabulary.counts[vocabulary.id(form)]) for form in forms if form in vocabulary}
    return [TagsNotCounted(tags)] if tags else []


def uncounted_forms(corpus: Corpus, phrases: Sequence[str]) -> list[Caveat]:
    """The forms that none of these phrases finds, in one warning."""
    asked = {" ".join(words(phrase)) for phrase in phrases}
    counts: dict[str, int] = {}
    for phrase in phrases:
        for caveat in lookalikes(corpus, phrase):
            if isinstance(caveat, TagsNotCounted):
                counts |= {form: count for form, count in caveat.counts.items() if form not in asked}
    return [TagsNotCounted(counts)] if counts else []

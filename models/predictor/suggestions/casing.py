"""A suggested word as it should be written here."""

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.vocabulary import Vocabulary

_FIRST_PERSON = frozenset({"i", "i'm", "i'll", "i've", "i'd"})
SAMPLED_USES, NEARLY_ALWAYS = 24, 0.8


def spelling_after(previous: str, word: str, vocabulary: Vocabulary, corpus: Corpus | None) -> str:
    """A known word's usual spelling, with a capital where this pair nearly always has one: in New York."""
    if word in _FIRST_PERSON and (corpus is None or "en" in corpus.languages.values):
        return word.capitalize()
    spelling = vocabulary.spellings[vocabulary.id(word)]
    if corpus and previous and spelling.islower() and not corpus.is_stop_word[corpus.vocabulary.id(word)]:
        uses = corpus.positions.find(corpus.vocabulary.ids((previous, word)).tolist())
        sample = uses[:: len(uses) // SAMPLED_USES + 1]
        if len(sample) > 1 and corpus.is_capitalised(sample + 1).mean() > NEARLY_ALWAYS:
            return spelling.capitalize()
    return spelling


def following_case(spelling: str, typed: str, starts_sentence: bool) -> str:
    """Capitals that were typed stay, and an untyped first word gets one."""
    if len(typed) > 1 and typed.isupper():
        return spelling.upper()
    starts_capital = typed[0].isupper() if typed else starts_sentence
    return spelling.capitalize() if starts_capital and spelling.islower() else spelling

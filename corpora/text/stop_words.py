"""Words that carry grammar rather than subject."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from wordshell.corpora.text.tokenizer import words

_FOLDER = Path(__file__).with_name("stopwords")
LISTED_LANGUAGES = sorted(path.stem for path in _FOLDER.glob("*.txt"))
# The Snowball list expects a tokenizer that splits at apostrophes, and has no modal verbs.
_MORE_ENGLISH = """aren't can't cannot couldn't didn't doesn't don't hadn't hasn't haven't isn't let's mustn't
    shouldn't wasn't weren't won't wouldn't ain't could would shall may might must also upon us"""
_CLITICS = ("'s", "'m", "'re", "'ve", "'d", "'ll")


@cache
def listed_stop_words(language: str) -> frozenset[str]:
    """Empty for a language without a list."""
    path = _FOLDER / f"{language}.txt"
    listed = words(path.read_text(encoding="utf-8")) if language in LISTED_LANGUAGES else []
    if language == "en":
        listed += [word + clitic for word in listed for clitic in _CLITICS] + _MORE_ENGLISH.split()
    return frozenset(listed)


def stop_words_of(languages: Iterable[str]) -> frozenset[str]:
    return frozenset({"&"}).union(*map(listed_stop_words, languages))

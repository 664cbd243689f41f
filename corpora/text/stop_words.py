"""Words that carry grammar rather than subject."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from wordshell.corpora.text.tokenizer import fold

_FOLDER = Path(__file__).with_name("stopwords")
LISTED_LANGUAGES = sorted(path.stem for path in _FOLDER.glob("*.txt"))  # those with a Snowball list
LONGEST_ISO_WORD = 6  # Function words are short; longer entries of stopwordsiso are mostly content words.
LONGEST_ELIDED = 6  # as in lorsqu'
# The Snowball list expects a tokenizer that splits at apostrophes, and has no modal verbs.
_MORE_ENGLISH = """aren't can't cannot couldn't didn't doesn't don't hadn't hasn't haven't isn't let's mustn't
    shouldn't wasn't weren't won't wouldn't ain't could would shall may might must also upon us"""
_CLITICS = ("'s", "'m", "'re", "'ve", "'d", "'ll")
_ELIDED = {"fr": "jusqu lorsqu puisqu quoiqu", "it": "d m t s v quest quell"}  # that Snowball lacks


def _folded(text: str) -> set[str]:
    return set(map(fold, text.split()))


def _snowball_words(language: str) -> set[str]:
    listed = _folded((_FOLDER / f"{language}.txt").read_text(encoding="utf-8"))
    if language == "en":
        listed |= {word + clitic for word in listed for clitic in _CLITICS} | _folded(_MORE_ENGLISH)
    if language in _ELIDED:
        listed |= {f"{word}'" for word in listed | _folded(_ELIDED[language]) if len(word) <= LONGEST_ELIDED}
    return listed


@cache
def _corrections() -> dict[str, dict[str, str]]:
    import tomllib

    return tomllib.loads((_FOLDER / "corrections.toml").read_text(encoding="utf-8"))


def _iso_words(language: str) -> set[str]:
    import stopwordsiso

    changes = _corrections()[language]
    if "like" in changes:
        listed = _iso_words(changes["like"])
    else:
        entries = stopwordsiso.stopwords(language)
        listed = {fold(entry) for entry in entries if len(entry) <= LONGEST_ISO_WORD and " " not in entry}
    listed = {word for word in listed if word[:1].isalpha()}
    return (listed - _folded(changes.get("without", ""))) | _folded(changes.get("more", ""))


@cache
def listed_stop_words(language: str) -> frozenset[str]:
    """Empty for a language without a list."""
    if language in LISTED_LANGUAGES:
        return frozenset(_snowball_words(language))
    return frozenset(_iso_words(language) if language in _corrections() else ())


def stop_words_of(languages: Iterable[str]) -> frozenset[str]:
    return frozenset({"&"}).union(*map(listed_stop_words, languages))

"""Which languages a corpus has. py3langid always gives a label, so a label counts only with other evidence.

The shares were chosen by trial, on chats, tweets, headlines and Indian languages typed in Latin letters.
"""

from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import regex

from wordshell.corpora.text.stop_words import listed_stop_words

UNKNOWN_LANGUAGE = "unknown"
FEW_WORDS = 15
LEAST_SHARE = 0.015  # of the sampled words, for a second language
LEAST_UNKNOWN_SHARE = 0.1  # Below this, what is left over is names and mislabelled short messages.
LEAST_UNKNOWN_WORDS = 40
LEAST_STOP_SHARE = 0.15
LEAST_ACCENTED_SHARE = 0.1
LEAST_AGREEMENT = 0.6  # the share of the words whose documents all get the same label
LEAST_ACCENTED_AGREEMENT = 0.2
AKIN = 0.6  # Text with this much of a language's rate of stop words is that language, mislabelled.
_OTHER_SCRIPT = regex.compile(r"\P{Latin}")

Pools = dict[str, list[str]]  # the words of the sampled documents, by language


@cache
def unpack_identifier() -> Future[Any]:
    """Unpacking py3langid's model takes 0.4 s without the GIL, so a load starts it before it reads."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return ThreadPoolExecutor(1).submit(LanguageIdentifier.from_model_file, MODEL_FILE)


def _identifier() -> Any:
    return unpack_identifier().result()


@cache
def identifiable() -> list[str]:
    """Cached before any narrowing. Three-letter labels are mostly dialects that draw off their language."""
    return [language for language in _identifier().labels if len(language) == 2]


def narrow_to(languages: Iterable[str]) -> None:
    _identifier().set_languages([language for language in identifiable() if language in languages])


def scores_of(words: list[str]) -> dict[str, float]:
    """Log-probabilities, the likeliest language first."""
    return dict(_identifier().rank(f" {' '.join(words[:2000])} "))


def _identify(words: list[str]) -> tuple[str, float]:
    """The likeliest language, and its lead in nats."""
    (language, score), (_, second), *_ = scores_of(words).items()
    return language, score - second


def _stop_share(words: list[str], language: str) -> float:
    return sum(map(listed_stop_words(language).__contains__, words)) / len(words)


def _has_own_script(words: list[str]) -> bool:
    return 2 * sum(bool(_OTHER_SCRIPT.match(word)) for word in words) > len(words)


def _is_borne_out(words: list[str], language: str, agreement: float) -> bool:
    if _has_own_script(words):
        return True
    is_accented = sum(not word.isascii() for word in words) >= LEAST_ACCENTED_SHARE * len(words)
    # Lists and titles have no stop words. Plain letters prove nothing, unless they look English.
    if (is_accented and agreement >= LEAST_ACCENTED_AGREEMENT) or (
        language == "en" and agreement >= LEAST_AGREEMENT
    ):
        return True
    # Words of one or two letters are in many lists by chance.
    met = listed_stop_words(language).intersection(words)
    evidence = sum(1 if len(word) > 2 or not word.isascii() else 0.5 for word in met)
    needed = min(1 + len(set(words)) / 15, 10)
    if language == "en" or is_accented or agreement >= LEAST_AGREEMENT:
        needed /= 2
    else:
        needed = max(needed, 2.5)
    return _stop_share(words, language) >= LEAST_STOP_SHARE and evidence >= needed


def _stands_apart(words: list[str], language: str, lead: float, found: Pools) -> bool:
    """Whether the words fit this language better than they fit one that is found already."""
    rival = max(_stop_share(words, other) for other in found)
    if _has_own_script(words) and not rival and not any(map(_has_own_script, found.values())):
        return True
    own = _stop_share(words, language) if listed_stop_words(language) else 0.08 * (lead > 10)
    return own > rival + 0.03


def _unexplained(rejected: list[list[str]], found: Pools) -> list[str]:
    """The words of the groups that have neither the stop words nor the vocabulary of a language found."""
    known = {word for pool in found.values() for word in pool}
    usual = {language: _stop_share(pool, language) for language, pool in found.items()}
    rest: list[str] = []
    for words in rejected:
        has_stop_words = any(_stop_share(words, language) > AKIN * usual[language] for language in found)
        if not has_stop_words and 2 * sum(word in known for word in words) < len(words):
            rest += words
    return rest if rest and _identify(rest)[0] not in found else []


def languages_of(sample: list[list[str]]) -> Pools:
    """Group documents by guessed language, and keep the groups whose pooled text bears the guess out."""
    narrow_to(identifiable())
    guessed = defaultdict[str, list[str]](list)
    for words in sample:
        guessed[_identify(words)[0]] += words
    everything = [word for words in sample for word in words]
    total = len(everything)
    if not total:
        return {}
    # Plain letters and a few words prove little. English is the guess unless another's stop words show.
    is_tiny = total < FEW_WORDS and "".join(everything).isascii()
    if is_tiny and max(["en", *guessed], key=partial(_stop_share, everything)) == "en":
        return {"en": everything}
    found: Pools = {}
    rejected = []
    for words in sorted(guessed.values(), key=len, reverse=True):
        language, lead = _identify(words)
        if language in found:
            found[language] += words
            continue
        is_candidate = not found or (
            len(words) >= max(LEAST_SHARE * total, 4) and _stands_apart(words, language, lead, found)
        )
        if is_candidate and _is_borne_out(words, language, len(words) / total):
            found[language] = words
        else:
            rejected.append(words)
    if not found:  # Very short documents scatter over the labels, and may still be clear together.
        language, _ = _identify(everything)
        if _is_borne_out(everything, language, agreement=float(language == "en")):
            return {language: everything}
        return {"en" if is_tiny else UNKNOWN_LANGUAGE: everything}
    if len(rest := _unexplained(rejected, found)) >= max(LEAST_UNKNOWN_SHARE * total, LEAST_UNKNOWN_WORDS):
        found[UNKNOWN_LANGUAGE] = rest
    return found

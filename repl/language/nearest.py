"""The command that a question, a misspelling or another program's command is nearest to."""

import re
from collections.abc import Callable, Sequence

from wordshell.corpora.selecting.terms import as_one_item, looks_like_selection
from wordshell.corpora.wording import closest
from wordshell.repl.language.declaring import COMMANDS
from wordshell.repl.language.guide import GUIDE, Use


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


QUESTION_WORDS = _set("who what when where why how which")
OPENERS = QUESTION_WORDS | _set("show tell list give display")
# They choose between commands, but are too common in talk to make a line a question about the text.
WEAK = QUESTION_WORDS | _set("about most time like day first only same long own")
GRAMMAR = _set(
    "a an the this that these those it its is are was were be been do does did have has had can could would "
    "i me my we us our they them their there here of in on at to for from with by over and or more all any "
    "some much please everyone get getting see"
)
PEOPLE = _set("you your you're u ur he she him her his")  # talk is about them, and requests are not
LONGEST_BARE_REQUEST = 4  # words, in a line that is not worded as a question


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ies|ied|ing|ed|es|s|e|y)$", "", word)


def _cues(use: Use) -> set[str]:
    return {_stem(word) for word in (use.command, *use.cues.split(), *use.names.split())}


def _uses() -> list[Use]:
    return [use for uses in GUIDE.values() for use in uses if use.command in COMMANDS]


def _words(line: str) -> list[str]:
    words = (word.strip('?!.,"“”') or word for word in line.replace("’", "'").split())
    return [word if "=" in word else word.lower().removesuffix("'s") for word in words]


def _filled(use: Use, words: Sequence[str]) -> str:
    terms = [word for word in words if looks_like_selection(word)]
    subject = [as_one_item(word) for word in words if word not in terms]
    sides = next((param for param in COMMANDS[use.command].arguments if "vs" in param.shown), None)
    selection = (" vs " if sides and len(terms) == 2 else ",").join(terms)
    if not selection and sides and sides.required:
        selection = "SELECTION"
    return " ".join(use.line.format(words=" ".join(subject) or "WORD", selection=selection).split())


def _by_name(line: str, is_word: Callable[[str], bool]) -> str | None:
    """For a line that starts with another name for a command, or with a misspelt one."""
    first, *rest = _words(line)
    if rest[:1] in (["for"], ["of"], ["about"]):
        rest = rest[1:]
    if (GRAMMAR | PEOPLE).intersection(rest[:2]):
        return None  # "open the door"
    are_arguments = all(looks_like_selection(word) or re.search(r"\w[./]\w", word) for word in rest)
    for use in _uses():
        if first.lstrip("/\\.") in (use.command, *use.names.split()) and (
            are_arguments or "{words}" in use.line
        ):
            return _filled(use, rest)
    if len(first) > 3 and not is_word(first) and not (GRAMMAR | PEOPLE).intersection(rest):
        near = [name for name in closest(first, COMMANDS) if name[0] == first[0]]
        return " ".join([near[0], *line.split()[1:]]) if near else None
    return None


def by_cues(line: str) -> str | None:
    """For a line that asks about the text: at least half of what it says must be cues of some command."""
    words, uses = _words(line), _uses()
    if words[:2] in (["can", "you"], ["could", "you"]):
        words = words[2:]
    if not words or PEOPLE.intersection(words):
        return None
    every_cue = set[str]().union(*map(_cues, uses))
    said = [
        word for at, word in enumerate(words) if word not in GRAMMAR | WEAK and (at or word not in OPENERS)
    ]
    cues = [word for word in said if _stem(word) in every_cue]
    subject = [word for word in said if word not in cues]
    unexplained = [word for word in subject if not looks_like_selection(word)]
    if words[0] in OPENERS or line.rstrip().endswith("?"):
        asks = len(cues) >= max(len(unexplained), 1)
    else:
        is_bare = len(words) <= LONGEST_BARE_REQUEST and words[0] not in GRAMMAR
        is_one_use = any(_cues(use).issuperset(map(_stem, cues)) for use in uses)
        asks = is_bare and is_one_use and len(cues) > 1 and not unexplained
    if not asks:
        return None

    def fit(use: Use) -> float:
        own = _cues(use)
        matches = sum(_stem(word) in own for word in cues)
        if not matches:
            return 0
        hints = sum(_stem(word) in own for word in WEAK.intersection(words))
        is_named = any(_stem(word) == _stem(use.command) for word in cues)
        has_its_words = ("{words}" in use.line) == bool(unexplained)
        return matches + 0.6 * hints + 0.5 * is_named + 0.9 * has_its_words

    return _filled(max(uses, key=fit), subject)


def nearest_command(line: str, is_word: Callable[[str], bool] = lambda word: False) -> str | None:
    """A line to run instead, or None for ordinary text. A word that `is_word` is no misspelling."""
    return _by_name(line, is_word) or by_cues(line)


def asked_in(text: str) -> str | None:
    """For the text after a command's name, if the name only began a request: `learn more about topics`."""
    opening = _words(text)[:1]
    is_request = opening and opening[0] in QUESTION_WORDS | {"more", "about"} and '"' not in text
    return by_cues(f"{text}?") if is_request else None

"""Which documents of a corpus a term picks."""

import re
from contextlib import nullcontext, suppress
from itertools import compress

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.naming import ME
from wordshell.corpora.selecting.columns import CLOCK_KEYS, column_named, column_names
from wordshell.corpora.selecting.ranges import NUMBER_RANGE, in_number_range, on_the_clock
from wordshell.corpora.selecting.terms import SPAN, Term
from wordshell.corpora.text.tokenizer import fold, fold_phrase, unaccented
from wordshell.corpora.wording import did_you_mean, listed

_COLUMNS_OF_LISTS = re.compile("tag|label|categor|keyword|topic|theme|brands|mentions")
_DAYS_IN = {"d": 1, "w": 7, "m": 30, "y": 365}
_EXAMPLES = "Try 2013, 2013-06..2015, last=7d, author=NAME or word=WORD."


def _between(corpus: Corpus, first: np.datetime64 | None, stop: np.datetime64 | None) -> Array:
    corpus.require_dates()
    times = corpus.times[: corpus.dated]
    mask = np.zeros(len(corpus), bool)
    start = 0 if first is None else times.searchsorted(first.astype(times.dtype))
    mask[start : len(times) if stop is None else times.searchsorted(stop.astype(times.dtype))] = True
    return mask


def _period(corpus: Corpus, text: str) -> Array:
    if text.isdecimal() and len(text) < 4:
        raise UserError(
            f"{text} is not a year. Did you mean --top {text}, `topic {text}` or `train --topics {text}`?"
        )
    if not (match := SPAN.fullmatch(text)):
        raise UserError(f"'{text}' is not a selection. {_EXAMPLES}")
    first, last = match[1] or match[2], match[1] or match[3]
    try:
        return _between(
            corpus, np.datetime64(first) if first else None, np.datetime64(last) + 1 if last else None
        )
    except ValueError:
        raise UserError(f"'{text}' is not a date. Write 2013, 2013-06 or 2013-06-01.") from None


def _recent(corpus: Corpus, text: str) -> Array:
    """Counted back from the corpus's last day, so that it means something for an old archive too."""
    if not (match := re.fullmatch(r"(\d{1,5})([dwmy])", text.lower())):
        raise UserError(f"last={text} is not a length of time. Write last=7d, 2w, 6m or 1y.")
    corpus.require_dates()
    return _between(corpus, corpus.days[-1] - int(match[1]) * _DAYS_IN[match[2]] + 1, None)


def _containing(corpus: Corpus, phrase: str) -> Array:
    mask = np.zeros(len(corpus), bool)
    mask[corpus.documents_at(corpus.find(phrase)[0])] = True
    return mask


def _plain(value: str) -> list[str]:
    return [unaccented(fold(part)).strip(",") for part in value.split()]


def _items_of(name: str, values: list[str]) -> list[set[str]]:
    """What each value stands for: itself and, in a column of lists such as `Promo, Launch`, its items."""
    whole = [fold_phrase(value) for value in values]
    items = [set(re.split(" ?[,;|] ?", value)) for value in whole]
    in_lists = set().union(*(own for own in items if len(own) > 1))
    is_lists = bool(_COLUMNS_OF_LISTS.search(name)) or 2 * len(in_lists.intersection(whole)) > len(in_lists)
    return [{value, *own} if is_lists else {value} for value, own in zip(whole, items, strict=True)]


def _near_matches(name: str, value: str, values: list[str]) -> list[bool]:
    """Which of `values` the user means by a value that is not exactly any of them."""
    if name == "file":
        # A file answers to any folder or archive on its path, and to its name without endings.
        part = re.compile(rf"(?:^|/){re.escape(fold(value))}(?:$|[./])")
        return [bool(part.search(fold(known))) for known in values]
    wanted = _plain(value)
    chosen = [_plain(known) == wanted for known in values]
    if name in ("author", "chat") and len(wanted) == 1 and not any(chosen):
        chosen = [wanted[0] in _plain(known) for known in values]
    if sum(chosen) > 1:
        names = [f'"{known}"' for known in compress(values, chosen)]
        raise UserError(f"Several {name}s are called {value}: {listed(names, 6)}. Quote a whole name.")
    return chosen


def _person(corpus: Corpus, value: str) -> str:
    """The name in the author column of `me`, or of someone who has been merged."""
    if fold_phrase(value) != ME:
        return corpus.naming.person(value)
    if corpus.me is None:
        raise UserError(f"{corpus.name} does not know who you are. Say so with `alias author=me NAME`.")
    return corpus.me


def _having(corpus: Corpus, key: str, value: str, loosely: bool) -> Array:
    name = key if key in corpus.columns else key.removeprefix("col.")
    if (column := column_named(corpus, name)) is None:
        choices = ", ".join([*column_names(corpus), "word", "last"])
        raise UserError(f"{corpus.name} has no column '{key}'. Select by date, or by {choices}.")
    value = _person(corpus, value) if name == "author" else value
    wanted = fold_phrase(value)
    if value and name in CLOCK_KEYS and name not in corpus.columns:
        chosen = on_the_clock(name, value)
    elif name in ("author", "chat", "file"):
        chosen = [fold_phrase(known) == wanted for known in column.values]
    else:
        chosen = [wanted in meanings for meanings in _items_of(name, column.values)]
    if not any(chosen) and (span := NUMBER_RANGE.fullmatch(value)):
        chosen, loosely = in_number_range(name, span, column.values), False
    if value and loosely and not any(chosen) and not any(chosen := _near_matches(name, value, column.values)):
        hint = did_you_mean(wanted, map(str.lower, column.values)) or f" It has {listed(column.values, 6)}."
        raise UserError(f"{corpus.name} has no {name} '{value}'.{hint}")
    mask: Array = np.array([*chosen, not value])[column.codes]
    return mask


BUILT_IN_KEYS = {"date": _period, "last": _recent, "word": _containing}


def term_mask(corpus: Corpus, term: Term, is_pinned: bool = False) -> Array:
    """A pinned term has whole names, and may name what this corpus lacks."""
    mask = np.zeros(len(corpus), bool)
    for value in term.values:
        with suppress(UserError) if is_pinned else nullcontext():
            if term.key in BUILT_IN_KEYS:
                mask |= BUILT_IN_KEYS[term.key](corpus, value)
            else:
                mask |= _having(corpus, term.key, value, loosely=not is_pinned or term.key == "file")
    return ~mask if term.negated else mask


def pinned(corpus: Corpus, term: Term) -> Term:
    """The term with whole names and fixed dates, so that it keeps its meaning as text is added."""
    mask = term_mask(corpus, term._replace(negated=False))
    if term.key == "last":
        return Term.of("date", [f"{corpus.days[mask.argmax()]}.."], term.negated)
    if term.key in ("author", "chat"):
        column = corpus.documents.columns[term.key]  # New text comes with the names as they are written.
        names = [*column.values, ""]  # the last is for MISSING
        return Term.of(
            term.key, (names[code] for code in np.unique(column.codes[mask]).tolist()), term.negated
        )
    if term.key == "word":
        names = [name for phrase in term.values for name in corpus.naming.synonyms(phrase)]
        return Term.of(term.key, names, term.negated)
    return Term.of(term.key, term.values, term.negated)

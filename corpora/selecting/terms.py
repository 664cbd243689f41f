"""The selection language, as in `2013..2015, author=Ana|Luis, word!=work`, parsed into terms."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from wordshell.corpora.errors import UserError

_PERIOD = r"\d{4}(?:-\d\d){0,2}"
SPAN = re.compile(rf"({_PERIOD})|({_PERIOD})?\.\.({_PERIOD})?")
_TERM = re.compile(r"([\w.]+)(!?=)(.*)", re.DOTALL)


def looks_like_selection(text: str) -> bool:
    return bool(_TERM.match(text) or SPAN.fullmatch(re.split("[,|]", text)[0]))


def split_outside_quotes(text: str, separator: str) -> list[str]:
    """The parts of `text` between matches of the pattern `separator`, without empty ones."""
    parts = re.findall(rf'(?:{separator})|((?:"[^"]*"|(?!{separator})[^"])+)', text)
    return [part.strip() for part in parts if part.strip()]


def quoted(value: str) -> str:
    return '"' + value.replace('"', '""') + '"'


def as_one_item(value: str) -> str:
    return quoted(value) if re.search(r'[\s",|=]', value) else value


def unquoted(value: str) -> str:
    return re.sub(r'"((?:[^"]|"")*)"', lambda match: match[1].replace('""', '"'), value)


class Term(NamedTuple):
    key: str  # a column, or date, last or word
    values: tuple[str, ...]  # any of which will do
    negated: bool
    text: str  # as it is shown

    @classmethod
    def of(cls, key: str, values: Iterable[str], negated: bool = False) -> Self:
        values = tuple(values)
        return cls(
            key, values, negated, f"{key}{'!=' if negated else '='}{'|'.join(map(as_one_item, values))}"
        )


Terms = tuple[Term, ...]  # all of which must hold


def _parse_term(text: str) -> Term:
    key, relation, rest = match.groups() if (match := _TERM.fullmatch(text)) else ("date", "=", text)
    values: list[str] = []
    for value in split_outside_quotes(rest, r"\|") or [""]:
        if values and (inner := _TERM.fullmatch(value)):
            if (inner[1].lower(), inner[2]) != (key.lower(), relation):
                raise UserError(f"| joins values of one kind, as in {key}=a|b. It cannot add {value}.")
            value = inner[3]
        values.append(unquoted(value))
    return Term(key.lower(), tuple(values), relation == "!=", text)


def parse_terms(text: str) -> Terms:
    return tuple(map(_parse_term, split_outside_quotes(text, ",")))


def terms_text(terms: Terms) -> str:
    return ",".join(term.text for term in terms)

"""A line as items: spaces split, double quotes hold, and variables are filled in afterwards."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from wordshell.corpora.errors import UsageError, UserError
from wordshell.corpora.selecting.terms import unquoted
from wordshell.models.options import Expression

_ITEM = re.compile(r'(?:"(?:[^"]|"")*"|[^\s"]+|")+')
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_SIGNS = {"+": 1, "-": -1}


@dataclass(frozen=True)
class Item:
    raw: str
    start: int
    variables: Mapping[str, str]

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def quoted(self) -> bool:
        return self.raw.startswith('"')

    @property
    def is_option(self) -> bool:
        """Only what is typed can be an option, a command or a sign. A variable's value never is."""
        return bool(re.match(r"--[A-Za-z]", self.raw))

    def _lookup(self, match: re.Match[str]) -> str:
        if match[1] not in self.variables:
            raise UserError(
                f"${{{match[1]}}} is not defined. Give it after the file's name: {match[1]}=VALUE."
            )
        return self.variables[match[1]]

    @property
    def as_typed(self) -> str:
        return _VARIABLE.sub(self._lookup, self.raw)

    @property
    def value(self) -> str:
        if self.raw.count('"') % 2:
            raise UsageError(f'A quote is not closed in {self.raw}. Write "" for a quote inside quotes.')
        return _VARIABLE.sub(self._lookup, unquoted(self.raw))

    @property
    def as_selection(self) -> str:
        """The item in the selection language, where a variable inside a term is one quoted value."""
        value = self.value
        if _VARIABLE.fullmatch(self.raw) or re.fullmatch(r'"(?:[^"]|"")*"', self.raw):
            return value

        def fill(match: re.Match[str]) -> str:
            escaped = self._lookup(match).replace('"', '""')
            inside_quotes = self.raw.count('"', 0, match.start()) % 2
            return escaped if inside_quotes or re.fullmatch(r"[\w.-]+", escaped) else f'"{escaped}"'

        return _VARIABLE.sub(fill, self.raw)


def split(line: str, variables: Mapping[str, str] | None = None) -> list[Item]:
    if '"' not in line and re.search(r"(?:^|[\s=|])“[^“]*”", line):
        line = line.translate(_STRAIGHT_QUOTES)  # pasted from a word processor
    return [Item(match[0], match.start(), variables or {}) for match in _ITEM.finditer(line)]


def is_blank(line: str, number: int = 0) -> bool:
    """Whether a line is empty or a comment."""
    line = line.strip()
    return line in ("", "#") or line.startswith(("# ", "#\t")) or (number == 1 and line.startswith("#!"))


def has_sign(items: Sequence[Item]) -> bool:
    return any(item.raw in _SIGNS for item in items)


def is_expression(items: Sequence[Item]) -> bool:
    """Words alternating with a lone + or -."""
    return len(items) % 2 == 1 and all((item.raw in _SIGNS) == at % 2 for at, item in enumerate(items))


def expression(items: Sequence[Item]) -> Expression:
    if not is_expression(items):
        raise UsageError('Write words with a lone + or - between them, and quote phrases: "new york" - city.')
    return [(_SIGNS[items[at - 1].raw] if at else 1, items[at].value) for at in range(0, len(items), 2)]


def selection_text(items: Sequence[Item]) -> str:
    return ",".join(filter(None, (item.as_selection.strip(",") for item in items)))


def sides(items: Sequence[Item]) -> list[str]:
    """The selections on each side of `vs`."""
    if "vs" in (items[0].raw.lower(), items[-1].raw.lower()):
        raise UsageError("Write one selection, or two with vs between them: 2013 vs 2020.")
    parts = groupby(items, lambda item: item.raw.lower() == "vs")
    return [selection_text(list(part)) for is_vs, part in parts if not is_vs]

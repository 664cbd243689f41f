"""An option is declared once, as the annotation of a parameter or field: `Annotated[int, Option(...)]`.

The library checks values by it, and the shell derives its parsing, help and completion from it.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any, Literal, Self, cast

from wordshell.corpora.errors import UsageError

# Takes a value or its typed form, and returns the value. Raises ValueError with what it expected.
Parser = Callable[[Any], Any]
Kind = Literal["", "flag", "selection", "expression", "path", "corpus", "word", "topic", "text", "command"]


def any_text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("text")
    return value


def lower_case(value: Any) -> str:
    return any_text(value).lower()


def whole(least: int, most: int) -> Callable[[Any], int]:
    def parse(value: Any) -> int:
        is_whole = (
            re.fullmatch(r"[0-9]{1,18}", value) if isinstance(value, str) else isinstance(value, Integral)
        )
        if isinstance(value, bool) or not (is_whole and least <= int(value) <= most):
            raise ValueError(f"a whole number from {least:,} to {most:,}")
        return int(value)

    return parse


def decimal(least: float, most: float) -> Callable[[Any], float]:
    def parse(value: Any) -> float:
        is_number = (
            re.fullmatch(r"[0-9]*\.?[0-9]+", value) if isinstance(value, str) else isinstance(value, Real)
        )
        if not (is_number and least <= float(value) <= most):
            raise ValueError(f"a number from {least:g} to {most:g}")
        return float(value)

    return parse


def byte_size(value: Any) -> int:
    if isinstance(value, int) and value > 0:
        return value
    if not (match := re.fullmatch(r"([0-9]{0,12}\.?[0-9]{1,6})([kmgt])(?:i?b)?", str(value).lower())):
        raise ValueError("a size such as 500KB, 20MB or 4GB")
    return max(1, int(float(match[1]) * 1000 ** ("kmgt".index(match[2]) + 1)))


@dataclass(frozen=True)
class Option:
    metavar: str = ""
    help: str = ""
    parse: Parser = any_text
    kind: Kind = ""  # what its values are, for splitting a line and for completion
    choices: tuple[str, ...] = ()  # to offer

    def accept(self, name: str, value: Any) -> Any:
        try:
            return self.parse(value)
        except ValueError as expected:
            raise UsageError(f"{name} takes {expected}, not '{value}'.") from None


def flag(help: str) -> Option:
    def parse(value: Any) -> bool:
        if value not in (True, False):
            raise ValueError("True or False")
        return bool(value)

    return Option("", help, parse, "flag")


def choice(help: str, *choices: str) -> Option:
    def parse(value: Any) -> str:
        if str(value).lower() not in choices:
            raise ValueError(" or ".join(choices))
        return str(value).lower()

    return Option("", help, parse, choices=choices)


def option_in(annotation: Any) -> Option | None:
    return next((item for item in getattr(annotation, "__metadata__", ()) if isinstance(item, Option)), None)


def options_of(settings: type[Any]) -> dict[str, Option]:
    """The options among a dataclass's fields, by name."""
    return {field.name: option for field in fields(settings) if (option := option_in(field.type))}


def take(given: dict[str, Any], options: Mapping[str, Option]) -> dict[str, Any]:
    """Remove these options from `given`, and return them."""
    return {name: given.pop(name) for name in options if name in given}


class Checked:
    """A base for frozen dataclasses whose options check themselves."""

    def __post_init__(self) -> None:
        for name, option in options_of(type(self)).items():
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, option.accept(name, value))

    def changed(self, **changes: Any) -> Self:
        return replace(cast(Any, self), **changes)  # type: ignore[no-any-return]


SEED = Option("N", "The seed of all random choices (default 0)", whole(0, 2**32 - 1))

"""A command is declared once, as a function. Parsing, help, completion and the reference derive from that.

Its positional parameters are its arguments. Its options are the keywords of the library method that it names,
which reach it as `**options`, and any keywords of its own. The docstring's first line is the summary, and its
indented lines are examples.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar, cast

from wordshell.corpora.options import Option, option_in
from wordshell.models.options import Force, Name, Title
from wordshell.repl.output.reply import Reply


class Takes(Enum):
    NOTHING = auto()  # a flag
    ONE = auto()  # one item
    VALUES = auto()  # all remaining items, as strings
    ITEMS = auto()  # all remaining items, for the command to take apart
    TEXT = auto()  # the rest of the line as typed
    EXPRESSION = auto()  # items up to the next option
    SELECTION = auto()  # a selection's text


_TAKES_BY_KIND = {"flag": Takes.NOTHING, "expression": Takes.EXPRESSION, "selection": Takes.SELECTION}


@dataclass(frozen=True)
class Param(Option):
    """An option or argument as a line has it."""

    takes: Takes = Takes.ONE
    name: str = ""
    default: Any = None
    required: bool = False
    spelled: str = ""  # its flag, where that is not its name

    @classmethod
    def of(cls, option: Option, name: str, default: Any = None) -> "Param":
        if not isinstance(option, Param):
            takes = _TAKES_BY_KIND.get(option.kind, Takes.ONE)
            option = Param(
                **vars(option), takes=takes, required=True, spelled="--as" if option is NAME else ""
            )
        is_required = default is inspect.Parameter.empty
        return replace(
            option,
            name=name,
            default=None if is_required else default,
            required=option.required and is_required,
        )

    @property
    def flag(self) -> str:
        return self.spelled or "--" + self.name.rstrip("_").replace("_", "-")

    @property
    def shown(self) -> str:
        return self.metavar or "|".join(self.choices)


NAME, FORCE = option_in(Name), cast(Option, option_in(Force))
TITLE = cast(Option, option_in(Title))
SAVE = Option("FILE", "Also write a .csv, .json, .md, .html, .xlsx, .png or .svg file", kind="path")
SAVE_WITHOUT_FIGURE = replace(SAVE, help="Also write a .csv, .json, .md, .html or .xlsx file")

Function = TypeVar("Function", bound=Callable[..., Reply | None])


def _declared(function: Callable[..., Any] | None) -> dict[str, inspect.Parameter]:
    """A function's parameters that have an Option."""
    parameters = inspect.signature(function).parameters if function else {}
    return {name: parameter for name, parameter in parameters.items() if option_in(parameter.annotation)}


def _param(parameter: inspect.Parameter) -> Param:
    return Param.of(cast(Option, option_in(parameter.annotation)), parameter.name, parameter.default)


@dataclass
class Command:
    name: str
    function: Callable[..., Reply | None]
    method: Callable[..., Any] | None  # of the library
    more_options: Mapping[str, Option]  # that the method takes as **options
    saves: bool
    draws: bool  # Its usual reply has a chart or a table, of which a figure can be made.
    uses_corpus: bool
    replayable: bool  # worth keeping in a saved history
    paged: bool  # It is read from the top, so it must not scroll off the screen.

    @cached_property
    def arguments(self) -> list[Param]:
        """An argument without an Option of its own has that of the method's parameter of the same name."""
        declared = _declared(self.method) | _declared(self.function)
        own = list(inspect.signature(self.function).parameters.values())[1:]
        return [_param(declared[one.name]) for one in own if one.kind == one.POSITIONAL_OR_KEYWORD]

    @cached_property
    def own_options(self) -> dict[str, Param]:
        """By name: the options that reach the function."""
        declared = _declared(self.method) | _declared(self.function)
        keywords = {name: _param(one) for name, one in declared.items() if one.kind == one.KEYWORD_ONLY}
        return keywords | {name: Param.of(option, name) for name, option in self.more_options.items()}

    @cached_property
    def options(self) -> dict[str, Param]:
        """By flag."""
        save = SAVE if self.draws else SAVE_WITHOUT_FIGURE
        shared = {"save": save, "title": TITLE, "force": FORCE} if self.saves else {}
        saving = {name: Param.of(option, name) for name, option in shared.items()}
        return {param.flag: param for param in (self.own_options | saving).values()}

    @property
    def family(self) -> str:
        return self.function.__module__.rpartition(".")[2].capitalize()

    @cached_property
    def _doc(self) -> list[str]:
        return (inspect.getdoc(self.function) or "").split("\n")

    @property
    def summary(self) -> str:
        return self._doc[0]

    @property
    def details(self) -> str:
        return " ".join(line for line in self._doc[1:] if line and not line.startswith(" "))

    @property
    def examples(self) -> list[str]:
        return [line.strip() for line in self._doc[1:] if line.startswith(" ")]

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(p.shown if p.required else f"[{p.shown}]" for p in self.arguments)])


COMMANDS: dict[str, Command] = {}


def command(
    method: Callable[..., Any] | None = None,
    *more_options: Mapping[str, Option],
    saves: bool = True,
    draws: bool = True,
    uses_corpus: bool = True,
    replayable: bool = True,
    paged: bool = False,
) -> Callable[[Function], Function]:
    def declare(function: Function) -> Function:
        name = function.__name__.rstrip("_")
        options = {key: option for some in more_options for key, option in some.items()}
        COMMANDS[name] = Command(
            name, function, method, options, saves, draws, uses_corpus, replayable, paged
        )
        return function

    return declare

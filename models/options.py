"""The options that several of the library's methods have."""

import inspect
import os
import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any, ParamSpec, TypeVar

from wordshell.corpora.compute.work import Resources
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.options import Option, choice, flag, lower_case, option_in, options_of, whole
from wordshell.corpora.selecting.periods import STEPS
from wordshell.corpora.selecting.terms import unquoted
from wordshell.models.registry import MAIN_MODELS

Expression = list[tuple[int, str]]  # terms, each with a sign of 1 or -1

Top = Annotated[int, Option("N", "How many to list", whole(1, 10_000_000))]
In = Annotated[str, Option("SELECTION", "Only these documents", kind="selection")]
By = Annotated[str | None, choice("The length of a period (default: by the span of the dates)", *STEPS)]
Content = Annotated[bool, flag("Leave out stop words")]
Clusters = Annotated[int | None, Option("N", "Cut the tree into this many clusters", whole(1, 500))]
DEFAULT_LEXICON = "auto"
LexiconName = Annotated[
    str | os.PathLike[str],
    Option("auto|labmt|vader|FILE", "The scorer; a file has a word and a rating a line", os.fspath, "path"),
]
Language = Annotated[
    str | None, Option("CODE", "The text's language, such as es (default: guessed)", lower_case)
]
With = Annotated[
    str | None, Option("NAME", "Mix in another corpus, or `everyday`, by a fitted weight", kind="corpus")
]
Force = Annotated[bool, flag("Do not ask before replacing or deleting")]
Name = Annotated[str | None, Option("NAME", "The corpus's name (default: the file's)")]
ModelName = Annotated[str, choice("", "vectors", "predictor")]
Reset = Annotated[bool, flag("Forget the remembered settings first")]
Title = Annotated[str | None, Option("TEXT", "A title of your own")]
FilePath = str | os.PathLike[str]


def _model_names(value: Any) -> list[str]:
    names = value.lower().split(",") if isinstance(value, str) else value
    if not (isinstance(names, list | tuple) and names and set(names) <= set(MAIN_MODELS)):
        raise ValueError(f"some of {','.join(MAIN_MODELS)}")
    return [name for name in MAIN_MODELS if name in names]


def _topic_range(value: Any) -> tuple[int, int]:
    text = "..".join(map(str, value)) if isinstance(value, tuple) else str(value)
    match = re.fullmatch(r"([0-9]{1,3})\.\.([0-9]{1,3})", text)
    if not (match and 2 <= int(match[1]) < int(match[2]) <= 200):
        raise ValueError("a range of topics within 2..200, such as 5..60")
    return int(match[1]), int(match[2])


def expression_of(query: str | Expression) -> Expression:
    """From text such as `new york - city + country`. Only a sign between spaces is one."""
    if not isinstance(query, str):
        return query
    first, *rest = re.split(r"\s+([+-])\s+", query.strip())
    signs = [1, *(1 if sign == "+" else -1 for sign in rest[::2])]
    return [(sign, unquoted(term)) for sign, term in zip(signs, [first, *rest[1::2]], strict=True)]


def expression_text(terms: Expression) -> str:
    return " ".join(f"{'+' if sign > 0 else '-'} {term}" for sign, term in terms).removeprefix("+ ")


Only = Annotated[
    str | Sequence[str] | None,
    Option("MODELS", "Some of vectors,topics,predictor,meaning", _model_names, choices=MAIN_MODELS),
]
TopicRange = Annotated[str | tuple[int, int] | None, Option("5..60", "", _topic_range)]
LOADING_OPTIONS = options_of(LoadOptions)
PRETRAINED_OPTIONS = {
    "pretrained": flag("Also use pretrained models, downloading them once; remembered for the corpus"),
    "no_pretrained": flag("Go back to the built-in models alone"),
}
RESOURCE_OPTIONS = options_of(Resources)

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def checked(method: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Check each argument by the Option in its annotation."""

    @wraps(method)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        bound = inspect.signature(method).bind(*arguments, **keywords)
        for name, value in bound.arguments.items():
            parameter = bound.signature.parameters[name]
            if (option := option_in(parameter.annotation)) and value is not parameter.default:
                bound.arguments[name] = option.accept(name, value)
        return method(*bound.args, **bound.kwargs)

    return call

"""What every family of questions starts from: a corpus and a selection of it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, Self, TypeVar

from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import Terms, parse_terms, terms_text
from wordshell.models.opened import OpenCorpus
from wordshell.models.options import Arguments, checked
from wordshell.models.results import Result

if TYPE_CHECKING:
    from wordshell.models.library import Library

Answer = TypeVar("Answer", bound=Result[Any, Any])
Asked = TypeVar("Asked", bound="Questions")


def question(
    method: Callable[Concatenate[Asked, Arguments], Answer],
) -> Callable[Concatenate[Asked, Arguments], Answer]:
    """Check the options, and say on the result which corpus answered and whether it ignored the selection."""
    checked_method = checked(method)

    @wraps(method)
    def ask(self: Asked, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        found = checked_method(self, *arguments, **keywords)
        ignored = "" if found.selection else terms_text(self.terms)
        return replace(found, corpus=found.corpus or self.name, ignored_selection=ignored)

    return ask


@dataclass(frozen=True)
class Questions:
    library: "Library" = field(repr=False)
    name: str
    terms: Terms = ()

    @property
    def opened(self) -> OpenCorpus:
        """The stored arrays and models beneath the answers."""
        return self.library.opened[self.name]

    def select(self, selection: str) -> Self:
        """Only these documents. It answers what its corpus does."""
        return replace(self, terms=self.terms + parse_terms(selection))

    def _selected(self, *selections: str) -> Selection:
        terms = self.terms + tuple(term for selection in selections for term in parse_terms(selection))
        return Selection(self.opened.corpus(), terms).require_text()

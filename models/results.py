"""What every question returns."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields, is_dataclass
from html import escape
from types import NoneType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, get_args

if TYPE_CHECKING:
    from wordshell.models.warnings import Caveat

Row = TypeVar("Row")
Summary = TypeVar("Summary")

# Marks a row's dictionary whose keys come from the data, such as kept columns. They are keys of the row.
INLINE = {"inline": True}


class InlineKeys:
    """A base for rows with an INLINE field, whose keys are then attributes too: `row.airline`."""

    def __getattr__(self, name: str) -> Any:
        for entry in fields(cast(Any, self)):
            if entry.metadata == INLINE and name in (inline := vars(self).get(entry.name, {})):
                return inline[name]
        raise AttributeError(name)


def number_or_none(number: float) -> Any:
    return None if math.isnan(number) else number


def _keyed(row: Any) -> dict[str, Any]:
    """An inline key that a field has taken gets `col.` before it, as in a selection."""
    keyed: dict[str, Any] = {}
    for entry in fields(row):
        value = getattr(row, entry.name)
        if entry.metadata == INLINE:
            taken = vars(row).keys() - {entry.name}
            keyed |= {f"col.{key}" if key in taken else key: inner for key, inner in value.items()}
        else:
            keyed[entry.name] = value
    return keyed


def plain(value: Any) -> Any:
    """A row or summary as dictionaries, lists and built-in values."""
    if value is None or type(value) in (str, int, float):
        return value
    if is_dataclass(value):
        return plain(_keyed(value))
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [plain(inner) for inner in value]
    return value.item() if hasattr(value, "item") else value


@dataclass(frozen=True)
class Result(Generic[Row, Summary]):
    """Rows and the summary are dataclasses, whose fields are the keys of the shell's JSON."""

    rows: list[Row]
    summary: Summary
    _: KW_ONLY
    warnings: "Sequence[Caveat]" = ()
    corpus: str | None = None
    selection: str = ""
    ignored_selection: str = (
        ""  # a selection that the question cannot honour, as a model is of the whole corpus
    )

    def to_pandas(self) -> Any:
        """The rows as a DataFrame. A result that is only a summary gives that as its one row."""
        import pandas as pd

        row_type = declared_types(type(self))[0][0]
        if not self.rows and row_type is NoneType:
            return pd.DataFrame([plain(self.summary)])
        columns = None if self.rows else [entry.name for entry in fields(row_type) if not entry.metadata]
        return pd.DataFrame(plain(self.rows), columns=columns)

    def _repr_html_(self) -> str:
        # pandas escapes the cells, and the classes keep a notebook from reading $ as mathematics.
        table = self.to_pandas().to_html(max_rows=60, classes=["tex2jax_ignore", "mathjax_ignore"])
        return str(table) + "".join(f"<pre>{escape(repr(warning))}</pre>" for warning in self.warnings)


def declared_types(result: type[Result[Any, Any]]) -> list[tuple[Any, ...]]:
    """The classes that a result's rows may have, and those that its summary may have."""
    return [get_args(declared) or (declared,) for declared in get_args(vars(result)["__orig_bases__"][0])]

"""The objects of a tree of lists and dictionaries, each as one flat row."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from wordshell.corpora.readers.tables.columns import BODY_NAMES, INHERITED

Fields = dict[str, Any]
Place = tuple[str, ...]
# What a conversation or a post hands down to the records in it: when, who, what it is called, where it is.
_HANDED_DOWN = re.compile(
    r"(?i)date|time|created|published|author|from|sender|speaker|user|name|title|subject|id$|url|link|box|address"
)
_ID = re.compile(r"\d|^-[\w-]{15,}$")


class Found(NamedTuple):
    place: Place  # the keys that lead to its list
    fields: Fields  # an object inside gives `user.name`, an enclosing one `parent.title`


def _is_collection(value: Fields) -> bool:
    """Whether an object is a list in all but name: records under their ids, or alike and with text."""
    if not all(isinstance(inner, dict) for inner in value.values()):
        return False
    if all(_ID.search(key) or inner.get("id") == key for key, inner in value.items()):
        return True
    shared = set.intersection(*map(set, value.values()))
    return len(value) > 1 and len(shared) > 1 and not BODY_NAMES.isdisjoint(shared)


def _flatten(value: Fields, prefix: str, fields: Fields, lists: list[tuple[str, list[Any]]]) -> None:
    for key, inner in value.items():
        name = prefix + key
        if isinstance(inner, dict):
            if _is_collection(inner):
                lists.append((name, list(inner.values())))
            else:
                _flatten(inner, f"{name}.", fields, lists)
        elif isinstance(inner, list):
            if plain := [str(item) for item in inner if isinstance(item, str | int | float)]:
                fields[name] = ("\n" if key in BODY_NAMES or key == "parts" else ", ").join(plain)
            if len(plain) < len(inner):
                lists.append((name, inner))
        elif inner is not None:
            fields[name] = inner


@lru_cache(maxsize=4096)
def _inherited_name(name: str) -> str | None:
    return INHERITED + name if name.count(".") < 2 and _HANDED_DOWN.search(name) else None


def walk(value: Any, place: Place = (), inherited: Fields | None = None) -> Iterator[Found]:
    """Each object before those in its lists. The nearest enclosing object has the last word on a field."""
    if isinstance(value, list):
        for item in value:
            yield from walk(item, place, inherited)
    elif isinstance(value, dict):
        fields: Fields = {}
        lists: list[tuple[str, list[Any]]] = []
        _flatten(value, "", fields, lists)
        yield Found(place, fields | inherited if inherited else fields)
        if lists := [(name, items) for name, items in lists if items]:
            own = {key: cell for name, cell in fields.items() if (key := _inherited_name(name))}
            for name, items in lists:
                yield from walk(items, (*place, name), (inherited or {}) | own)

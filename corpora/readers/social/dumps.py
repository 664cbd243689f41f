"""Posts as an API's client dumps them: a line each, in one list, or in pages."""

import json
import re
from collections.abc import Callable
from typing import Any

from wordshell.corpora.readers.json_values import converted, json_value
from wordshell.corpora.readers.records import Record, Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.json_lines import first_object, objects

_PAGE_KEYS = ("data", "statuses", "tweets")
_BEFORE_FIRST_POST = re.compile(rf'\s*(?:\{{\s*"(?:{"|".join(_PAGE_KEYS)})"\s*:\s*)?(?:\[\s*)?(?=\{{)')


def first_post(source: Source) -> dict[str, Any]:
    """Empty if there is none, or if the user named the text's column and so wants a table."""
    opening = _BEFORE_FIRST_POST.match(source.head)
    if source.options.text:
        return {}
    try:
        return dict(
            json.JSONDecoder(strict=False).raw_decode(source.head, opening.end() if opening else 0)[0]
        )
    except (ValueError, TypeError, RecursionError):
        return first_object(source)


def _unpaged(value: Any) -> list[Any]:
    """Twitter's API v2 lists a page's authors apart from its posts, so each post is given its own."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    posts = next((value[key] for key in _PAGE_KEYS if isinstance(value.get(key), list | dict)), None)
    if posts is None:
        return [value]
    posts = posts if isinstance(posts, list) else [posts]
    match value:
        case {"includes": {"users": list(users)}}:
            by_id = {str(user.get("id")): user for user in users if isinstance(user, dict)}
            for post in posts:
                if isinstance(post, dict):
                    post.setdefault("author", by_id.get(str(post.get("author_id"))))
    return posts


def dumped_posts(source: Source, convert: Callable[[dict[str, Any]], Record | Skipped]) -> Records:
    is_one_value = re.match(r"\s*(?:\[|\{\s*\n)", source.head)
    values = [(yield from json_value(source.text()))] if is_one_value else objects(source)
    yield from converted((post for value in values for post in _unpaged(value)), convert)

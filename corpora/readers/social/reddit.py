"""Reddit and Pushshift dumps of comments and submissions."""

from typing import Any

from wordshell.corpora.readers.json_values import converted
from wordshell.corpora.readers.markup import unescape
from wordshell.corpora.readers.records import Record, Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.json_lines import first_object, objects

NAME = "reddit-jsonl"
_GONE = ("[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]")


def recognise(source: Source) -> bool:
    keys = first_object(source).keys()
    return "created_utc" in keys and bool({"body", "selftext"} & keys)


def _post(post: dict[str, Any]) -> Record | Skipped:
    parts = [part for key in ("title", "selftext", "body") if (part := post.get(key)) and part not in _GONE]
    author = post.get("author")
    if not parts or author == "AutoModerator":
        return Skipped("bot", parts[0]) if parts else Skipped("deleted post")
    columns = {"subreddit": str(post["subreddit"])} if post.get("subreddit") else None
    return Record(
        unescape("\n".join(parts)), post.get("created_utc"), None if author in _GONE else author, columns
    )


def read(source: Source) -> Records:
    return converted(objects(source), _post)

"""Reddit and Pushshift dumps of comments and submissions."""

import re
from typing import Any

from wordshell.corpora.readers.markup import unescape
from wordshell.corpora.readers.message_text import Markup, own_words
from wordshell.corpora.readers.records import Record, Records, Skipped, filled
from wordshell.corpora.readers.social.dumps import dumped_posts, first_post
from wordshell.corpora.readers.source import Source

NAME = "reddit-jsonl"
_MARKUP = Markup.MARKDOWN | Markup.QUOTES
_GONE = re.compile(r"(?i)\[ ?(?:deleted|removed)(?: by .*)? ?\]\s*")


def recognise(source: Source) -> bool:
    keys = first_post(source).keys()
    return "created_utc" in keys and bool({"body", "selftext"} & keys)


def _unless_gone(field: str | None) -> str:
    return "" if not field or _GONE.fullmatch(field) else field


def _post(post: dict[str, Any]) -> Record | Skipped:
    title, body = _unless_gone(post.get("title")), _unless_gone(post.get("selftext") or post.get("body"))
    author = _unless_gone(post.get("author"))
    if not (title or body):
        return Skipped("deleted post")
    if author == "AutoModerator":
        return Skipped("bot", title or body)
    if author.endswith("-ModTeam") or (post.get("distinguished") == "moderator" and "removed" in body):
        return Skipped("notice", title or body)
    link = post.get("permalink")
    columns = filled(
        subreddit=post.get("subreddit"),
        id=post.get("id"),
        permalink=f"https://www.reddit.com{link}" if str(link).startswith("/") else link,
        url=None if post.get("is_self") else post.get("url"),
        score=post.get("score"),
    )
    text = f"{unescape(title)}\n{own_words(body, _MARKUP)}"
    return Record(text, post.get("created_utc"), author or None, columns)


def read(source: Source) -> Records:
    return dumped_posts(source, _post)

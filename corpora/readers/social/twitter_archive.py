"""A Twitter/X archive: the owner's posts, with long ones whole."""

import re
from datetime import datetime
from typing import Any

from wordshell.corpora.readers.json_values import converted, json_value
from wordshell.corpora.readers.markup import unescape
from wordshell.corpora.readers.records import Record, Records, Skipped, Unreadable
from wordshell.corpora.readers.source import Source

NAME = "twitter-archive"
HAS_RETWEETS = True
_PREFIX = re.compile(r"\s*window\.YTD\.(\w+)\.part\d+\s*=")


def recognise(source: Source) -> bool:
    return bool(_PREFIX.match(source.head))


def _note(entry: dict[str, Any], author: str | None) -> Record:
    note = entry.get("noteTweet", entry)
    return Record(unescape(note.get("core", note)["text"]), note["createdAt"], author)


def read(source: Source) -> Records:
    kind = found[1] if (found := _PREFIX.match(source.head)) else "tweets"
    if kind not in ("tweet", "tweets", "note_tweet", "community_tweet"):
        raise Unreadable("a part of a Twitter archive without posts", "load tweets.js or the whole archive")
    account = re.search(r'"username"\s*:\s*"(\w+)"', source.beside("account.js"))
    author = account[1] if account else None
    entries = yield from json_value(_PREFIX.sub("", source.text(), count=1))
    if kind == "note_tweet":
        yield from converted(entries, lambda entry: _note(entry, author))
        return
    note_times = re.findall(r'"createdAt"\s*:\s*"([\dT:-]{19})', source.beside("note-tweet.js"))
    long_posts = {
        datetime.fromisoformat(f"{time}Z").timestamp() + slack for time in note_times for slack in (-1, 0, 1)
    }

    def post(entry: dict[str, Any]) -> Record | Skipped:
        tweet = entry.get("tweet", entry)
        text = unescape(tweet.get("full_text") or tweet["text"])
        date = tweet["created_at"]
        if (
            long_posts
            and len(text) > 100
            and datetime.strptime(date, "%a %b %d %H:%M:%S %z %Y").timestamp() in long_posts
        ):
            return Skipped("opening of a long post, kept whole", text)
        return Record(text, date, author)

    yield from converted(entries, post)

"""A Twitter/X archive: the owner's posts, each in its last version, with long ones whole."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from rapidfuzz import fuzz

from wordshell.corpora.readers.json_values import converted, json_value, side_file_value
from wordshell.corpora.readers.markup import unescape
from wordshell.corpora.readers.records import Record, Records, Skipped, Unreadable, shaped
from wordshell.corpora.readers.social.tweet_dump import tweet_columns, whole_text
from wordshell.corpora.readers.source import Source

NAME = "twitter-archive"
HAS_RETWEETS = True
SAME_OPENING = 85  # of 100. The two differ in their links, and in the names that a reply starts with.
_PREFIX = re.compile(r"\s*window\.YTD\.(\w+)\.part\d+\s*=")
_POSTS_FILE = re.compile(r"(?:community-)?tweets?(?:-part\d+)?\.js")


def recognise(source: Source) -> bool:
    return bool(_PREFIX.match(source.head))


def _entries(text: str) -> list[Any]:
    """Those of a file beside the one being read."""
    entries = side_file_value(_PREFIX.sub("", text, count=1))
    return entries if isinstance(entries, list) else []


def _note(entry: dict[str, Any]) -> Record:
    note = entry.get("noteTweet", entry)
    return Record(unescape(note.get("core", note)["text"]), datetime.fromisoformat(note["createdAt"]))


class _LongPosts:
    """They are whole only in note-tweet.js, which shares no id with the posts. Time and words match them."""

    def __init__(self, entries: list[Any]) -> None:
        self._by_second: dict[int, list[str]] = {}
        for note in converted(entries, _note):
            if isinstance(note, Record):
                self._by_second.setdefault(int(note.date.timestamp()), []).append(note.text)

    def whole(self, tweet: dict[str, Any]) -> str | None:
        if not self._by_second:
            return None
        second = int(datetime.strptime(tweet["created_at"], "%a %b %d %H:%M:%S %z %Y").timestamp())
        near = [text for slack in (0, -1, 1) for text in self._by_second.get(second + slack, ())]
        opening = re.sub(r"^(?:@\w+ )+|https?://\S+|…", "", whole_text(tweet)).strip()
        if not near or len(opening) < 50:  # A few words can be found in any long post.
            return None
        likeness, text = max((fuzz.partial_ratio(opening, text), text) for text in near)
        return text if likeness >= SAME_OPENING else None


def _later_versions(tweet: dict[str, Any]) -> list[str]:
    match tweet.get("edit_info"):
        case {"initial": {"editTweetIds": ids}} | {"edit": {"editControlInitial": {"editTweetIds": ids}}}:
            return [later for later in ids if int(later) > int(tweet.get("id_str") or tweet["id"])]
    return []


def _posts(entries: list[Any], long_posts: _LongPosts, author: str | None) -> Iterator[Record | Skipped]:
    tweets = [entry.get("tweet", entry) if isinstance(entry, dict) else entry for entry in entries]
    ids = {str(tweet.get("id_str") or tweet.get("id")) for tweet in tweets if isinstance(tweet, dict)}

    def post(tweet: dict[str, Any]) -> Record | Skipped:
        text = long_posts.whole(tweet) or whole_text(tweet)
        if ids.intersection(_later_versions(tweet)):
            return Skipped("replaced by its edit", text)
        return Record(text, tweet["created_at"], author, tweet_columns(tweet, author))

    return converted(tweets, post)


def _notes_without_posts(source: Source, entries: list[Any], author: str | None) -> Records:
    """The others are read with their posts, which have the ids and the likes."""
    long_posts = _LongPosts(entries)
    files = (path.name for path in source.neighbours if path.parent == source.path.parent)
    posts = [
        entry for name in files if _POSTS_FILE.fullmatch(name) for entry in _entries(source.beside(name))
    ]
    matched = converted(posts, lambda entry: Record(long_posts.whole(entry.get("tweet", entry)) or ""))
    with_posts = {record.text for record in matched if isinstance(record, Record)}
    for note in converted(entries, _note):
        if isinstance(note, Skipped):
            yield note
        elif note.text not in with_posts:
            yield Record(note.text, note.date.isoformat(), author)


def read(source: Source) -> Records:
    kind = found[1] if (found := _PREFIX.match(source.head)) else "tweets"
    if kind not in ("tweet", "tweets", "note_tweet", "community_tweet"):
        raise Unreadable("a part of a Twitter archive without posts", "load tweets.js or the whole archive")
    account = re.search(r'"username"\s*:\s*"(\w+)"', source.beside("account.js"))
    author = account[1] if account else None
    value = yield from json_value(_PREFIX.sub("", source.text(), count=1))
    entries = shaped(value, list, "a list of posts")
    if kind == "note_tweet":
        yield from _notes_without_posts(source, entries, author)
    else:
        yield from _posts(entries, _LongPosts(_entries(source.beside("note-tweet.js"))), author)

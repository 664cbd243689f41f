"""Tweets dumped a line each by snscrape or from Twitter's API."""

from typing import Any

from wordshell.corpora.readers.json_values import converted
from wordshell.corpora.readers.markup import unescape
from wordshell.corpora.readers.records import Record, Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.json_lines import first_object, objects

NAME = "tweet-jsonl"
HAS_RETWEETS = True


def recognise(source: Source) -> bool:
    first = first_object(source)
    return "snscrape.modules.twitter" in str(first.get("_type")) or bool(
        {"retweetedTweet", "retweet_count"} & first.keys() and isinstance(first.get("user"), dict)
    )


def _tweet(tweet: dict[str, Any]) -> Record | Skipped:
    fields = tweet | tweet.get("extended_tweet", {})
    text = unescape(next(filter(None, map(fields.get, ("rawContent", "content", "full_text", "text"))), ""))
    user = tweet.get("user") or {}
    return Record(
        text,
        tweet.get("date") or tweet.get("created_at"),
        user.get("username") or user.get("screen_name"),
        is_retweet=bool(tweet.get("retweetedTweet") or tweet.get("retweeted_status")),
    )


def read(source: Source) -> Records:
    return converted(objects(source), _tweet)

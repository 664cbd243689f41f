"""Tweets dumped by snscrape or from Twitter's API, in either of its versions."""

from typing import Any

from wordshell.corpora.readers.markup import unescape
from wordshell.corpora.readers.records import Record, Records, filled
from wordshell.corpora.readers.social.dumps import dumped_posts, first_post
from wordshell.corpora.readers.source import Source

NAME = "tweet-jsonl"
HAS_RETWEETS = True


def recognise(source: Source) -> bool:
    first = first_post(source)
    return bool(
        "snscrape.modules.twitter" in str(first.get("_type"))
        or ({"retweetedTweet", "retweet_count"} & first.keys() and isinstance(first.get("user"), dict))
        or {"extended_tweet", "note_tweet", "edit_history_tweet_ids"} & first.keys()
        or "retweet_count" in str(first.get("public_metrics"))
        or {"id", "text", "author_id", "created_at"} == first.keys() - {"author", "lang"}
    )


def _first(fields: dict[str, Any], *keys: str) -> Any:
    return next((fields[key] for key in keys if fields.get(key) not in (None, "")), None)


def whole_text(tweet: dict[str, Any]) -> str:
    """A long post's `text` is only its opening. Shortened links are given their real addresses."""
    fields = tweet | (tweet.get("extended_tweet") or tweet.get("note_tweet") or {})
    text = unescape(_first(fields, "rawContent", "content", "full_text", "text") or "")
    for link in (fields.get("entities") or {}).get("urls") or ():
        if link.get("url") and link.get("expanded_url"):
            text = text.replace(link["url"], link["expanded_url"])
    return text


def tweet_columns(tweet: dict[str, Any], author: str | None) -> dict[str, str]:
    fields = tweet | (tweet.get("public_metrics") or {})
    number = _first(fields, "id_str", "id")
    return filled(
        id=number,
        url=fields.get("url") or (number and f"https://x.com/{author or 'i'}/status/{number}"),
        likes=_first(fields, "favorite_count", "like_count", "likeCount"),
        retweets=_first(fields, "retweet_count", "retweetCount"),
    )


def _tweet(tweet: dict[str, Any]) -> Record:
    user = _first(tweet, "user", "author") or {}
    handle = (
        user if isinstance(user, str) else _first(user, "username", "screen_name") or tweet.get("username")
    )
    original = _first(tweet, "retweetedTweet", "retweeted_status")
    is_retweet = bool(original) or any(
        other.get("type") == "retweeted" for other in tweet.get("referenced_tweets") or ()
    )
    text = whole_text(tweet)
    if isinstance(original, dict) and text.startswith("RT @") and (whole := whole_text(original)):
        text = f"{text.partition(': ')[0]}: {whole}"  # A retweet's own text is cut short.
    author = handle or tweet.get("author_id")
    date = _first(tweet, "date", "created_at")
    return Record(text, date, author and str(author), tweet_columns(tweet, handle), is_retweet)


def read(source: Source) -> Records:
    return dumped_posts(source, _tweet)

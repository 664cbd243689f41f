"""This folder's readers, in the order in which they are asked."""

from wordshell.corpora.readers.records import Reader
from wordshell.corpora.readers.social import reddit, tweet_dump, twitter_archive

SERVICES: tuple[Reader, ...] = (
    twitter_archive,
    reddit,
    tweet_dump,
)

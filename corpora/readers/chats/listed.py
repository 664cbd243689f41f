"""This folder's readers, in the order in which they are asked."""

from wordshell.corpora.readers.chats import (
    discord,
    facebook_html,
    facebook_legacy,
    messenger,
    slack,
    telegram,
)
from wordshell.corpora.readers.records import Reader

SERVICES: tuple[Reader, ...] = (
    discord,
    messenger,
    telegram,
    slack,
    facebook_legacy,
    facebook_html,
)

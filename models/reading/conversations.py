"""Documents as talk: whether a corpus is a chat, a message's neighbours, and who answers whom."""

from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus

SILENCE_HOURS = 4  # end a conversation: shorter than a night, longer than a meeting
# In talk most messages come from someone who has just spoken; in a stream of posts few do.
RECENT_MESSAGES, LEAST_RETURNING = 10, 0.6
SAMPLED_MESSAGES = 20_000


class Turns(NamedTuple):
    """Each has a value for every document."""

    starts_conversation: Array
    reply_seconds: Array  # since another person's message just before, and NaN where it is no reply


def is_chat(corpus: Corpus) -> bool:
    if len(corpus.authors) < 2:
        return False
    if "chat" in corpus.columns:
        return True
    authors = corpus.columns["author"].codes[:SAMPLED_MESSAGES]
    has_just_spoken = np.zeros(len(authors), bool)
    for back in range(1, RECENT_MESSAGES + 1):
        has_just_spoken[back:] |= authors[back:] == authors[:-back]
    return bool(has_just_spoken.mean() >= LEAST_RETURNING) and corpus.has_clock_times


def _chats(corpus: Corpus) -> Array:
    return corpus.columns["chat"].codes if "chat" in corpus.columns else np.zeros(len(corpus), np.int32)


def passages_around(corpus: Corpus, documents: Array, reach: int) -> list[Array]:
    """Each document with up to `reach` on each side of it in its own chat, in order."""
    chats = _chats(corpus)
    members = {chat: np.flatnonzero(chats == chat) for chat in set(chats[documents].tolist())}
    passages = []
    for document in documents.tolist():
        same_chat = members[chats[document]]
        place = int(same_chat.searchsorted(document))
        passages.append(same_chat[max(place - reach, 0) : place + reach + 1])
    return passages


def turns(corpus: Corpus) -> Turns:
    """Within each chat, the first message after a silence starts a conversation.

    Any other message that follows another person's is a reply. Undated messages are neither.
    """
    chats = _chats(corpus)
    order = np.argsort(chats[: corpus.dated], kind="stable")
    earlier, later = order[:-1], order[1:]
    gaps = (corpus.times[later] - corpus.times[earlier]).astype(np.int64)
    goes_on = (chats[earlier] == chats[later]) & (gaps <= SILENCE_HOURS * 3600)
    authors = corpus.columns["author"].codes
    is_reply = goes_on & (authors[earlier] != authors[later])
    starts = np.arange(len(corpus)) < corpus.dated
    starts[later[goes_on]] = False
    seconds = np.full(len(corpus), np.nan)
    seconds[later[is_reply]] = gaps[is_reply]
    return Turns(starts, seconds)

"""Documents grouped into conversations: each is one chat, sheet or list of one file."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, find_sorted
from wordshell.corpora.documents import MISSING, Documents
from wordshell.corpora.ingest.duplicates.fingerprint_kernels import fingerprint_texts

UNDATED = -(1 << 36)  # as a minute
COMMON_TEXT_USES = 6


class Message(NamedTuple):
    row: int  # among the documents
    text: int  # a fingerprint
    minute: int
    author: int  # a code, or MISSING
    size: int  # in bytes
    weight: float  # 1 / its text's uses in this conversation, so that a hundred "ok"s weigh as one message
    landmark: int  # a fingerprint that few other messages have, and that survives a change of time zone


@dataclass(eq=False)
class Conversation:
    is_new: bool
    chat: int  # a code, or MISSING
    minutes: Array  # of all its messages, ascending
    weights: Array  # of all its messages, in that order
    repeated: list[Message]  # only those whose text is in another conversation too

    @property
    def is_chat(self) -> bool:
        return self.chat != MISSING

    @property
    def first_minute(self) -> int:
        return int(self.minutes[0])

    @property
    def last_minute(self) -> int:
        return int(self.minutes[-1])

    @property
    def is_dated(self) -> bool:
        return self.first_minute != UNDATED

    def weight_between(self, first: int, last: int) -> float:
        return float(
            self.weights[self.minutes.searchsorted(first) : self.minutes.searchsorted(last, "right")].sum()
        )


def fingerprints_of(texts: Strings) -> Array:
    fingerprints = np.empty(len(texts), np.int64)
    fingerprint_texts(texts.blob, texts.offsets, fingerprints)
    return fingerprints


def _codes(documents: Documents, name: str) -> Array:
    return documents.columns[name].codes if name in documents.columns else np.full(len(documents), MISSING)


def _rows_by_conversation(documents: Documents, existing: int, minutes: Array) -> list[Array]:
    """Each conversation's rows by time, and the conversations as they came.

    Undated rows are one of their own.
    """
    is_new = np.arange(len(documents)) >= existing
    keys = [
        is_new,
        minutes == UNDATED,
        *(_codes(documents, name) for name in ("file", "chat", "sheet", "list")),
    ]
    rows = np.lexsort([minutes, *keys])
    starts_another = np.any([key[rows[1:]] != key[rows[:-1]] for key in keys], axis=0)
    return sorted(np.split(rows, np.flatnonzero(starts_another) + 1), key=np.min)


def conversations_of(documents: Documents, existing: int) -> list[Conversation]:
    """The conversations that share text with another, the existing ones first. None, if no new one does."""
    fingerprints = fingerprints_of(documents.texts)
    incoming = np.sort(fingerprints[existing:])
    if (np.diff(incoming) != 0).all() and (find_sorted(incoming, fingerprints[:existing]) < 0).all():
        return []
    distinct, texts, uses = np.unique(fingerprints, return_inverse=True, return_counts=True)
    minutes = np.where(
        np.isnat(documents.times), UNDATED, documents.times.astype("datetime64[m]").astype(np.int64)
    )
    authors, chats = _codes(documents, "author"), _codes(documents, "chat")
    sizes = np.diff(documents.texts.offsets)
    conversations = []
    for rows in _rows_by_conversation(documents, existing, minutes):
        _, own_text, own_uses = np.unique(texts[rows], return_inverse=True, return_counts=True)
        is_repeated = uses[texts[rows]] > own_uses[own_text]
        if not is_repeated.any():
            continue
        weights = 1 / own_uses[own_text]
        # A common text is known by the message before it, and the minutes between the two.
        hashes = distinct[texts[rows]]
        in_context = hashes + 31 * np.roll(hashes, 1) + 1009 * (minutes[rows] - np.roll(minutes[rows], 1))
        landmarks = np.where(uses[texts[rows]] > COMMON_TEXT_USES, in_context, hashes)
        fields = rows, texts[rows], minutes[rows], authors[rows], sizes[rows], weights, landmarks
        repeated = list(map(Message, *(values[is_repeated].tolist() for values in fields)))
        conversations.append(
            Conversation(bool(rows[0] >= existing), int(chats[rows[0]]), minutes[rows], weights, repeated)
        )
    return conversations

"""Decides which incoming messages are duplicates, and so are dropped.

The same words are often said twice, so equal text is never enough. There are two rules.

1. **The same post.** It is dated, belongs to no chat, and has an author or a long text. An earlier post has
   the same text, minute and author, and no column of names (such as `network`) tells the two apart.
2. **The same conversation.** Its conversation overlaps an earlier one, which has a message of the same text
   and minute. Two conversations overlap if nearly all that one says, during the time that both cover, is in
   the other. Authors may have been renamed, and the clock may have moved to another time zone.

`labels` says which columns are of names. Ids, links and counts never tell two posts apart.

Under both rules a message accounts for one duplicate at most: "ok" said twice needs two earlier "ok"s.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.documents import MISSING, Documents
from wordshell.corpora.ingest.duplicates.conversations import Conversation, Message, conversations_of
from wordshell.corpora.ingest.duplicates.labels import Labels
from wordshell.corpora.ingest.duplicates.time_shifts import Landmarks

NEARLY_ALL = 0.8
LEAST_SHARED = 3  # Fewer shared messages than this may be chance.
LONG_TEXT_BYTES = 60  # Two people do not write the same text of this length in the same minute.
MOST_COMPARED = 16  # conversations with the same text in the same minute, so that a mass mailing stays fast


class Pair(NamedTuple):
    new: Message
    old: Message
    shift: int  # minutes from the new message's time to the old one's


class Duplicates(NamedTuple):
    mask: Array  # over the incoming documents
    alike: int  # how many others have the long text of an earlier conversation's message


class _Earlier:
    """The messages of the conversations seen so far, and the two rules against them."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        self.landmarks = Landmarks()
        self.messages: dict[tuple[int, int], dict[Conversation, list[Message]]] = defaultdict(dict)

    def add(self, conversation: Conversation) -> None:
        self.landmarks.add(conversation)
        for message in conversation.repeated:
            holders = self.messages[message.text, message.minute]
            if conversation in holders or len(holders) < MOST_COMPARED:
                holders.setdefault(conversation, []).append(message)

    def _at(self, message: Message, shift: int = 0) -> dict[Conversation, list[Message]]:
        return self.messages.get((message.text, message.minute + shift), {})

    def same_posts(self, conversation: Conversation, dropped: set[int]) -> Iterator[Message]:
        """Rule 1. The `dropped` rows are copies themselves, and so account for nothing."""
        if conversation.is_chat or not conversation.is_dated:
            return
        used = set[int]()
        for new in conversation.repeated:
            if new.author == MISSING and new.size <= LONG_TEXT_BYTES:
                continue
            posts = (old for other, olds in self._at(new).items() if not other.is_chat for old in olds)
            for old in posts:
                is_free = old.row not in used and old.row not in dropped
                if is_free and old.author == new.author and not self.labels.differ(new.row, old.row):
                    used.add(old.row)
                    yield new
                    break

    def _pairs(self, conversation: Conversation, messages: list[Message]) -> dict[Conversation, list[Pair]]:
        """For each earlier conversation, its messages paired one to one with these, by text and minute."""
        pairs: dict[Conversation, dict[int, Pair]] = defaultdict(dict)  # by the new message's row
        used: dict[tuple[Conversation, int, int], int] = defaultdict(int)
        for shift in self.landmarks.likely_shifts(conversation):
            for new in messages:
                for other, olds in self._at(new, shift).items():
                    place = other, new.text, new.minute + shift
                    if new.row not in pairs[other] and used[place] < len(olds):
                        pairs[other][new.row] = Pair(new, olds[used[place]], shift)
                        used[place] += 1
        return {other: list(found.values()) for other, found in pairs.items() if found}

    def _overlap(self, new: Conversation, old: Conversation, pairs: list[Pair]) -> bool:
        if not new.is_dated and old.is_new:
            return False  # Nothing dates a plain line, so files that are loaded together may well share some.
        if not new.is_chat:
            rows = [pair.new.row for pair in pairs], [pair.old.row for pair in pairs]
            if self.labels.most_differences(*rows) >= NEARLY_ALL * len(pairs):
                return False
        shift = pairs[0].shift
        all_of_new = new.weight_between(old.first_minute - shift, old.last_minute - shift)
        all_of_old = old.weight_between(new.first_minute + shift, new.last_minute + shift)
        return (
            sum(pair.new.weight for pair in pairs) > NEARLY_ALL * all_of_new
            or sum(pair.old.weight for pair in pairs) > NEARLY_ALL * all_of_old
        )

    def same_conversation(self, conversation: Conversation, messages: list[Message]) -> list[Message]:
        """Rule 2. Where equal messages compete for one earlier message, the first in `messages` gets it."""
        overlaps = {
            other: pairs
            for other, pairs in self._pairs(conversation, messages).items()
            if self._overlap(conversation, other, pairs)
        }
        if not any(_is_no_chance(conversation, other, pairs) for other, pairs in overlaps.items()):
            return []
        return [pair.new for pairs in overlaps.values() for pair in pairs]


def _is_no_chance(new: Conversation, old: Conversation, pairs: list[Pair]) -> bool:
    """A shared message or two may be chance, unless the chat's name or two authors are the same too."""
    same_authors = {pair.new.author for pair in pairs if pair.new.author == pair.old.author}
    return len(pairs) >= LEAST_SHARED or new.chat == old.chat or len(same_authors) > 1


def find_duplicates(documents: Documents, existing: int) -> Duplicates:
    """Of `documents`, the first `existing` are in the corpus and the rest are incoming."""
    conversations = conversations_of(documents, existing)
    earlier = _Earlier(Labels(documents))
    known_authors = {message.author for one in conversations if not one.is_new for message in one.repeated}
    duplicates = set[int]()
    seen_texts = set[int]()
    alike = 0
    for conversation in conversations:
        if conversation.is_new:
            duplicates.update(message.row for message in earlier.same_posts(conversation, duplicates))
            # What rule 1 has matched goes first, so that its original is not used again. Known authors
            # follow.
            messages = sorted(
                conversation.repeated,
                key=lambda message: (message.row not in duplicates, message.author not in known_authors),
            )
            duplicates.update(message.row for message in earlier.same_conversation(conversation, messages))
            kept = (message for message in messages if message.row not in duplicates)
            alike += sum(message.size > LONG_TEXT_BYTES and message.text in seen_texts for message in kept)
        seen_texts.update(message.text for message in conversation.repeated)
        if conversation is not conversations[-1]:
            earlier.add(conversation)
    mask = np.zeros(len(documents), bool)
    mask[list(duplicates)] = True
    return Duplicates(mask[existing:], alike)

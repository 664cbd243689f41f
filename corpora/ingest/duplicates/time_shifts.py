"""Whether a conversation repeats earlier messages with its clock in another time zone."""

from collections import Counter, defaultdict

from wordshell.corpora.ingest.duplicates.conversations import COMMON_TEXT_USES, Conversation, Message

ZONE_MINUTES = 15  # Every time zone is a multiple of this from UTC.
MOST_SHIFTS = 3  # Daylight saving in either zone gives one conversation up to three.
MOST_TIMES = 16  # remembered for one landmark
DISTINCTIVE_BYTES = 20  # A longer text is two votes, and a shorter one is one.
VOTES_IN_CHATS, VOTES_IN_TABLES = 2, 20  # Posts are often scheduled and shared again, so they need more.


def _landmarks(conversation: Conversation) -> list[Message]:
    """Its messages that are rare enough to be recognised at another time."""
    if not conversation.is_dated:
        return []
    uses = Counter(message.landmark for message in conversation.repeated)
    rare = [message for message in conversation.repeated if uses[message.landmark] <= COMMON_TEXT_USES]
    return rare if conversation.is_chat else [message for message in rare if message.weight == 1]


class Landmarks:
    """When each rare message was sent, in the conversations seen so far."""

    def __init__(self) -> None:
        self._minutes: dict[int, list[int]] = defaultdict(list)

    def add(self, conversation: Conversation) -> None:
        for message in _landmarks(conversation):
            if len(minutes := self._minutes[message.landmark]) < MOST_TIMES:
                minutes.append(message.minute)

    def likely_shifts(self, conversation: Conversation) -> list[int]:
        """Minutes to add to its times to reach the earlier ones, the likeliest first. Zero is always one."""
        votes: dict[int, dict[int, int]] = defaultdict(
            dict
        )  # by shift, then by landmark so that each votes once
        for message in _landmarks(conversation):
            for minute in self._minutes.get(message.landmark, ()):
                shift = minute - message.minute
                if shift % ZONE_MINUTES == 0 and abs(shift) < 24 * 60:
                    votes[shift][message.landmark] = 2 if message.size > DISTINCTIVE_BYTES else 1
        totals = Counter({shift: sum(by_landmark.values()) for shift, by_landmark in votes.items()})
        needed = VOTES_IN_CHATS if conversation.is_chat else VOTES_IN_TABLES
        shifts = [shift for shift, total in totals.most_common(MOST_SHIFTS) if total >= needed]
        return shifts if 0 in shifts else [*shifts, 0]

"""How each person in the `social` sample writes: when, how fast and how carefully."""

import random
import re
from dataclasses import dataclass
from datetime import timedelta

_LONGEST_REPLY_MINUTES = 75  # so that an evening's talk is over before the small hours
_PAUSE = re.compile(r", |(?<=[.?!]) ")
_LONG_WORD = re.compile(r"\b[a-z]{6,}\b")


@dataclass(frozen=True)
class Person:
    name: str
    talk: float  # weight when a speaker is drawn
    reply_minutes: float  # the median
    hours: list[int]  # in which they start conversations
    lower_case: float  # this and the next two are chances per message
    bursts: float
    typos: float

    def delay(self, rng: random.Random) -> timedelta:
        return timedelta(minutes=min(self.reply_minutes * rng.lognormvariate(0, 0.9), _LONGEST_REPLY_MINUTES))

    def typed(self, text: str, rng: random.Random) -> list[str]:
        """The messages that this person sends to say `text`."""
        sent = _at_a_pause(text) if rng.random() < self.bursts else [text]
        if rng.random() < self.typos and (words := _LONG_WORD.findall(sent[-1])):
            word = rng.choice(words)
            slip = _mistyped(word, rng)
            sent[-1] = sent[-1].replace(word, slip, 1)
            if slip != word and rng.random() < 0.25:
                sent.append(f"*{word}")
        if rng.random() < self.lower_case:
            return [message.lower().lstrip("¿¡") for message in sent]
        return sent


def _at_a_pause(text: str) -> list[str]:
    parts = _PAUSE.split(text, maxsplit=1)
    # Shorter openings, such as "Oh no", are shared by many sentences and would be sent hundreds of times.
    return parts if all(part.count(" ") >= 2 for part in parts) else [text]


def _mistyped(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    dropped = word[:at] + word[at + 1 :]
    swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    return rng.choice((dropped, swapped))

"""The `social` sample: one person's invented chats with six friends, 2010-2022, in English and Spanish.

Nobody in it is real, and its sentences are model-written. They are in `social_text/`: `plan.toml` says
who talks about what and when, `stories.toml` holds the events that happen once, and `en.toml` and
`es.toml` hold the everyday exchanges, one to a line:

    ` / `      starts the next message; two speakers take turns
    `{a|b}`    is one of the alternatives
    `<food>`   is a word from that slot, the same one all through the exchange; `<food2>` is another
    `<you>`    is the name of the other speaker
"""

import math
import random
import re
import tomllib
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from wordshell.corpora.samples.people import Person

ME = "me"
GROUP = "Friends"

_MY_NAME = "Robin"  # what the others call `me`
_FIRST_DAY = date(2010, 1, 1)
_DAYS = (date(2022, 12, 31) - _FIRST_DAY).days
_CHATTY_DAYS = 0.68
_PRIVATE = 0.7  # the share of a subject that goes to its one-to-one chat, if it has one
_REACTS = 0.2  # the chance of one more "ok" or "lol" after an exchange
_SPANISH = 0.48
_ALTERNATIVES = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"<([a-z_]+)(2?)>")


class Message(NamedTuple):
    date: str  # local time, in ISO form
    chat: str
    author: str
    text: str


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "social_text" / f"{name}.toml").read_text("utf-8"))


def _weight(spans: list[tuple[date, date, float]], day: date) -> float:
    return sum(weight for first, last, weight in spans if first <= day <= last)


def _cheer(day: date, swings: list[tuple[date, int, float]]) -> float:
    """The chance that an aside is a glad one: a slow wave, plus a bell curve for each swing."""
    wave = 0.68 + 0.2 * math.sin((day - _FIRST_DAY).days * math.tau / 1150)
    return wave + sum(size * math.exp(-(((day - peak).days / width) ** 2)) for peak, width, size in swings)


class _Language:
    """Deals the exchanges of one language and fills them in."""

    def __init__(self, code: str, rng: random.Random) -> None:
        data = _load(code)
        self._rng = rng
        self._slots: dict[str, list[str]] = {k: v.split(", ") for k, v in data["slots"].items()}
        self.exchanges: dict[str, list[str]] = {k: v.splitlines() for k, v in data["exchanges"].items()}

    def word(self, slot: str) -> str:
        return self._rng.choice(self._slots[slot])

    def exchange(self, subject: str, speakers: list[Person]) -> list[tuple[Person, str]]:
        """An exchange on a subject, as (author, text) pairs."""
        rng = self._rng
        # Drawn from the top half of the deck and put back underneath, so no conversation repeats itself.
        deck = self.exchanges[subject]
        deck.append(deck.pop(rng.randrange(len(deck) // 2)))
        bound: dict[str, list[str]] = {}

        def fill(slot: re.Match[str]) -> str:
            if slot[1] == "you":
                return slot[0]
            if slot[1] not in bound:
                bound[slot[1]] = rng.sample(self._slots[slot[1]], 2)
            return bound[slot[1]][bool(slot[2])]

        line = _ALTERNATIVES.sub(lambda m: rng.choice(m[1].split("|")), deck[-1])
        said = []
        for turn, text in enumerate(_SLOT.sub(fill, line).split(" / ")):
            listener = speakers[1 - turn % 2].name
            text = text.replace("<you>", _MY_NAME if listener == ME else listener)
            start = 2 if text[0] in "¿¡" else 1
            said.append((speakers[turn % 2], text[:start].upper() + text[start:]))
        return said


def _parts(rng: random.Random, language: _Language, name: str, sombre: bool, cheer: float) -> list[str]:
    """The subject of each exchange in a conversation about `name`."""
    parts = [name] * min(rng.randint(2, 4), len(language.exchanges[name]) // 2)
    if rng.random() < 0.6:
        if rng.random() > cheer:
            parts.append("low")
        elif not sombre:
            parts.append("glad")
    if not sombre:
        if rng.random() < 0.2:
            parts.insert(0, "hello")
        if rng.random() < 0.25:
            parts.append("chat")
    if rng.random() < 0.15:
        parts.append("bye")
    return parts


def _speaker(rng: random.Random, people: list[Person]) -> Person:
    return rng.choices(people, [person.talk for person in people])[0]


def _conversation(
    rng: random.Random,
    language: _Language,
    name: str,
    subject: dict[str, Any],
    members: list[Person],
    cheer: float,
) -> Iterator[tuple[Person, str]]:
    sombre = subject.get("sombre", False)
    for part in _parts(rng, language, name, sombre, cheer):
        own = part == name
        leads = [person for person in members if own and person.name in subject.get("leads", ())]
        first = _speaker(rng, leads or members)
        second = _speaker(rng, [person for person in members if person is not first and person not in leads])
        for person, text in language.exchange(part, [first, second]):
            if own and rng.random() < 0.08:
                text += " " + rng.choice(subject["emoji"].split())
            for message in person.typed(text, rng):
                yield person, message
        if own and "link" in subject and rng.random() < 0.04:
            yield first, f"https://example.com/{subject['link']}/{rng.randrange(1000, 100_000)}"
        while rng.random() < _REACTS:
            yield _speaker(rng, members), language.word("sigh" if sombre or part == "low" else "reaction")


def _timed(rng: random.Random, day: date, chat: str, said: list[tuple[Person, str]]) -> Iterator[Message]:
    """A conversation starts at an hour that suits its opener, and everyone answers at their own pace."""
    previous = said[0][0]
    time = datetime(day.year, day.month, day.day, rng.choice(previous.hours), rng.randrange(60))
    for person, text in said:
        time += timedelta(seconds=rng.randint(4, 40)) if person is previous else person.delay(rng)
        previous = person
        yield Message(time.isoformat(timespec="seconds"), chat, person.name, text)


def _stories(people: dict[str, Person]) -> dict[date, list[tuple[Person, str]]]:
    days = {}
    for story in _load("stories").values():
        for line in story.splitlines():
            day, talk = line.split(" ", 1)
            turns = (turn.split(": ", 1) for turn in talk.split(" / "))
            days[date.fromisoformat(day)] = [(people[name], text) for name, text in turns]
    return days


def messages(seed: int = 0) -> list[Message]:
    """Every chat's messages, in time order. The same seed gives the same messages."""
    rng = random.Random(seed)
    plan = _load("plan")
    english = _Language("en", rng)
    spanish = _Language("es", rng)
    people = {name: Person(name, **habits) for name, habits in plan["people"].items()}
    subjects: dict[str, dict[str, Any]] = plan["subjects"]
    stories = _stories(people)
    sent: list[Message] = []
    for offset in range(_DAYS):
        day = _FIRST_DAY + timedelta(days=offset)
        if day in stories:
            sent += _timed(rng, day, GROUP, stories[day])
            continue
        if rng.random() > _CHATTY_DAYS:
            continue
        weights = [_weight(subject["spans"], day) for subject in subjects.values()]
        cheer = _cheer(day, plan["mood_swings"])
        # One conversation a day in each chat, so that two never interleave.
        chats = {}
        for name in rng.choices(list(subjects), weights, k=rng.choice((1, 1, 1, 2))):
            is_private = "private" in subjects[name] and rng.random() < _PRIVATE
            chats[subjects[name]["private"] if is_private else GROUP] = name
        for chat, name in chats.items():
            members = list(people.values()) if chat == GROUP else [people[ME], people[chat]]
            language = spanish if name in spanish.exchanges and rng.random() < _SPANISH else english
            said = list(_conversation(rng, language, name, subjects[name], members, cheer))
            sent += _timed(rng, day, chat, said)
    return sorted(sent, key=lambda message: message.date)

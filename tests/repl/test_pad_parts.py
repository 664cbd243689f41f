"""The pad's parts, with no terminal."""

import asyncio
import random
import re
import threading

import pytest

from wordshell.corpora.text.tokenizer import scan, words
from wordshell.models.predictor.suggestions.cursor import in_address, inserted
from wordshell.models.predictor.suggestions.suggesting import Suggestion
from wordshell.repl.interactive.attention import Attention
from wordshell.repl.interactive.pad_suggestions import PadSuggestions
from wordshell.repl.interactive.pad_text import LearnedText, PadText
from wordshell.repl.interactive.pad_view import PadView


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.mark.parametrize(
    ("swapped_after", "pressed_after", "meant"),
    [(0.05, 0.1, "new"), (0.5, 0.1, "old"), (0.5, 0.6, "new")],
)
def test_a_key_takes_what_the_person_can_have_read(swapped_after, pressed_after, meant):
    attention = Attention(clock := Clock())
    attention.move_to("see ", "")
    attention.show(["old"])
    clock.now += swapped_after
    attention.show(["new"])
    clock.now += pressed_after
    assert attention.meant == [meant]


def test_only_words_that_stayed_on_screen_are_passed_over():
    attention = Attention(clock := Clock())
    for typed, shown, seconds in [("", "Soon", 1), ("s", "sometime", 0.1)]:
        attention.move_to("see you ", typed)
        attention.show(["flash"])
        clock.now += 0.05
        attention.show([shown])
        clock.now += seconds
    attention.move_to("see you ", "so")
    assert attention.passed_over == {"soon"}
    attention.move_to("see you ", "")
    assert attention.passed_over == set()
    attention.move_to("see them ", "s")
    assert attention.passed_over == set()


class SlowPredictor:
    """Its model answers only once `may_finish` is set."""

    def __init__(self):
        self.may_finish, self.has_begun, self.prepared = threading.Event(), threading.Event(), []

    def is_ready(self, text):
        return text in self.prepared

    def prepare(self, text):
        self.has_begun.set()
        assert self.may_finish.wait(10)
        if text == "broken ":
            raise ValueError("damaged")
        self.prepared.append(text)

    def complete(self, text, count, passed_over, wait):
        assert not wait
        word = {"let ": "me", "let me ": "know"}[text] if self.is_ready(text) else "the"
        return [Suggestion(word, 0.9)]

    def continuation(self, text, is_wanted):
        return "me know if" if text == "let " else ""


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.002)


def test_a_key_never_waits_for_the_model_and_stale_work_is_dropped():
    async def typing():
        predictor, errors = SlowPredictor(), []
        suggestions = PadSuggestions(predictor, lambda: None, errors.append)
        suggestions.move_to("a ")
        await until(predictor.has_begun.is_set)
        suggestions.move_to("b ")
        suggestions.move_to("let ")
        assert suggestions.grey == "the"
        predictor.may_finish.set()
        await until(lambda: suggestions.grey == "me know if")
        assert predictor.prepared == ["a ", "let ", "let me "]
        suggestions.move_to("let me ")
        assert (suggestions.chosen(0), suggestions.chosen(0, whole=True)) == ("know", "know if")
        suggestions.move_to("broken ")
        await until(lambda: errors)
        assert (str(errors[0]), suggestions.grey) == ("damaged", "the")

    asyncio.run(typing())


class Lessons:
    def __init__(self):
        self.known, self.characters = [], 0

    def learn(self, text, times=1):
        self.characters += len(text)
        (self.known.append if times == 1 else self.known.remove)(text)


def test_any_edits_leave_the_counts_as_if_the_text_were_read_afresh():
    chance, draft, learned = random.Random(0), PadText(), LearnedText(lessons := Lessons())
    for _ in range(400):
        start = chance.randint(0, len(draft.text))
        added = "".join(chance.choices(["ab", "c", " ", " ", ". ", "\n"], k=chance.randint(0, 4)))
        text = draft.text[:start] + added + draft.text[start + chance.randint(0, 3) :]
        draft.change(text, private=chance.random() < 0.1, suggested=chance.random() < 0.3)
        learned.update(text)
        assert sorted(word for part in lessons.known for word in words(part)) == sorted(words(text))
        pieces = list(re.finditer(r"\S+", text))
        public = [piece[0] for piece in pieces if not any(draft._private[slice(*piece.span())])]
        assert draft.learnable().split() == public
        hits = [any(draft._suggested[start:end]) for word, start, end in scan(text) if word]
        assert draft.hit_rate == sum(hits) / max(len(hits), 1)
    learned.update("")
    assert lessons.known == []


@pytest.mark.parametrize("sentence", ["See you soon. ", "no stops "])
def test_a_word_after_a_long_paste_is_learned_alone(sentence):
    learned = LearnedText(lessons := Lessons())
    learned.update(sentence * 2000)
    lessons.characters = 0
    learned.update(sentence * 2000 + "velodrome ")
    assert 0 < lessons.characters < 1000


def shown(frame):
    return ["".join(text for _, text in row).rstrip() for row in frame.rows]


def test_text_wraps_between_words_and_grey_runs_over():
    frame = PadView().frame("please let me ", 14, "know if you have", 12, 4)
    assert (shown(frame), frame.cursor) == (["please let", "me know if", "you have", ""], (3, 1))
    frame = PadView().frame("漢字漢字漢字\x1b", 7, "", 10, 3)
    assert (shown(frame), frame.cursor) == (["漢字漢字", "漢字␛", ""], (5, 1))


def test_the_view_follows_the_cursor_through_a_long_text():
    text, view = "".join(f"w{number:05} " for number in range(9000)) + "end", PadView()
    cursor = len(text)
    assert shown(view.frame(text, cursor, "", 12, 4))[:3] == ["w08997", "w08998", "w08999 end"]
    for _ in range(5):
        cursor = view.moved(text, cursor, -1)
        frame = view.frame(text, cursor, "", 12, 4)
    assert (shown(frame)[0], frame.cursor.y) == ("w08994", 0)
    assert shown(view.frame(text, view.moved(text, 0, 1), "", 12, 4))[:2] == ["w00000", "w00001"]


@pytest.mark.parametrize(
    ("text", "word", "result"),
    [
        ("the velo|, then", "velodrome", "the velodrome|, then"),
        ("the velo|\nthen", "velodrome", "the velodrome|\nthen"),
        ("a we|ll-known one", "weird", "a weird |one"),
        ("a ca|fe\u0301 now", "cat", "a cat |now"),
        ("see | soon", "you", "see you |soon"),
        ('he |"no"', "said", 'he said |"no"'),
        ("用 iph|很好用", "iPhone", "用 iPhone |很好用"),
    ],
)
def test_accepting_in_the_middle_replaces_one_word(text, word, result):
    before, after = text.split("|")
    assert "|".join(inserted(before, word, after)) == result


@pytest.mark.parametrize("steps", [["my "], ["my hunter2"[:end] for end in range(9, 2, -1)]])
def test_private_text_that_is_brought_back_stays_private(steps):
    draft = PadText()
    draft.change("my ", private=False)
    draft.change("my hunter2", private=True)
    for text in [*steps, "my hunter2", "my hunter2 key"]:
        draft.change(text, private=False)
    assert words(draft.learnable()) == ["my", "key"]


def test_up_and_down_keep_the_column_and_split_no_character():
    view, text = PadView(), "日本語\nabcd\ne\u0301e\u0301"
    view.frame(text, 0, "", 20, 5)
    assert [view.moved(text, 2, 1), view.moved(text, 6, -1), view.moved(text, 5, 1)] == [8, 1, 11]


def test_addresses_are_told_from_words():
    assert in_address("see https://x.org/pa") and in_address("ann@exa")
    assert not (in_address("see https://x.org ") or in_address("hi @an"))


@pytest.mark.parametrize(
    ("text", "settled"),
    [
        ("I will atte|", "i will"),
        ("I will atte|, sorry", "i will sorry"),
        ("I will at|tend it", "i will it"),
        ("I will | go now", "i will now"),
        ("I will g| go", "i will go"),
    ],
)
def test_the_word_being_edited_is_not_learned_yet(text, settled):
    draft = PadText()
    draft.change(text.replace("|", ""), private=False)
    assert " ".join(words(draft.settled(text.index("|")))) == settled


def test_an_accepted_word_was_not_passed_over():
    attention = Attention(clock := Clock())
    attention.move_to("I will ", "atte")
    attention.show(["attend"])
    clock.now += 1
    attention.take()
    attention.move_to("I will ", "attend")
    assert attention.passed_over == set()

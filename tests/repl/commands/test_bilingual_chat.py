"""Answers say what they leave out of a chat in two languages, where accents come and go."""

import pytest

from conftest import write_table

SAID = {
    "Ana": ["hoy es un día muy triste para todos", "es el peor día de la semana para mí"],
    "Luis": ["que tengas un dia muy feliz con los amigos", "gracias por la cena de mañana con ellos"],
    "Joe": ["thank you for the lovely dinner with them", "it was the best of all the parties"],
}


@pytest.fixture
def chat(shell):
    said = [(author, text) for author, texts in SAID.items() for text in texts]
    rows = [(f"2021-03-{day:02}", *one) for day in range(1, 11) for one in said]
    write_table("chat.csv", [("date", "author", "text"), *rows])
    shell.ask("load chat.csv")
    return shell


def warned(shell, line):
    status, _, warnings = shell.main(f"-c{line}")
    assert status == 0, warnings
    return warnings


def test_forms_with_other_accents_are_pointed_out(chat):
    for line in ("tally word=dia", "tally author word=dia", "read word=dia", "find dia"):
        assert "día (20)" in warned(chat, line), line
    assert "Not counted" not in warned(chat, "tally word=dia|día")
    assert "Did you mean mañana" in warned(chat, "tally word=manana")


def test_why_says_which_languages_of_either_side_it_leaves_out(chat):
    assert "Text in English is left out of the rest" in warned(chat, "why author=Ana")
    assert "Its text in English is left out" in warned(chat, "why author=Luis|Joe vs author=Ana")
    assert "left out" not in warned(chat, "why author=Ana vs author=Luis")

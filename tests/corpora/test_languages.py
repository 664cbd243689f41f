"""Languages, stop words and profanity, on model-written lines."""

from pathlib import Path

import pytest

from conftest import corpus_of
from wordshell.corpora.text.stop_words import listed_stop_words

LINES = {
    "en": """are you coming to the party tonight|the train is late again|what do you want for dinner
        |I love this song so much|we should meet at the station|that was a terrible film""",
    "hinglish": """aaj class nahi hai kya|bhai paise bhej de na|chalo shaam ko chai peete hain
        |tum kahan ho abhi|haan theek hai main aa raha hoon|kal subah milte hain yaar|khana kha liya kya tumne
        |mera phone kharab ho gaya|mujhe bahut bhook lagi hai|usne mujhe kuch nahi bataya""",
    "tanglish": """enna panra da ippo|naan veetuku poren seekiram vaa|saaptiya illa innum illaya
        |naalaikku kaalaila paakalam machan|romba nalla irukku padam|enakku onnum puriyala da
        |avan enga ponaan nu theriyuma|amma unna koopitaanga seekiram po|inniku mazhai romba peiyuthu
        |seri naan apparam pesuren|unakku enna venum nu sollu|kadaikku poi paal vaangitu vaa""",
    "pl": """ten rower jest bardzo szybki 😂|pies biegał po całym parku|kupiłem nowy rower na wakacje
        |dzisiaj pies był u weterynarza 😂|jutro jadę na rower do lasu""",
    "sv": """filmen är slut och vi går hem nu|jag fick ett brev från min mamma igår
        |vi ses imorgon på stationen efter jobbet""",
    "id": """aku sudah sampai di rumah|kamu mau makan apa malam ini|besok kita pergi ke pasar
        |saya tidak bisa datang karena hujan|film itu bagus dan lucu sekali""",
    "ta": "நான் வீட்டுக்கு போகிறேன்|இன்று மழை பெய்கிறது|படம் மிகவும் நன்றாக இருந்தது",
}


def lines(*names):
    return [line.strip() for name in names for line in LINES[name].split("|")]


def write(name, texts):
    Path(name).write_text("\n".join(texts), encoding="utf-8")


def languages(reply):
    return reply["summary"]["languages"]


@pytest.mark.parametrize("name", LINES)
def test_a_language_is_named_only_on_evidence(name):
    assert corpus_of(lines(name) * 20).languages.values == [name if len(name) == 2 else "unknown"]


def test_invented_words_name_no_other_language():
    texts = [f"the {a}{b} is {b}{a} {a}zi" for a in ("zva", "muko", "chira") for b in ("ndo", "rwe", "kuta")]
    assert set(corpus_of(texts * 10).languages.values) <= {"en", "unknown"}


def test_unknown_text_is_selectable_and_unscored(shell):
    write("mixed.txt", lines("en", "hinglish") * 5)
    assert languages(shell.ask("load mixed.txt")) == {"en": 6 / 16, "unknown": 10 / 16}
    assert shell.ask("info lang=unknown")["summary"]["documents"] == 50
    assert "50 documents in an unknown language" in str(shell.error("sentiment lang=unknown"))
    assert languages(shell.ask("load mixed.txt --lang en,hi --as named")) == {"en": 6 / 16, "hi": 10 / 16}


def test_named_languages_last_through_add_and_copies(shell):
    write("first.txt", lines("hinglish") * 5)
    write("second.txt", lines("tanglish"))
    assert languages(shell.ask("load first.txt --lang hi")) == {"hi": 1}
    assert languages(shell.ask("use first", "add second.txt", "info")) == {"hi": 1}
    shell.ask("use first", "train --as copy --only predictor")
    assert languages(shell.ask("use copy", "info")) == {"hi": 1}


def test_naming_an_added_language_keeps_the_detected_one(shell):
    write("first.txt", lines("en"))
    write("second.txt", lines("pl"))
    reply = shell.ask("load first.txt", "add second.txt --lang pl", "info")
    assert languages(reply) == pytest.approx({"en": 6 / 11, "pl": 5 / 11})


def test_common_words_are_not_stop_words():
    corpus = corpus_of(lines("pl") * 100)
    assert corpus.is_stop_word[corpus.vocabulary.ids(["pies", "rower", "😂", "na", "jest"])].tolist() == [
        False,
        False,
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("language", "grammar", "subject"),
    [
        ("id", "yang", "ibu"),
        ("ms", "kerana", "polis"),
        ("vi", "của", "nhà"),
        ("cs", "že", "design"),
        ("ar", "في", "قوة"),
        ("ko", "그리고", "아이"),
        ("fr", "l'", "histoire"),
        ("it", "dell'", "arte"),
    ],
)
def test_stop_lists_hold_grammar_only(language, grammar, subject):
    assert listed_stop_words(language) & {grammar, subject} == {grammar}


def test_profanity_goes_by_the_language_of_each_document(shell):
    swearing = ["det är så fucking kallt och jag fryser", "she is such a slut and you know it", "vaya mierda"]
    write("chat.txt", lines("sv", "en") * 10 + swearing)
    assert shell.ask("load chat.txt --drop-profane")["summary"]["documents"] == 90
    write("more.txt", ["jag fick den", "oh shit"])
    assert shell.ask("use chat", "add more.txt", "info")["summary"]["documents"] == 91

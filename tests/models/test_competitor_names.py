from conftest import corpus_of, random_texts
from wordshell.models.competitors.answers import competitors


def rivals(name, texts):
    return competitors(corpus_of([*texts, *random_texts(0, documents=1500, vocabulary=300)]), name, 5).rows


def test_a_name_without_lists_gets_those_introduced_alike():
    texts = [f"Ask the bakery {name} today." for name in ("Holm", "Aster") for _ in range(4)]
    [row] = rivals("holm", [*texts, *["Ask the garage Bolt today."] * 4])
    assert (row.word, row.together, row.example) == ("Aster", 0, "Ask the bakery Aster today.")


def test_initials_are_the_same_firm_and_a_model_is_no_firm():
    texts = ["Sales of Acme, Bolt Motors and X200 rose.", "Sales of Acme and BM rose."] * 3
    assert [row.together for row in rivals("acme", texts)] == [2]


def test_a_possessive_that_belongs_to_the_name_stays():
    texts = ["Sales of Acme and Mo's Depot rose."] * 3
    assert [row.word for row in rivals("acme", texts)] == ["Mo's Depot"]


def test_a_noun_in_a_title_is_no_name():
    texts = [
        "Notes on Acme and Locking",
        *["Try some locking today."] * 4,
        *["Sales of Acme and Bolt rose."] * 3,
    ]
    assert [row.word for row in rivals("acme", texts)] == ["Bolt"]


def test_a_roll_call_counts_for_less_than_a_pair():
    crowd = ", ".join(f"Firm{letter}" for letter in "abcdefghijklmnop")
    texts = [f"Sales of Acme, {crowd} and Aster rose.", "Sales of Acme and Bolt rose."] * 3
    first, second = rivals("acme", [*texts, *["Sales of Aster rose."] * 9])[:2]
    assert first.word == "Bolt" and first.score > 1.3 * second.score


def test_an_example_ends_with_its_sentence():
    [row] = rivals("acme", ["It was in the US. We like Acme and NXP. Others do not."] * 3)
    assert row.example == "We like Acme and NXP."


def test_a_camel_case_name_and_its_abbreviation_are_one_firm():
    texts = [f"Sales of Acme and {name} rose." for name in ("StonebridgeHolm", "SbH", "STH")] * 3
    assert {row.word: row.together for row in rivals("acme", texts)} == {"StonebridgeHolm": 2, "STH": 1}
    assert not rivals("sbh", ["Sales of SbH and StonebridgeHolm rose."] * 3)


def test_a_plural_that_starts_a_sentence_is_no_name():
    texts = ["Rivals, Acme and Staples rose.", "Its rivals fell.", "One rival sold a staple."] * 3
    assert [row.word for row in rivals("acme", texts)] == ["Staples"]

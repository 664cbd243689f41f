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

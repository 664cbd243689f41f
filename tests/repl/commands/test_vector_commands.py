import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from conftest import SUPPORT, stored_corpus, write_table
from wordshell.corpora.store.home import Store
from wordshell.models.vectors.space import Vectors

MODEL_CASES = SUPPORT / "cases" / "models"
EXPECTED = json.loads((MODEL_CASES / "expected.json").read_bytes())
FIRMS = 'mckinsey bcg bain deloitte pwc kpmg "ernst & young"'


def test_phrases_possessives_and_spellings(social):
    assert {"Ernst & Young", "PwC"} <= set(social.column("word", "similar kpmg"))
    assert social.column("word", "similar new_york") == social.column("word", 'similar "New York"')
    assert social.column("word", "similar kpmg's") == social.column("word", "similar kpmg")
    assert social.column("word", "similar york")
    assert "added up" in social.ask('similar "pizza bike"')["notes"][0]


def test_arithmetic(social):
    both = social.ask("tiktok - instagram --both")["rows"]
    assert {"selfie", "sunset"} <= {row["word"] for row in both if row["query"] == "instagram - tiktok"}
    assert "TikTok" not in {row["word"] for row in both}
    assert social.column("word", "pizza + pizza - pizza --raw")[0] == "pizza"
    assert "cancel" in social.error("pizza - pizza")
    for line in ("tiktok - instagram", "pizza - recipe + bike"):
        scores = social.column("similarity", line)
        assert scores == sorted(scores, reverse=True)


def test_a_map_on_axes_is_cosines_and_its_labels_do_not_overprint(social):
    rows = {row["word"]: row for row in social.ask(f"map {FIRMS} --x accounting --y strategy")["rows"]}
    assert min(rows[firm]["x"] for firm in ("PwC", "KPMG", "Deloitte")) > max(
        rows["McKinsey"]["x"], rows["BCG"]["x"]
    )
    assert rows["PwC"]["y"] == pytest.approx(
        social.column("similarity", "similarity pwc strategy")[0], abs=1e-5
    )
    screen = social.screen("map kpmg --top 30")
    assert all(word in screen for word in social.column("word", "map kpmg --top 30"))
    assert max(map(len, screen.splitlines())) <= 80


def test_drift_skips_periods_without_the_word(social):
    assert social.column("period", "drift virus --by year") == ["2020", "2021"]


def test_two_models_side_by_side(own_social):
    reply = own_social.ask(
        "train --as wide --window 10 --only vectors", "similar pizza --corpora social,wide --top 3"
    )
    assert [row["corpus"] for row in reply["rows"]] == ["social"] * 3 + ["wide"] * 3
    assert own_social.ask("info")["corpus"] == "social"


def test_every_format_saves_the_same_result(own_social):
    words = own_social.column(
        "word", *(f"similar kpmg --save out.{end}" for end in ("csv", "json", "md", "svg", "png"))
    )
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        assert [row["word"] for row in csv.DictReader(file)] == words
    assert [row["word"] for row in json.loads(Path("out.json").read_text())["rows"]] == words
    assert r"| Ernst \& Young |" in Path("out.md").read_text()
    assert set(words) <= set(ElementTree.parse("out.svg").getroot().itertext())
    assert Image.open("out.png").size == (1920, 1080)
    assert "--force" in own_social.error("similar pizza --save out.csv")


@pytest.mark.parametrize("name", [name for name in EXPECTED if "words" in EXPECTED[name]])
def test_other_tools_vectors_are_imported(shell, name):
    shell.ask(f'import vectors "{MODEL_CASES / name}" --as theirs')
    vectors, first = Vectors(Store(shell.home)["theirs"].part("vectors")), EXPECTED[name]["words"][0]
    assert list(vectors.vocabulary.spellings) == EXPECTED[name]["words"]
    assert vectors.vector(first, raw=True) == pytest.approx(EXPECTED[name]["first_vector"])
    assert len(shell.column("word", f"map {first}")) == 3
    assert "no text" in shell.error("topics")


@pytest.mark.parametrize("file", ["out.txt", "out.bin", "out.glove.gz"])
def test_an_export_comes_back_the_same(own_social, file):
    before = own_social.column("similarity", "similarity pizza bike new_york")
    own_social.ask(f"export vectors {file}", f"import vectors {file} --as back")
    assert own_social.column("similarity", "similarity pizza bike new_york") == pytest.approx(
        before, abs=1e-4
    )


def test_a_cut_file_is_refused(own_social):
    own_social.ask("export vectors out.bin")
    Path("out.bin").write_bytes(Path("out.bin").read_bytes()[:-100])
    assert "cut short" in own_social.error("import vectors out.bin")


def test_an_export_keeps_names_and_numbers_private(shell):
    line = "ring Zenobia Quill on 555-0100 or 07700 900123 or zq@example.com about Quill's garden in 2020"
    write_table(
        "chat.csv", [("author", "text"), *[("Zenobia Quill", line), ("Al", "the garden is green")] * 30]
    )
    shell.ask(
        "train chat.csv --only vectors", "export vectors safe.txt", "export vectors all.txt --everything"
    )
    safe, everything = (
        {row.split()[0] for row in Path(f).read_text().splitlines()[1:]} for f in ("safe.txt", "all.txt")
    )
    private = re.compile("zenobia|quill|555|7700|900123|@")
    assert (
        {"garden", "2020"} <= safe
        and not any(map(private.search, safe))
        and any(map(private.search, everything))
    )


def test_evaluation_agrees_with_scipy(own_social):
    from scipy.stats import spearmanr

    vectors = Vectors(Store(own_social.home)["social"].part("vectors"))
    common = stored_corpus(own_social).vocabulary.words.between(100, 140)
    pairs = [(a, b, number % 7) for number, (a, b) in enumerate(zip(common[:20], common[20:], strict=True))]
    write_table("pairs.csv", [("word 1", "word 2", "rating"), *pairs, *[("zzz", "pizza", 3)] * 5])
    answer = own_social.column("word", "kpmg - accounting + strategy --top 1")[0]
    Path("analogies.txt").write_text(
        f": firms\naccounting KPMG strategy {answer}\naccounting kpmg strategy pizza\n"
    )
    similarity, analogies = own_social.ask("evaluate vectors pairs.csv analogies.txt")["rows"]
    expected = spearmanr(
        [np.dot(vectors.vector(a), vectors.vector(b)) for a, b, _ in pairs], [p[2] for p in pairs]
    )
    assert (similarity["score"], similarity["covered"]) == pytest.approx((expected.statistic, 0.8))
    assert analogies["score"] == 0.5

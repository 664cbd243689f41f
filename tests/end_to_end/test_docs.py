import re
import shutil
from pathlib import Path

import pytest

import make_reference
from wordshell.repl.language.declaring import COMMANDS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def test_the_reference_is_fresh():
    assert make_reference.PAGE.read_text("utf-8") == make_reference.reference(), "run docs/make_reference.py"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "wordshell")], ids=lambda page: page.stem
)
def test_every_example_runs(own_social, page):
    cases = ROOT / "tests" / "support" / "cases"
    Path("chats").mkdir()
    for case, name in [
        ("wa_ios_group.txt", "chats/a.txt"),
        ("slack_export.zip", "export.zip"),
        ("messenger_multipart.zip", "newer-export.zip"),
        ("models/word2vec_newlines.bin", "pretrained.bin"),
        ("tiny_corpus.txt", "test.txt"),
    ]:
        shutil.copy(cases / case, name)
    Path("pairs.tsv").write_text("pizza\tpasta\t9\npizza\tbike\t1\n")
    Path("report.wsh").write_text("info ${year}\n")
    lines = [line for block in blocks(page, "wordshell") for line in ("use social", *block.splitlines())]
    assert [reply for reply in own_social.replies(*lines) if not reply["ok"]] == []


def test_the_example_of_a_new_command_works(social):
    [program] = blocks(ROOT / "docs" / "architecture.md", "python")
    exec(program, {})
    try:
        assert (
            social.ask("size 2013")["summary"]["documents"] == social.ask("info 2013")["summary"]["documents"]
        )
    finally:
        del COMMANDS["size"]


def test_links_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []

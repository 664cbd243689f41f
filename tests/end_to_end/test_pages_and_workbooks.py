import re
from datetime import datetime
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from openpyxl import load_workbook
from selectolax.lexbor import LexborHTMLParser

from conftest import write_table
from wordshell.models import Library, UserError
from wordshell.repl.output import workbook
from wordshell.repl.output.figure import fonts
from wordshell.repl.output.figure.page import draw_figure
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.saving import save_reply
from wordshell.repl.output.shapes import Bar, Bars, Lines, Series

PEOPLE = ["Odile Marsh", "Bram Oakhollow", "+44 7700 900123"]
TEXTS = [
    "we love the wonderful garden party with Edith and odile <script>x</script>",
    "terrible awful traffic today, so call 020 7946 0958 or write to kit@example.org",
    "the garden needs water and bram has the hose of zubkowski for Quillfeather",
]


def page_of(name):
    return LexborHTMLParser(Path(name).read_text("utf-8"))


@pytest.fixture
def chat(shell):
    rows = [
        (f"2021-03-{at % 28 + 1:02} {at % 24:02}:00", chat, PEOPLE[at % 4 % 3], f"{TEXTS[at % 3]} {at}")
        for at, chat in enumerate(["Quillfeather", "Marsh family"] * 60)
    ]
    write_table("odile.csv", [("date", "chat", "author", "text"), *rows])
    shell.ask("load odile.csv")
    return shell


def test_a_report_counts_quotes_and_masks(chat):
    summary = chat.ask("report a.html")["summary"]
    assert summary["kind"] == "chat" and {"people", "mood", "topics"} <= set(summary["sections"])
    page = page_of("a.html")
    assert [cell.text() for cell in page.css_first("#people table").css("td:nth-child(2)")] == [
        "60",
        "30",
        "30",
    ]
    assert "<script>x</script>" in page.body.text() and not page.css("script, link, [src]")
    assert not re.search("7946|900123|example.org", page.html)
    assert "--force" in chat.error("report a.html") and ".html" in chat.error("report a.pdf")


def test_an_anonymous_report_names_nobody(chat):
    chat.ask("train --only topics", 'topic 1 --name "Edith and Bram"')
    chat.ask('report a.html author=odile|bram,word=edith|hose --anonymous --title "Odile\'s year"')
    page = page_of("a.html")
    assert not re.search("(?i)odile|bram|marsh|oakhollow|edith|quillfeather|zubkowski", page.html)
    assert "Person 2" in page.html and "garden" in page.html and not page.css("blockquote")


def test_the_library_reports_on_undated_text_without_models(shell):
    write_table("few.csv", [("text",), *((text,) for text in TEXTS)])
    shell.ask("load few.csv")
    written = Library(shell.home)["few"].report("a.html").summary
    assert (written.kind, written.documents, written.sections) == ("posts", 3, ["overview"])


def test_saved_cells_stay_text(tmp_path):
    texts = ["=1+1", "<r><t>x</t></r>", "http://example.org", "007", "<b>a</b>", "bell\x07", "😀" * 20_000]
    reply = Reply("t", rows=[{"date": "2020-01-02", "text": text, "mood": 0.5} for text in texts])
    save_reply(reply, tmp_path / "a.xlsx")
    rows = list(load_workbook(tmp_path / "a.xlsx").active.iter_rows(min_row=2))
    assert [row[1].value for row in rows] == [*texts[:5], "bell␇", "😀" * 16_383 + "…"]
    assert {row[1].data_type for row in rows} == {"s"} and "Cut 1 cell" in reply.notes[0]
    assert (rows[0][0].value, rows[0][2].value) == (datetime(2020, 1, 2), 0.5)
    save_reply(reply, tmp_path / "a.html")
    assert [cell.text() for cell in page_of(tmp_path / "a.html").css("td:nth-child(2)")][:5] == texts[:5]


def test_too_many_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROWS", 1)
    with pytest.raises(UserError, match=r"save as \.csv"):
        save_reply(Reply(rows=[{"a": 1}] * 2), tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


def test_a_figure_gives_its_title_selection_and_size(chat):
    chat.ask('ngrams --in author=bram --title "Our words" --save a.svg')
    drawn = Path("a.svg").read_text("utf-8")
    assert "Our words" in drawn and "author=bram, 30 documents" in drawn


def test_a_heat_map_has_the_tally(chat, monkeypatch):
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    chat.ask("tally author,chat --save a.png")
    assert sorted(figures[0].axes[0].images[0].get_array().ravel()) == [0, 0, 30, 30, 30, 30]


def test_labels_are_cut_between_words():
    assert fonts.font_safe("luggage, delayed, cancelled", 22) == "luggage, delayed…"


def test_an_emoji_newer_than_python_is_named():
    assert fonts.font_safe("\U0001fae9") == "[face with bags under eyes]"


def test_characters_without_a_font_are_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "characters_of", lambda family: frozenset(range(128)))
    reply = Reply("t", [Bars({"": [Bar("猫 🦊", 1, "1")]}, "uses")], rows=[{}])
    letters, symbols = draw_figure(reply, tmp_path / "a.png", "png")
    assert "猫" in letters and "🦊" in symbols


def test_the_most_extreme_day_is_in_the_figure(tmp_path, monkeypatch):
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    series = Series("", range(200), [0.0] * 200, [0.1] * 199 + [-9.0])
    draw_figure(Reply("t", [Lines({"mood": [series]})], rows=[{}]), tmp_path / "a.png", "png")
    assert figures[0].axes[0].get_ylim()[0] < -9


@pytest.fixture
def desks(shell):
    header = ("text", "desk", "stars", "mood", "order_id", "branch", "contact", "price")
    rows = [
        (f"{TEXTS[at % 3]} mañana {at}", desk, at - 1.5, at, at + 1, f"0{at}", 612345670 + at, "1.250")
        for at, desk in enumerate(["east", "east", "west", "", "", ""])
    ]
    write_table("desks.csv", [header, *rows])
    shell.ask("load desks.csv")
    return shell


def test_a_workbook_has_quantities_as_numbers_and_codes_as_text(desks):
    desks.ask("read --save a.xlsx")
    header, first, *_ = load_workbook("a.xlsx").active.values
    row = dict(zip(header, first, strict=True))
    assert (row["stars"], row["col.mood"]) == (-1.5, 0)
    assert [row[key] for key in ("order_id", "branch", "contact", "price")] == [
        "1",
        "00",
        "612345670",
        "1.250",
    ]


def test_a_report_counts_the_documents_without_a_value(desks):
    Library(desks.home)["desks"].report("a.html")
    table = page_of("a.html").css_first("#groups table")
    assert [cell.text() for cell in table.css("bdi")] == ["east", "west", "(none)"]
    assert [cell.text() for cell in table.css("td:nth-child(2)")] == ["2", "1", "3"]


def test_a_selection_in_a_search_is_pointed_out(desks):
    assert "`--in desk=east` selects" in str(desks.ask('find "garden party" desk=east'))
    assert "--in" not in str(desks.ask('find garden "desk=east" e=mc2 2013'))


def test_a_selection_of_an_unknown_word_offers_its_spelling(desks):
    assert "mañana" in str(desks.error("read word=manana"))


def test_context_is_cut_between_words(desks):
    lines = [line for line in desks.screen("show mañana").splitlines() if "…" in line]
    assert len(lines) == 6
    assert all(f" {line.split('…')[1].split()[0]} " in " ".join(TEXTS) for line in lines)

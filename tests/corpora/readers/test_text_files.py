"""Chat logs, documents, archives and encodings. The samples are model-written."""

import io
import json
import re
import tarfile
import zipfile
from pathlib import Path

import docx
import pytest
from matplotlib.figure import Figure

from conftest import SUPPORT
from wordshell.corpora.ingest.archives import source_at
from wordshell.corpora.ingest.cleaning import clean_lines
from wordshell.corpora.readers.records import ChatName, Lines, Record, Unreadable
from wordshell.corpora.readers.registry import reader_for

CASES = SUPPORT / "cases" / "logs"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())


@pytest.fixture
def read(tmp_path):
    def items(name, content, kind=Record):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        source = source_at(tmp_path / name)
        found = []
        for item in reader_for(source).read(source):
            is_many = isinstance(item, Lines)
            found += [Record(text, item.date) for text in clean_lines(item.data)[0]] if is_many else [item]
        return [item for item in found if isinstance(item, kind)]

    return items


def texts(records):
    return [record.text for record in records]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gives_its_expected_values(shell, name):
    expected = EXPECTED[name]
    loaded, *shown = shell.replies(
        f'load "{CASES / name}" --timezone UTC', *(f"show {word}" for word in expected["contains"])
    )
    keys = ("documents", "first_date", "last_date", "authors")
    assert {key: loaded["summary"][key] for key in keys} == {key: expected[key] for key in keys}
    assert all(reply["rows"] for reply in shown) and not loaded["summary"]["warnings"]
    text = " ".join(row["text"] for reply in shown for row in reply["rows"]).lower()
    assert not set(re.findall(r"[\w-]+", text)) & set(expected["absent"])


LOGS = {
    "time first": "12:10, 14/03/2023 - Mira: the ferry\nleaves\n12:11, 14/03/2023 - Odo: <मीडिया के बिना>\n",
    "dash after bracket": "[14/03/2023, 12:10:05] - Mira: the ferry\nleaves\n",
    "LINE in Japanese": "[LINE] Odoとのトーク履歴\n保存日時：2023/05/01 09:00\n\n2023/03/14(火)\n"
    '12:10\tMira\t"the ferry\nleaves"\n12:11\tOdo\t[スタンプ]\n12:12\t\tOdo left\n',
    "KakaoTalk on Android": "Odo 님과 카카오톡 대화\n저장한 날짜 : 2023년 5월 1일 오전 9:00\n\n\n"
    "2023년 3월 14일 오후 12:10\n2023년 3월 14일 오후 12:10, Mira : the ferry\nleaves\n"
    "2023년 3월 14일 오후 12:11, Odo : 사진\n",
    "iMessage": "Mar 14, 2023  2:10:05 PM\nMira\n/Users/m/Attachments/a.heic\nthe ferry\nleaves\n"
    "Tapbacks:\nLoved by Odo\n\nMar 14, 2023  2:11:05 PM Odo renamed the conversation to Crew\n",
    "sigtop": "Conversation: Odo (+1)\n\nFrom: Mira (+2)\nType: incoming\nSent: 14 Mar 2023 12:10:05 +0100\n"
    "Reaction: 👍 from Odo\n\n> From: Odo\n> quoted\n\nthe ferry\nleaves\n",
    "IRC": "--- Log opened Tue Mar 14 12:00:00 2023\n12:09 -!- Odo has joined\n"
    "12:10 <@Mira> the ferry leaves\n",
}


@pytest.mark.parametrize("layout", LOGS)
def test_other_layouts(shell, layout):
    Path("chat.txt").write_text(LOGS[layout], encoding="utf-8")
    loaded, shown = shell.replies("load chat.txt", "show ferry")
    summary = loaded["summary"]
    assert (summary["documents"], summary["first_date"], summary["authors"]) == (1, "2023-03-14", ["Mira"])
    assert shown["rows"][0]["text"].split() == ["the", "ferry", "leaves"]


@pytest.mark.parametrize("name", ["imessage_exporter.txt", "signal_sigtop.txt", "line_chat.txt"])
def test_stray_spaces_change_nothing(read, name):
    log = (CASES / name).read_text(encoding="utf-8")
    assert read("a.txt", log.replace(" ", "\u00a0").replace("\n", "  \n")) == read("a.txt", log)


def test_typed_words_that_resemble_notices_stay(read):
    typed = ["<sighs loudly>", "I deleted the message", "is WhatsApp end-to-end encrypted?", "note:this"]
    chat = "".join(f"14/03/2023, 12:10 - Mira: {text}\n" for text in typed)
    assert [(record.author, record.text) for record in read("a.txt", chat)] == [("Mira", t) for t in typed]


@pytest.mark.parametrize(("file", "name"), [("Rosa 2", "Rosa"), ("Rosa (1)", "Rosa"), ("Flat 2", "Flat 2")])
def test_a_new_download_is_the_same_chat(read, file, name):
    chat = '14/03/2023, 12:09 - Rosa created group "Flat 2"\n14/03/2023, 12:10 - Rosa: hi\n'
    assert read(f"{file}.txt", chat, ChatName) == [ChatName(name)]


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ("import os\ndef main():\n    print(os.name)\n", "source code"),
        ("2023-03-14 12:10:05 - INFO: the server started\n", "a log"),
        ("Mira (12:10): the ferry leaves\n", "a chat in an unknown layout"),
        ('[server]\nport = 80\nname = "a"\n', "settings"),
        ("Date: 2020-01-15 10:00:00\nLink: https://example.org/1\n\n", "keys without prose"),
        ("\\section{One}\n\\label{one}\n", "markup"),
    ],
)
def test_what_is_not_prose_is_refused(read, lines, kind):
    with pytest.raises(Unreadable, match=f"{kind}.*--format text"):
        read("a.txt", lines * 4)


def test_a_refusal_can_be_overruled(shell):
    Path("a.py").write_text("import os\n")
    assert "source code" in shell.error("load a.py")
    assert shell.ask("load a.py --format text")["summary"]["documents"] == 1


@pytest.mark.parametrize(
    "line",
    [
        "apple",
        "w0 w1 w3",
        "12:10 And there was a famine;",
        "[Chorus]",
        "明日は雨です。",
        "if only (he said);",
    ],
)
def test_prose_is_not_refused(read, line):
    assert texts(read("a.txt", f"{line}\n" * 5)) == [line] * 5


def test_scrolling_captions_count_once(read):
    captions = (
        "WEBVTT\nKind: captions\n\n00:00:01.000 --> 00:00:02.000 align:start\n"
        " \nthe<00:00:01.500><c> ferry</c>\n\n"
        "00:00:02.000 --> 00:00:02.010\nthe ferry\n \n\n00:00:02.010 --> 00:00:04.000\nthe ferry\nleaves\n"
    )
    assert texts(read("a.vtt", captions)) == ["the ferry", "leaves"]


PAGE = "<html><title>T</title><body><nav>Home</nav><p>The <b>fer</b>ry\nleaves</p><p>Bring<br>rope</p></body>"


def test_documents_give_their_paragraphs(read):
    word, book = io.BytesIO(), io.BytesIO()
    document = docx.Document()
    document.add_paragraph("The ferry leaves")
    document.add_table(1, 1).cell(0, 0).text = "Bring rope"
    document.save(word)
    with zipfile.ZipFile(book, "w") as archive:
        archive.writestr("META-INF/container.xml", '<c><rootfile full-path="b/p.opf"/></c>')
        archive.writestr("b/p.opf", '<p><item id="a" href="a%201.xhtml"/><itemref idref="a"/></p>')
        archive.writestr("b/a 1.xhtml", PAGE.replace("<title>T</title>", "<title/>"))
    for name, content in {"a.docx": word.getvalue(), "a.epub": book.getvalue(), "a.html": PAGE}.items():
        assert texts(read(name, content)) == ["The ferry leaves", "Bring rope"]


def test_a_pdf_gives_whole_words_or_says_that_it_has_none(read):
    def pdf(text):
        figure, file = Figure(), io.BytesIO()
        figure.text(0.1, 0.5, text)
        figure.savefig(file, format="pdf")
        return file.getvalue()

    printed = "The old lighthouse on the northern pier needed consid-\nerable repair."
    assert texts(read("a.pdf", pdf(printed))) == [printed.replace("-\n", "")]
    with pytest.raises(Unreadable, match="OCR"):
        read("scan.pdf", pdf(""))


@pytest.mark.parametrize(("ending", "mode"), [(".txt", "w"), ("", "w:gz")])
def test_articles_in_a_tar_are_dated_by_their_folders(shell, ending, mode):
    for folder in ("20130102", "2013-01-03", "2013/01/04"):
        Path("wire", folder).mkdir(parents=True)
        Path("wire", folder, f"story{ending}").write_text(f"-- A title\n\nNews of {folder}.\nMore news.\n")
    with tarfile.open(name := "wire.tgz" if ":" in mode else "wire.tar", mode) as archive:
        archive.add("wire")
    summary = shell.ask(f"load {name}")["summary"]
    assert [summary[key] for key in ("documents", "first_date", "last_date")] == [
        3,
        "2013-01-02",
        "2013-01-04",
    ]


def test_a_tar_has_the_limits_of_a_zip_and_keeps_what_precedes_a_cut(shell, monkeypatch):
    Path("a.txt").write_text("first file\n")
    Path("b.txt").write_text("a\n" * 2_000_000)
    for name, mode in (("a.tar", "w"), ("a.tar.gz", "w:gz")):
        with tarfile.open(name, mode) as archive:
            archive.add("a.txt")
            archive.add("b.txt")
    Path("cut.tar").write_bytes(Path("a.tar").read_bytes()[:5000])
    loaded, shown = shell.replies("load cut.tar", "show first")
    assert "damaged" in loaded["summary"]["warnings"][0] and shown["rows"]
    monkeypatch.setattr("wordshell.corpora.limits.FREE_EXPANSION_BYTES", 1 << 20)
    assert "expands over 200 times" in shell.error("load a.tar.gz")


def test_telegrams_html_in_a_zip_keeps_its_hint(shell):
    assert "as JSON" in shell.error(f'load "{CASES / "refused_telegram.zip"}"')


def test_a_stray_byte_or_an_escape_does_not_mislead_decoding(read):
    line = "Сегодня it’s 😍"
    assert texts(read("a.txt", f"{line}\n".encode() * 40 + b"caf\xe9\n"))[:40] == [line] * 40
    assert "雨" in read("b.txt", (CASES / "iso2022.txt").read_bytes())[1].text

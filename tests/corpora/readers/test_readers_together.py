"""Files that more than one reader could claim, and rows that are no documents. Model-written samples."""

import zipfile
from pathlib import Path

import docx
import pytest

from conftest import SUPPORT

CASES = SUPPORT / "cases"
FEED = "<rss><channel><item><description>Somebody else wrote this</description></item></channel></rss>"
ROWS = "text,likes\nThe ferry leaves at dawn,3\nTotal,1\nBring the lantern,4\n"


def formats_read(shell, files):
    with zipfile.ZipFile("export.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content.read_bytes() if isinstance(content, Path) else content)
    formats = shell.ask("load export.zip")["summary"]["formats"]
    return {entry["format"]: entry["documents"] for entry in formats}


def test_posts_are_read_beside_messages_but_attachments_are_not(shell):
    files = {
        "your_facebook_activity/messages/inbox/a_1/message_1.json": CASES / "messenger_mojibake.json",
        "your_facebook_activity/messages/inbox/a_1/files/feed.xml": FEED,
        "your_facebook_activity/posts/your_posts_1.json": CASES / "records" / "facebook_posts.json",
    }
    assert formats_read(shell, files) == {"messenger-json": 3, "facebook-posts": 3}


def test_a_takeout_gives_mail_and_chats_without_its_index(shell):
    files = {
        "Takeout/Mail/All mail.mbox": CASES / "mail.mbox",
        "Takeout/Google Chat/Groups/DM a/messages.json": CASES / "records" / "google_chat.json",
        "Takeout/archive_browser.html": "<html><body><p>Here is a copy of your data.</p></body></html>",
    }
    assert formats_read(shell, files) == {"mbox": 3, "google-chat": 3}


@pytest.mark.parametrize("root", ["body", "div", "meta-data"])
def test_xml_records_are_no_web_page(shell, root):
    row = "<row><text>The ferry leaves at dawn</text><date>2024-03-14</date></row>"
    assert formats_read(shell, {"a.xml": f'<?xml version="1.0"?><{root}>{row * 2}</{root}>'}) == {"xml": 2}


def test_a_signal_log_without_its_title_is_no_mail(shell):
    log = (CASES / "logs" / "signal_sigtop.txt").read_text("utf-8").partition("\n\n")[2]
    assert formats_read(shell, {"Odo.txt": log}) == {"signal": 3}


@pytest.mark.parametrize(
    "table", [f"```csv\n{ROWS}```\n", f"{ROWS}Grand total,8\n", f"```\n{ROWS}Total: 3 posts,\n```\n", ROWS]
)
def test_fences_and_a_last_row_of_totals_are_no_documents(shell, table):
    assert formats_read(shell, {"a.csv": table}) == {"csv": 3}


@pytest.mark.parametrize(
    "content",
    [
        "/dev/sda1 / ext4 defaults 0 1\nproc /proc proc defaults 0 0\n/swapfile none swap sw 0 0\n",
        "127.0.0.1 localhost\n::1 localhost\n10.0.0.2 printer\n",
        'name = "a"\nwheels = [\n' + f'    {{ url = "https://example.org/{"a" * 300}", size = 1 }},\n' * 9,
    ],
    ids=["mounts", "hosts", "lock file"],
)
def test_a_systems_files_are_refused_under_any_name(shell, content):
    Path("notes.txt").write_text(content, "utf-8")
    assert "looks like" in shell.error("load notes.txt")


def test_a_word_file_with_a_wrong_tag_is_damaged(shell):
    docx.Document().save("whole.docx")
    with zipfile.ZipFile("whole.docx") as whole, zipfile.ZipFile("a.docx", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, b"<other/>" if name == "_rels/.rels" else whole.read(name))
    assert "a damaged Word file" in shell.error("load a.docx")

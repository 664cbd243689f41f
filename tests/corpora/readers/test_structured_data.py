import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from conftest import SUPPORT
from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.dates import local_times

CASES = SUPPORT / "cases" / "records"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())
TEXT, WHEN, EPOCH = "The ferry leaves at dawn", "2023-03-14T12:10:05Z", 1678795805


def loaded(shell, name, content, options=""):
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return shell.ask(f"load {name} --timezone UTC {options}")["summary"]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gives_its_expected_values(shell, name):
    expected = EXPECTED[name]
    words = [*expected["contains"], *expected["absent"]]
    load, *shown = shell.replies(f'load "{CASES / name}" --timezone UTC', *(f"show {word}" for word in words))
    keys = ("documents", "first_date", "last_date", "authors")
    assert {key: load["summary"][key] for key in keys} == {key: expected[key] for key in keys}
    assert [word for word, reply in zip(words, shown, strict=True) if reply["rows"]] == expected["contains"]
    assert not load["summary"]["warnings"]


CLAUDE_TURNS = [
    {"sender": who, "text": TEXT, "created_at": WHEN, "content": [{"text": TEXT}]}
    for who in ("human", "assistant")
]
HUNGARIAN = {
    "creator": {"name": "Mira"},
    "created_date": "2023. március 14., kedd 12:10:05 UTC",
    "topic_id": "a",
}
WATCHED = [{"Date": "2020-01-15 10:00:00", "Link": "https://example.org/1"}] * 1500
COMMENT = {"timestamp": EPOCH, "comment": TEXT, "author": "Mira"}
# Each holds TEXT once, dated 2023-03-14, beside things that are not documents.
LAYOUTS = {
    "claude.json": (
        [{"uuid": "a", "name": "Boats", "summary": "An overview", "chat_messages": CLAUDE_TURNS}],
        [],
    ),
    "hungarian.json": ({"messages": [{**HUNGARIAN, "text": TEXT}, {"message_state": "DELETED"}]}, ["Mira"]),
    "tiktok.json": (
        {
            "Activity": {"Video Browsing History": {"VideoList": WATCHED}},
            "Comment": {"Comments": {"CommentsList": [{"date": "2023-03-14 12:10:05", "comment": TEXT}]}},
        },
        ["Me"],
    ),
    "yt_dlp.json": (
        {
            "title": "Boats",
            "description": "A long film about boats, with much to say for itself",
            "timestamp": 1500000000,
            "chapters": [{"title": "How it all began for the boats"}],
            "comments": [{"text": TEXT, "author": "Mira", "timestamp": EPOCH}],
        },
        ["Mira"],
    ),
    "facebook.json": ({"comments_v2": [{"timestamp": EPOCH, "data": [{"comment": COMMENT}]}]}, ["Mira"]),
    "signal.json": (
        [
            {
                "conversationId": "c",
                "type": "outgoing",
                "body": TEXT,
                "sent_at": EPOCH * 1000,
                "received_at": 1,
            }
        ],
        ["Me"],
    ),
    "inherited.json": ({"days": [{"date": WHEN, "author": "Mira", "notes": [{"text": TEXT}]}]}, ["Mira"]),
    "wrapped.json": (
        [{"node": {"text": TEXT, "created_at": WHEN, "owner": {"name": "Mira", "created_at": "2001-02-03"}}}],
        ["Mira"],
    ),
    "feed.xml": (
        "<rss><channel><description>News of boats</description><item><title>Boats</title>"
        f"<description>&lt;p&gt;{TEXT}&lt;/p&gt;</description>"
        "<pubDate>Tue, 14 Mar 2023 12:10:05 GMT</pubDate></item></channel></rss>",
        [],
    ),
    "forum.xml": (f'<log><message from="Mira" date="{WHEN}">{TEXT}</message><message/></log>', ["Mira"]),
    "mms.xml": (
        f'<smses><mms date="{EPOCH}000" msg_box="2" address="1"><parts><part ct="application/smil" text="x"/>'
        f'<part ct="text/plain" text="{TEXT}"/></parts></mms><sms type="3" body="A draft"/></smses>',
        ["Me"],
    ),
    "survey.csv": (f"StartDate,Q1\nStart Date,What else would you say?\n{WHEN},{TEXT}\n", []),
    "form.csv": (f"Timestamp,What else would you like to say?\n{WHEN},{TEXT}\n", []),
    "version.csv": (f"review,reviewCreatedVersion,review_date\n{TEXT},8.11.20,{WHEN}\n", []),
    "resaved.csv": (f"StartDate,Q1\nStart Date,What else would you say?\n3/14/2023 12:10,{TEXT}\n", []),
    "serial.csv": (f"StartDate,Q1\n44999.5,{TEXT}\n", []),
    "apple_float.csv": (f"text,date,is_from_me\n{TEXT},700488000000000000.0,0\n", []),
    "apple.csv": (f"text,date,is_from_me\n{TEXT},700488000,0\n", []),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_one_document_is_found(shell, name):
    content, authors = LAYOUTS[name]
    summary = loaded(shell, name, content)
    assert (summary["documents"], summary["first_date"], summary["authors"]) == (1, "2023-03-14", authors)
    assert shell.column("text", "show ferry") == [TEXT]


NO_PROSE = {
    "package.json": {"name": "a", "description": "A tool that does many things", "scripts": {"a": "tsc -b"}},
    "package-lock.json": {"packages": {"node_modules/a": {"version": "1.0.0", "license": "MIT"}}},
    "composer.json": {"packages": [{"version": "1", "license": ["MIT"], "description": TEXT}] * 2},
    "log.jsonl": '{"level": "info", "msg": "server is up"}\n{"level": "warn", "msg": "disk is full"}\n',
    "api.json": {"paths": {f"path{n}": {"note": TEXT, "schema": "a/b/" * 30} for n in range(3)}},
    "types.xml": '<type><comment>PNG image</comment><comment lang="de">PNG Bild</comment></type>',
    "iris.csv": "length,width,species\n5.1,3.5,setosa\n7.0,3.2,versicolor\n",
    "pom.xml": "<project><name>a</name><module>core</module><module>web</module></project>",
}


@pytest.mark.parametrize("name", NO_PROSE)
def test_data_without_prose_is_refused(shell, name):
    content = NO_PROSE[name]
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content))
    error = shell.error(f"load {name}")
    assert "looks like" in error
    assert "--text" in error


def test_xml_entities_are_not_expanded_and_android_emoji_are_joined(shell):
    doctype = '<!DOCTYPE smses [<!ENTITY word "expanded">]>'
    loaded(shell, "a.xml", f'{doctype}<smses><sms body="ferry &word; &#55357;&#56832;"/></smses>')
    assert shell.column("text", "show ferry") == ["ferry &word; 😀"]


def test_records_under_names_are_a_list(shell):
    notes = {name: {"text": TEXT, "date": WHEN} for name in ("first", "second", "third")}
    assert loaded(shell, "a.json", {"version": 1, "notes": notes})["documents"] == 3


def test_undated_prose_deep_in_a_file_is_read(shell):
    content = {"book": {"chapters": [{"n": 1, "verses": [{"n": n, "wording": TEXT} for n in range(3)]}]}}
    assert loaded(shell, "a.json", content)["documents"] == 3


def test_no_header_keeps_the_first_row(shell):
    assert loaded(shell, "a.csv", f"a,text\nb,{TEXT}\n", "--no-header")["documents"] == 2


def test_ids_and_counts_can_be_selected(shell):
    loaded(shell, "a.csv", "id,likes,text\n" + "".join(f"p{n},{n},ferry {n}\n" for n in range(200)))
    assert shell.column("text", "show ferry --in id=p77") == ["ferry 77"]


def test_apples_database(shell):
    long_text = "ferry " * 40 + "café"
    archived = (
        b"NSString\x01\x94\x84\x01+\x81" + len(long_text.encode()).to_bytes(2, "little") + long_text.encode()
    )
    with closing(sqlite3.connect("chat.db")) as database:
        database.executescript("""
            PRAGMA journal_mode = WAL;
            CREATE TABLE message (text, attributedBody, date, is_from_me, handle_id, associated_message_type);
            CREATE TABLE handle AS SELECT 'mira@example.org' AS id;
            CREATE TABLE chat AS SELECT 'Boats' AS display_name, 'chat1' AS chat_identifier;
            CREATE TABLE chat_message_join AS SELECT 1 AS chat_id, 2 AS message_id;
        """)
        rows = [(TEXT, None, 0, 0), (None, archived + b"\x86", 1, 0), ("Loved it", None, 0, 2000)]
        database.executemany("INSERT INTO message VALUES (?, ?, 700488000000000000, ?, 1, ?)", rows)
        database.commit()
    summary = shell.ask("load chat.db --timezone UTC")["summary"]
    assert (summary["documents"], summary["first_date"]) == (2, "2023-03-14")
    assert summary["authors"] == ["Me", "mira@example.org"]
    assert shell.ask("show café --in chat=Boats")["rows"]


def test_parquet_is_read_or_its_extra_is_named(shell, monkeypatch):
    import pandas as pd

    pd.DataFrame({"text": [TEXT], "date": pd.to_datetime([WHEN])}).to_parquet("a.parquet")
    assert shell.ask("load a.parquet --timezone UTC")["summary"]["first_date"] == "2023-03-14"
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "wordshell[parquet]" in shell.error("load a.parquet --as other")


def test_hijri_years_are_converted_or_refused():
    days = local_times(["1403/12/30", "1404/1/1", "۱۳۵۷/۱۱/۲۲", "1415-10-25"], "UTC").astype("datetime64[D]")
    assert list(map(str, days)) == ["2025-03-20", "2025-03-21", "1979-02-11", "1415-10-25"]
    with pytest.raises(UserError, match="lunar"):
        local_times(["1444/8/22 12:10"], "UTC")

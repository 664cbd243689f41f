import gzip
import json
import zipfile
from pathlib import Path

import pytest

from conftest import random_texts, write_table
from wordshell.corpora.ingest.dates import local_times
from wordshell.corpora.readers.chats.meta_notices import is_notice


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("2021-03-04T23:30:00Z", "2021-03-05T08:30"),
        ("2021-03-04 23:30:00-05:00", "2021-03-04T23:30"),
        ("Thu Mar 04 23:30:00 +0000 2021", "2021-03-05T08:30"),
        (1614900600, "2021-03-05T08:30"),
        ("1614900600000", "2021-03-05T08:30"),
        (1614816000, "2021-03-04T00:00"),
        ("2021-03-04T00:00:00Z", "2021-03-04T00:00"),
        ("2013", "2013-01-01T00:00"),
        ("2013-06", "2013-06-01T00:00"),
        ("20130614", "2013-06-14T00:00"),
        ("44259.5", "2021-03-04T12:00"),
        ("4 March 2021", "2021-03-04T00:00"),
        ("March 4th, 2021 12:05 am", "2021-03-04T00:05"),
        ("04-Mar-21", "2021-03-04T00:00"),
        ("lundi 15 août 2016, 12:30 UTC+02", "2016-08-15T12:30"),
        ("martes, 5 de enero de 2016 a las 1:10 UTC+01", "2016-01-05T01:10"),
        ("2016. június 7., 13:05 UTC+02", "2016-06-07T13:05"),
        ("7 июня 2016 г. в 13:05 UTC+03", "2016-06-07T13:05"),
        ("2016年6月7日 下午1:05", "2016-06-07T13:05"),
        ("Friday, 17 July 2015 at 23:20 Asia/Kuala_Lumpur", "2015-07-17T23:20"),
        ("2024-W12", "2024-03-18T00:00"),
        ("20240101T094637Z", "2024-01-01T18:46"),
        ("46:37.0", "NaT"),
        ("31/02/2021", "NaT"),
        ("soon", "NaT"),
        ("March 14", "NaT"),
    ],
)
def test_dates_become_the_writers_time(value, expected):
    assert str(local_times([value], "Asia/Tokyo")[0].astype("datetime64[m]")) == expected


def test_sampling_is_seeded_and_per_file_and_unique_keeps_one(shell):
    Path("a.txt").write_text("".join(f"line {n}\n" for n in range(200)))
    Path("b.txt").write_text("same line\n" * 50)
    assert shell.column("documents", "load a.txt b.txt --sample 0.1 --as both") == [20, 5]
    picks = [
        shell.column("text", f"load a.txt --sample 0.1 --seed {seed} --force", "show line") for seed in (0, 1)
    ]
    assert picks[0] == shell.column("text", "use both", "show line --in file=a") != picks[1]
    assert shell.ask("use a", "add a.txt --sample 0.1 --seed 1")["summary"]["added"] == 0
    assert shell.ask("load b.txt --unique")["summary"]["documents"] == 1


def test_damage_costs_only_what_is_damaged_and_is_reported(shell):
    records = [
        {"sender_name": "Ana", "timestamp_ms": 1.6e12 + n, "content": f"message {n}"} for n in range(5)
    ]
    records[1]["content"] = ["not", "text"]
    Path("thread.json").write_text(
        json.dumps({"messages": records}).replace('"message 2"}', '"message 2"')[:-30]
    )
    summary = shell.ask("load thread.json")["summary"]
    assert set(shell.column("text", "show message")) == {"message 0", "message 2", "message 3"}
    assert summary["skipped"]["damaged record"]["count"] == 1 and "mended" in summary["warnings"][0]
    Path("cut.txt.gz").write_bytes(gzip.compress("\n".join(random_texts(0, 20_000)).encode())[:-500])
    summary = shell.ask("load cut.txt.gz")["summary"]
    assert summary["documents"] > 18_000 and "damaged" in summary["warnings"][0]


def test_a_late_first_accent_is_read_right(shell, monkeypatch):
    Path("late.txt").write_bytes(
        b"plain words here\n" * 300_000 + "el niño comió jamón y piña\n".encode("cp1252")
    )
    assert shell.column("text", "load late.txt", "show jamón") == ["el niño comió jamón y piña"]


def test_limits_are_refused_by_name(shell, monkeypatch):
    monkeypatch.setattr("wordshell.corpora.limits.FREE_EXPANSION_BYTES", 1 << 20)
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "a\n" * 4_000_000)
    Path("bomb.txt.gz").write_bytes(gzip.compress(b"a\n" * 4_000_000))
    assert "expands over 200 times" in shell.error("load bomb.zip")
    assert "expands over 200 times" in shell.error("load bomb.txt.gz")
    Path("0.zip").write_text("words")
    for depth in range(4):
        with zipfile.ZipFile(f"{depth + 1}.zip", "w") as archive:
            archive.write(f"{depth}.zip")
    assert "nested" in shell.error("load 4.zip")
    monkeypatch.setattr("wordshell.corpora.limits.MAX_RECORD_BYTES", 4 << 20)
    Path("line.txt").write_text("word " * 2_000_000)
    assert "longer than the limit" in shell.error("load line.txt")


def test_notes_are_dated_by_their_file_names(shell):
    Path("diary").mkdir()
    for name in ("2019-03-04 walk.md", "note_20200506.txt", "photo.png"):
        Path("diary", name).write_text("a quiet day\n")
    summary = shell.ask("load diary")["summary"]
    assert (summary["documents"], summary["first_date"], summary["last_date"]) == (
        2,
        "2019-03-04",
        "2020-05-06",
    )


def test_short_messages_get_their_own_language(shell):
    english = [
        "are you coming tonight",
        "yes see you there",
        "the train is late again",
        "what do you want for dinner",
    ]
    spanish = [
        "dónde estás ahora",
        "ya voy para la casa",
        "qué quieres para la cena",
        "nos vemos en el parque",
    ]
    write_table(
        "chat.csv", [("text", "truth"), *[(t, "en") for t in english], *[(t, "es") for t in spanish]] * 1
    )
    shell.ask("load chat.csv")
    assert [shell.ask(f"info truth={language}")["summary"]["languages"] for language in ("en", "es")] == [
        {"en": 1},
        {"es": 1},
    ]


@pytest.mark.parametrize("stamp", ["2021-03-13, 09 h 01", "13/3/64 21:01", "13/3/21, 8:02 de la mañana"])
def test_whatsapp_in_more_locales(shell, stamp):
    Path("chat.txt").write_text(f"{stamp} - Luc: salut\n{stamp} - Luc: Llamada perdida\n")
    summary = shell.ask("load chat.txt")["summary"]
    assert (summary["documents"], summary["first_date"], summary["authors"]) == (1, "2021-03-13", ["Luc"])


def test_a_table_reports_lost_cells_and_unclosed_quotes(shell):
    Path("a.csv").write_text(
        'id,text,author\n1,#NAME?,ann\n2,NA,ann\n3,"so it begins,bob\n4,and it ends,NA\n'
    )
    summary = shell.ask("load a.csv")["summary"]
    assert (summary["documents"], summary["authors"], summary["skipped"]["no value"]["count"]) == (
        2,
        ["bob"],
        2,
    )
    assert "unclosed quote" in summary["warnings"][0]


def test_files_beside_a_telegram_export_are_passed_over_with_a_reason(shell):
    message = {"type": "message", "date_unixtime": "1614900600", "from": "Ana", "text": "hola"}
    Path("export/files").mkdir(parents=True)
    Path("export/result.json").write_text(
        json.dumps({"type": "personal_chat", "messages": [message]}, indent=1)
    )
    Path("export/files/sent.txt").write_text("an attachment")
    Path("export/messages.html").write_text("<html><body>hola</body></html>")
    Path("export/thread.html").write_text(
        '<html><div class="_a6-g"><div class="_a6-h">Luis</div><div class="_a6-p">buenas</div>'
        '<div class="_a6-o">Mar 04, 2021 1:00:00 pm</div></div></html>'
    )
    summary = shell.ask("load export")["summary"]
    assert summary["authors"] == ["Ana", "Luis"]
    assert set(summary["skipped"]) == {"file passed over: not an export's messages"}


def test_translated_notices_are_told_from_messages():
    notices = ["Ana Ruiz envió un archivo adjunto.", "Reaccionó con 👍 a tu mensaje ", "Le gustó un mensaje"]
    assert all(is_notice(text, "Bo", {"Ana"}) for text in [*notices, "Ana missed your call."])
    typed = ["creo que ayer te envió un archivo adjunto.", "Sorry I missed your call.", "Mum sent a photo."]
    assert not any(is_notice(text, "Bo", {"Ana"}) for text in typed)


POSTS = [{"date": "2024-01-13", "text": "first post"}, {"date": "2024-01-14", "text": "second post"}]
JSON_LAYOUTS = {
    "lists by brand": {"nike": POSTS[:1], "adidas": POSTS[1:]},
    "beside other lists": {"includes": {"users": [{"name": "A B"}]}, "data": POSTS},
    "pandas by column": {key: {str(at): post[key] for at, post in enumerate(POSTS)} for key in POSTS[0]},
    "pandas by row": dict(enumerate(POSTS)),
    "pandas split": {"columns": ["date", "text"], "index": [0, 1], "data": [list(p.values()) for p in POSTS]},
    "R by column": {key: [post[key] for post in POSTS] for key in POSTS[0]},
    "pages": [{"data": [post], "meta": {"count": 1}} for post in POSTS],
    "nested": {"items": [{"id": "Ugx", "snippet": {"top": {"snippet": post}}} for post in POSTS]},
}


@pytest.mark.parametrize("layout", JSON_LAYOUTS)
def test_json_as_programs_write_it(shell, layout):
    Path("a.json").write_text(json.dumps(JSON_LAYOUTS[layout]))
    rows = shell.ask("load a.json", "show post")["rows"]
    assert [{"date": row["date"], "text": row["text"]} for row in rows] == POSTS


def test_row_names_account_dates_and_retweets(shell):
    rows = [
        ("1", "2012-01-01", "2024-01-13", "Ann", "a post"),
        ("2", "2012-01-01", "2024-01-14", "Bo", "RT @ann: a post"),
    ]
    write_table("a.tsv", [("Page Created", "Post Created", "author", "text"), *rows], delimiter="\t")
    summary = shell.ask("load a.tsv")["summary"]
    assert (summary["documents"], summary["first_date"], summary["authors"]) == (1, "2024-01-13", ["Ann"])


def test_telegram_chats_are_named_and_bots_are_not_people(shell):
    def chat(name, kind, id):
        sent = [("Me", "user1"), (name, f"user{id}")]
        messages = [
            {
                "type": "message",
                "date": "2024-01-13T10:00:00",
                "from": who,
                "from_id": by,
                "text": f"to {name}",
            }
            for who, by in sent
        ]
        return {"name": name, "type": kind, "id": id, "messages": messages}

    chats = [
        chat("Tom {x}", "personal_chat", 2),
        chat("Weather", "bot_chat", 3),
        chat("Telegram", "personal_chat", 777000),
    ]
    Path("result.json").write_text(json.dumps({"about": "", "chats": {"list": chats}}))
    assert shell.ask("load result.json")["summary"]["authors"] == ["Me", "Tom {x}"]
    assert shell.ask("info chat=tom")["summary"]["documents"] == 2


@pytest.mark.parametrize(
    "typed", ["'WhatsApp Chat with Tom (1).txt'", r"WhatsApp\ Chat\ with\ Tom\ \(1\).txt"]
)
def test_a_path_dropped_on_the_terminal(shell, typed):
    Path("WhatsApp Chat with Tom (1).txt").write_text("13/01/2024, 10:00 - Tom: hello\n")
    assert shell.ask(f"load {typed}", "info chat=Tom")["summary"]["documents"] == 1


@pytest.mark.parametrize(
    "rest",
    [
        "De: Tom\nEnviado: lunes\n",
        "-----Mensaje original-----\n",
        "Begin forwarded message:\n",
        "Sent from my iPhone\n",
    ],
)
def test_forwarded_mail_is_not_the_senders(shell, rest):
    Path("m.mbox").write_text(
        f"From a@b Mon Jan  1 10:00:00 2024\nFrom: Ana <a@b>\n\nmira esto\n\n{rest}\nhis words\n"
    )
    assert shell.column("text", "load m.mbox", "show mira") == ["mira esto"]

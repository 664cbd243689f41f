"""Write a random chat as each service does, and read it back."""

import csv
import html
import io
import json
import tempfile
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordshell.corpora.compute.work import Work
from wordshell.corpora.documents import Documents
from wordshell.corpora.ingest.inputs import Files
from wordshell.corpora.ingest.load import load_text
from wordshell.corpora.ingest.options import LoadOptions

WORDS = [
    "tea",
    "voilà",
    "Привет",
    "don't",
    "🙂",
    "a:",
    '"so"',
    "x,y;z",
    "R&D",
    "<3",
    "12/03/2021",
    "[1]",
    "{",
    "mañana",
]
LINES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(lambda words: " ".join(["ok", *words]))
MESSAGES = st.tuples(
    st.integers(1, 60 * 24 * 50),
    st.sampled_from(["Mira Voskel", "Zoé Quillard", "Ørn 🐦", "李 明"]),
    st.lists(LINES, min_size=1, max_size=3).map("\n".join),
)


@st.composite
def chats(draw):
    time, chat = datetime(2019, 1, 13, 12, 30), []  # a 13th, so that the order of day and month is plain
    for minutes, author, text in draw(st.lists(MESSAGES, min_size=1, max_size=12)):
        chat.append((time, author, text))
        time += timedelta(minutes=minutes)
    return chat


def epoch(time):
    return int(time.replace(tzinfo=UTC).timestamp())


def whatsapp(layout):
    return lambda chat: "".join(f"{time.strftime(layout)}{author}: {text}\n" for time, author, text in chat)


def messenger(chat):
    garble = lambda text: text.encode().decode("latin-1")  # noqa: E731
    messages = [
        {"sender_name": garble(a), "timestamp_ms": epoch(t) * 1000, "content": garble(x)} for t, a, x in chat
    ]
    return json.dumps({"participants": [], "messages": messages[::-1]}, indent=2)


def encrypted_messenger(chat):
    return json.dumps(
        {"messages": [{"senderName": a, "timestamp": epoch(t) * 1000, "text": x} for t, a, x in chat]}
    )


def telegram(chat):
    messages = [
        {"type": "message", "date": t.isoformat(), "from": a, "text": [x[:4], {"text": x[4:]}]}
        for t, a, x in chat
    ]
    return json.dumps({"name": "chat", "type": "personal_chat", "messages": messages}, ensure_ascii=False)


def slack(chat):
    escape = lambda text: html.escape(text, quote=False)  # noqa: E731
    return json.dumps(
        [
            {"type": "message", "ts": f"{epoch(t)}.0001", "text": escape(x), "user_profile": {"real_name": a}}
            for t, a, x in chat
        ]
    )


def discord(chat):
    messages = [
        {"type": "Default", "timestamp": f"{t.isoformat()}+02:00", "content": x, "author": {"name": a}}
        for t, a, x in chat
    ]
    return json.dumps({"guild": {}, "messages": messages})


def reddit(chat):
    return "\n".join(
        json.dumps({"author": a, "created_utc": epoch(t), "body": html.escape(x)}) for t, a, x in chat
    )


def snscrape(chat):
    kind = {"_type": "snscrape.modules.twitter.Tweet", "quotedTweet": {"rawContent": "other words"}}
    return "\n".join(
        json.dumps(kind | {"date": f"{t}+00:00", "rawContent": x, "user": {"username": a}})
        for t, a, x in chat
    )


def facebook(page, block):
    def write(chat):
        blocks = (block.format(a, t, html.escape(x).replace("\n", "<br />")) for t, a, x in reversed(chat))
        return f"<html><body>{page.format(''.join(blocks))}</body></html>"

    return write


def mbox(chat):
    def one(time, author, text):
        message = EmailMessage()
        message["From"], message["Date"] = (
            f"{author} <someone@example.com>",
            f"{time:%a, %d %b %Y %H:%M:%S} -0500",
        )
        message.set_content(text.replace("\n", "\n\n"), cte="base64")
        return f"From someone@example.com {time.ctime()}\n{message.as_string()}\n"

    return "".join(one(*message) for message in chat)


def table(separator, layout, encoding, title=()):
    def write(chat):
        out = io.StringIO()
        rows = [*title, ("FECHA", "Autor", "Mensaje"), *((t.strftime(layout), a, x) for t, a, x in chat), ()]
        csv.writer(out, delimiter=separator).writerows(rows)
        return out.getvalue().encode(encoding)

    return write


def workbook(chat):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [("My chat",), (), ("Date", "From", "Text"), *chat]:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


WRITERS = {
    "android.txt": whatsapp("%d/%m/%Y, %H:%M - "),
    "android-us.txt": whatsapp("%m/%d/%y, %I:%M\u202f%p - "),
    "android-fi.txt": whatsapp("%d.%m.%Y klo %H.%M - "),
    "ios.txt": whatsapp("[%d.%m.%y, %H:%M:%S] "),
    "ios-ja.txt": whatsapp("[%Y/%m/%d %H:%M:%S] "),
    "messenger.json": messenger,
    "encrypted.json": encrypted_messenger,
    "telegram.json": telegram,
    "slack.json": slack,
    "discord.json": discord,
    "reddit": reddit,
    "snscrape.json": snscrape,
    "records.json": lambda chat: json.dumps(
        {"data": [{"time": epoch(t), "user": a, "message": x} for t, a, x in chat]}
    ),
    "legacy.htm": facebook(
        '<div class="thread">{}</div>',
        '<div class="message"><span class="user">{}</span><span class="meta">{:%A, %B %d, %Y at %I:%M%p} '
        "EST</span></div><p>{}</p>",
    ),
    "thread.html": facebook(
        "{}",
        '<div class="_a6-g"><h2 class="_a6-h">{0}</h2><div class="_a6-p">{2}</div><div '
        'class="_a6-o">{1:%d %b %Y, %H:%M}</div></div>',
    ),
    "mail": mbox,
    "comma.csv": table(",", "%Y-%m-%dT%H:%M", "utf-8"),
    "excel.csv": table(";", "%d.%m.%Y %H:%M", "utf-8-sig", [("Export of a chat",), ()]),
    "excel.txt": table("\t", "%m/%d/%Y %I:%M %p", "utf-16"),
    "book.xlsx": workbook,
}


@pytest.mark.parametrize("name", WRITERS)
@given(chat=chats())
def test_a_chat_comes_back_whole(name, chat):
    with tempfile.TemporaryDirectory() as folder:
        content = WRITERS[name](chat)
        (path := Path(folder, name)).write_bytes(content.encode() if isinstance(content, str) else content)
        documents = Documents.stored(load_text(Files([path]), LoadOptions(timezone="UTC"), Work()))
    authors = [documents.columns["author"][at] for at in range(len(documents))]
    texts = [text.replace("\n\n", "\n") for text in documents.texts]
    assert list(zip(documents.times.tolist(), authors, texts, strict=True)) == chat

"""Which of a table's columns hold the text, the date and the author."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import median
from typing import Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.readers.records import Unreadable
from wordshell.corpora.readers.source import Source
from wordshell.corpora.wording import did_you_mean, listed

Row = Sequence[Any]
LONGEST_CATEGORY = 60

# Header names, as `plain_name` spells them, the surest first.
TEXT_NAMES = """fulltext rawcontent text tweettext messagetext tweet content contents body message msg comment
    commenttext review reviewtext selftext post caption texto mensaje contenido comentario texte contenu
    commentaire nachricht inhalt kommentar testo messaggio mensagem conteudo tekst bericht teksti viesti tresc
    текст сообщение 内容 本文 article speech transcript sentence abstract headline title""".split()  # noqa: SIM905
TITLE_NAMES = ("headline", "title")
DATE_NAMES = """createdat createdutc datetime date timestamp timestampms created published publishedat pubdate
    posted postedat sent sentat fecha fechahora datum zeitpunkt data dato paivamaara pvm tarih дата 日期 日付
    time day ts when month year jahr ano annee anno""".split()  # noqa: SIM905
CLOCK_NAMES = ("time", "hora", "heure", "uhrzeit", "zeit", "ora", "tijd")
AUTHOR_NAMES = """author screenname username userusername userscreenname authorname authorusername sender
    accountusername accountname sendername from user speaker handle nick nickname autor autora usuario
    remitente auteur expediteur utilisateur verfasser absender benutzer autore mittente afzender kirjoittaja
    автор 作者 name nombre nom by who""".split()  # noqa: SIM905
_ACCOUNT_WORDS = ("page", "user", "account", "profile", "author", "channel")
TWEET_NAMES = frozenset({"statusid", "tweetid", "isretweet", "retweetcount", "screenname"})
_DATE_LIKE = (
    r"\W*(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|.{0,12}\d\d?\W.{0,16}\b(?:1[6-9]|20)\d\d\b|\d\d?-\w{3}-\d\d).{0,24}"
)


def plain_name(header: Any) -> str:
    """A header without case, accents, punctuation or a unit in brackets."""
    name = unicodedata.normalize("NFKD", re.sub(r"(?<=\w)\s*[(\[].*", "", str(header)).lower())
    return "".join(filter(str.isalnum, name))


def cell_text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).strip()


def names_a_column(row: Row, source: Source) -> bool:
    known = {*TEXT_NAMES, plain_name(source.options.text or "text")}
    return any(plain_name(cell) in known for cell in row if len(str(cell)) < LONGEST_CATEGORY)


@dataclass
class Layout:
    text: list[int]
    date: list[int]
    author: list[int]
    retweet: list[int]
    is_utc: bool
    kept: dict[str, int]


class _Sample:
    """A table's first rows, by column."""

    def __init__(self, header: list[str], rows: list[Row]) -> None:
        self.header = header
        self.names = [plain_name(name) for name in header]
        self.columns = range(len(header))
        self.cells = [[cell for row in rows if (cell := cell_text(row[at]))] for at in self.columns]

    def asked(self, options: LoadOptions, role: str) -> list[int]:
        """The columns that the user named for a role, now or, if this table has them, in an earlier load."""
        said = getattr(options, role)
        if (wanted := said or options.earlier.get(role)) is None:
            return []
        parts = [wanted] if plain_name(wanted) in self.names else wanted.split(",")
        missing = [part for part in parts if plain_name(part) not in self.names]
        if missing and said:
            hint = did_you_mean(missing[0], self.header) or f" Its columns: {listed(self.header, 20)}."
            raise UserError(f"there is no column '{missing[0]}' for --{role}.{hint}")
        return [] if missing else [self.names.index(plain_name(part)) for part in parts]

    def named(self, candidates: Iterable[str], taken: Sequence[int] = ()) -> list[int]:
        """Columns with these names, in their order, unless they are empty or taken."""
        found = (self.names.index(name) for name in candidates if name in self.names)
        return [at for at in found if at not in taken and self.cells[at]]

    def share(self, at: int, pattern: str) -> float:
        cells = self.cells[at][:50]
        return sum(bool(re.fullmatch(pattern, cell)) for cell in cells) / max(len(cells), 1)

    def is_category(self, at: int) -> bool:
        """Anything short but ids and counts. The line is drawn far out, so that files of one kind agree."""
        if not (cells := self.cells[at]):
            return True
        most_distinct = 0.5 if self.share(at, r"[\d\W]+") > 0.5 else 0.95
        return median(map(len, cells)) <= LONGEST_CATEGORY and len(set(cells)) <= max(
            50, most_distinct * len(cells)
        )


def _text_column(sample: _Sample, least_words: int) -> int:
    names, cells = sample.names, sample.cells
    words = [sum(len(re.findall(r"[^\W\d_]+(?:\s|$)", cell[:2000])) for cell in column) for column in cells]
    for at in sample.named(TEXT_NAMES):
        # A title is the text only if no other column has far more to say.
        if sample.share(at, r"[\d.]+") < 0.9 and (names[at] not in TITLE_NAMES or 2 * words[at] > max(words)):
            return at
    for name in TEXT_NAMES:
        if name in names and not cells[names.index(name)]:
            return names.index(name)  # It may fill up after the sample.
    words = [0 if name in AUTHOR_NAMES else count for count, name in zip(words, names, strict=True)]
    wordiest = max(sample.columns, key=words.__getitem__)
    if words[wordiest] < least_words * max(len(cells[wordiest]), 1):
        raise Unreadable("no column of text", f"name one of {listed(sample.header, 12)} with --text")
    return wordiest


def _date_candidates(sample: _Sample, text: list[int]) -> Iterator[int]:
    """The surest first."""
    for at in sample.named(DATE_NAMES, text):
        if sample.share(at, r".*\d\d.*\d.*") > 0.5 and sample.share(at, r"\d\d?:[\d:]+(?:\s?\w+)?") < 0.5:
            yield at
    # When an account was opened is the last resort.
    for at in sorted(sample.columns, key=lambda at: sample.names[at].startswith(_ACCOUNT_WORDS)):
        if at not in text and sample.share(at, _DATE_LIKE) > 0.8:
            yield at
    for at in sample.columns:
        if re.search("date|time", sample.names[at]) and sample.share(at, r"\d{10,13}") > 0.8:
            yield at


def find_layout(header: list[str], rows: list[Row], source: Source) -> Layout:
    sample, options = _Sample(header, rows), source.options
    text = sample.asked(options, "text") or [_text_column(sample, 1 if source.named else 4)]
    date = sample.asked(options, "date") or list(islice(_date_candidates(sample, text), 1))
    if len(date) == 1 and not any(":" in cell for cell in sample.cells[date[0]]):
        date += [at for at in sample.named(CLOCK_NAMES, date) if sample.share(at, r"\d\d?:.*") > 0.8][:1]
    author = sample.asked(options, "author") or sample.named(AUTHOR_NAMES, text + date)[:1]
    author = author or [at for at in sample.columns if sample.names[at].endswith("authordisplayname")][:1]
    kept = {
        re.sub(r"\W+", "_", header[at].strip().lower()).strip("_"): at
        for at in sample.columns
        if at not in text + date + author and sample.names[at] and sample.is_category(at)
    }
    is_tweets = not TWEET_NAMES.isdisjoint(sample.names)
    is_utc = any(
        "utc" in header[at].lower() or (is_tweets and sample.names[at] == "createdat") for at in date
    )
    return Layout(text, date, author, sample.named(["isretweet"]), is_utc, kept)

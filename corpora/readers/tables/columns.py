"""Which of a table's columns hold the text, the date and the author."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.readers.records import Unreadable
from wordshell.corpora.readers.source import Source
from wordshell.corpora.wording import did_you_mean, listed

Row = Sequence[Any]
LONGEST_CATEGORY = 60
INHERITED = "parent."  # before a field of an enclosing object

# Header names, as `plain_name` spells them, the surest first.
TEXT_NAMES = """fulltext rawcontent text tweettext messagetext tweet content contents body message msg comment
    commenttext review reviewtext selftext post caption texto mensaje contenido comentario texte contenu
    commentaire nachricht inhalt kommentar testo messaggio mensagem conteudo tekst bericht teksti viesti tresc
    текст сообщение 内容 本文 article speech transcript sentence abstract headline title""".split()  # noqa: SIM905
TITLE_NAMES = ("headline", "title")
BODY_NAMES = frozenset(TEXT_NAMES) - frozenset(TITLE_NAMES)
DATE_NAMES = """createdat createdutc datetime date timestamp timestampms created published publishedat pubdate
    createddate createddatetime createtime timeparsed posted postedat sent sentat
    fecha fechahora datum zeitpunkt data dato paivamaara pvm tarih дата 日期 日付
    time day ts when month year jahr ano annee anno""".split()  # noqa: SIM905
CLOCK_NAMES = ("time", "hora", "heure", "uhrzeit", "zeit", "ora", "tijd")
AUTHOR_NAMES = """author screenname username userusername userscreenname authorname authorusername sender
    accountusername accountname sendername from user speaker handle nick nickname autor autora usuario
    remitente auteur expediteur utilisateur verfasser absender benutzer autore mittente afzender kirjoittaja
    автор 作者 name nombre nom by who""".split()  # noqa: SIM905
_ACCOUNT_WORDS = ("page", "user", "account", "profile", "author", "channel")
TWEET_NAMES = frozenset({"statusid", "tweetid", "isretweet", "retweetcount", "screenname"})
_PERSON = re.compile(
    r"(?:author|from|sender|creator|user|owner|poster|actor)(?:user)?(?:displayname|name|handle|login)$"
)
# Objects inside a record whose text and dates are not the record's own.
_ASIDE = re.compile(r"(?i)(?:user|account|profile|author|creator|sender|owner|quote|retweet|embed)\w*\.")
_LOG_LEVELS = r"(?i)trace|debug|info|information|notice|warn|warning|error|fatal|critical|[1-6]0"
_LEVEL_NAMES = ("level", "levelname", "loglevel", "severity", "lvl")
_PACKAGE_NAMES = frozenset(
    {"license", "dependencies", "resolved", "integrity", "checksum", "disturl", "purl", "artifactid"}
)
_IDENTIFIER = r"(?a)[\d.]+|[\da-f]{32,}|\S*\w(?:[/\\_=]\S|[-.]\d)\S*"  # a number, hash, path or key
# A word before a space; in scripts without spaces, about two characters make one.
_WORD = re.compile(
    r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]{2}|[^\s\d!-@\[-`{-~][,.!?]*(?:\s|$)"
)
_DATE_LIKE = (
    r"\W*(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|.{0,12}\d\d?\W.{0,16}\b(?:1[6-9]|20)\d\d\b|\d\d?-\w{3}-\d\d).{0,24}"
)


def plain_name(header: Any) -> str:
    """A header without case, accents, punctuation or a unit in brackets."""
    name = unicodedata.normalize("NFKD", re.sub(r"(?<=\w)\s*[(\[].*", "", str(header)).lower())
    return "".join(filter(str.isalnum, name))


def last_name(header: str) -> str:
    """The plain name of a field, without the objects that it is in."""
    return plain_name(header.rpartition(".")[2])


@lru_cache(maxsize=4096)
def column_key(header: str) -> str:
    """A column's name in selections."""
    return re.sub(r"\W+", "_", header.strip().lower()).strip("_")


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).strip()


def word_count(cell: str) -> int:
    return len(_WORD.findall(cell[:2000]))


def names_a_column(row: Row, source: Source) -> bool:
    known = {*TEXT_NAMES, plain_name(source.options.text or "text")}
    return any(plain_name(cell) in known for cell in row if len(str(cell)) < LONGEST_CATEGORY)


@dataclass
class Layout:
    text: list[int]
    date: list[int]
    author: list[int]
    retweet: list[int]
    reaction: list[int]
    is_utc: bool
    has_apple_epoch: bool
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

    def named_inside(self, candidates: Sequence[str], taken: Sequence[int] = ()) -> list[int]:
        """As `named`, for fields such as `record.text`. A record's own come before those that it inherits."""
        ranked = sorted(
            (header.startswith(INHERITED), header.count("."), candidates.index(last_name(header)), at)
            for at, header in enumerate(self.header)
            if "." in header and last_name(header) in candidates and not _ASIDE.search(header)
        )
        return [at for *_, at in ranked if at not in taken and self.cells[at]]

    def inherited(self) -> list[int]:
        return [at for at in self.columns if self.header[at].startswith(INHERITED)]

    def share(self, at: int, pattern: str) -> float:
        cells = self.cells[at][:50]
        return sum(bool(re.fullmatch(pattern, cell)) for cell in cells) / max(len(cells), 1)


def _refuse_machine_output(sample: _Sample) -> None:
    advice = "to read it all the same, name its column of text with --text"
    has_levels = any(sample.share(at, _LOG_LEVELS) > 0.9 for at in sample.named(_LEVEL_NAMES))
    if has_levels and not sample.named(("text", "review", "comment")):
        raise Unreadable("it looks like a program's log", advice)
    if "version" in sample.names and _PACKAGE_NAMES & {*sample.names} and not sample.named(BODY_NAMES):
        raise Unreadable("it looks like a list of software packages", advice)


def _text_column(sample: _Sample, least_words: int) -> int:
    """By name, else the wordiest column, if its cells average `least_words`."""
    _refuse_machine_output(sample)
    names, cells, inherited = sample.names, sample.cells, sample.inherited()
    words = [sum(map(word_count, column)) for column in cells]
    for at in inherited:
        words[at] = 0
    named = sample.named(TEXT_NAMES) + sample.named_inside(TEXT_NAMES, inherited)
    for at in sorted(named, key=lambda at: last_name(sample.header[at]) in TITLE_NAMES):
        # A title is the text only if no other column has far more to say.
        is_title = last_name(sample.header[at]) in TITLE_NAMES
        if sample.share(at, _IDENTIFIER) < 0.9 and (not is_title or 2 * words[at] > max(words)):
            return at
    for name in TEXT_NAMES:
        if name in names and not cells[names.index(name)]:
            return names.index(name)  # It may fill up after the sample.
    for at in sample.columns:
        is_category = 20 * len(set(cells[at])) < len(cells[at]) and words[at] < 4 * len(cells[at])
        if names[at] in AUTHOR_NAMES or is_category or sample.share(at, _DATE_LIKE) > 0.8:
            words[at] = 0
    wordiest = max(sample.columns, key=words.__getitem__)
    if words[wordiest] < least_words * max(len(cells[wordiest]), 1):
        raise Unreadable(
            "no column of text: it looks like numbers, names or settings",
            f"name one of {listed(sample.header, 12)} with --text",
        )
    return wordiest


def _date_candidates(sample: _Sample, text: list[int]) -> Iterator[int]:
    """The surest first."""
    inherited = sample.inherited()
    for at in sample.named(DATE_NAMES, text) + sample.named_inside(DATE_NAMES, text + inherited):
        if sample.share(at, r".*\d\d.*\d.*") > 0.5 and sample.share(at, r"\d\d?:[\d:]+(?:\s?\w+)?") < 0.5:
            yield at
    unnamed = [
        at for at in sample.columns if at not in text + inherited and "version" not in sample.names[at]
    ]
    timely = [at for at in unnamed if re.search("date|time|created", sample.names[at])]

    def doubt(at: int) -> tuple[bool, bool]:
        """When an account was opened is the last resort."""
        is_aside = sample.names[at].startswith(_ACCOUNT_WORDS) or bool(_ASIDE.search(sample.header[at]))
        return is_aside, at not in timely

    yield from (at for at in sorted(unnamed, key=doubt) if sample.share(at, _DATE_LIKE) > 0.8)
    yield from (at for at in timely if sample.share(at, r"\d{10,13}(?:\.\d+)?") > 0.8)
    # A spreadsheet's count of days, between 1982 and 2064.
    serials = (at for at in timely if sample.share(at, r"[3-5]\d{4}(?:\.\d+)?") > 0.8)
    yield from (at for at in serials if sample.names[at].endswith("date"))
    yield from (at for at in sample.named_inside(DATE_NAMES, text) if at in inherited)


def _author_candidates(sample: _Sample, text: list[int], date: list[int]) -> Iterator[int]:
    """The surest first."""
    free = [at for at in sample.columns if at not in text + date and sample.cells[at]]
    yield from sample.named(AUTHOR_NAMES, text + date)
    inherited = sample.inherited()
    for at in sorted(free, key=inherited.__contains__):
        is_inside = "." in sample.header[at] and last_name(sample.header[at]) in ("author", "sender", "from")
        if (is_inside or _PERSON.search(sample.names[at])) and "reply" not in sample.names[at]:
            yield at
    if date and sample.names[0] == "column1":
        # A log without a header: names follow the time, recur, and are neither numbers nor hashes.
        for at in free:
            cells = sample.cells[at]
            is_name = sample.share(at, r"(?![\da-f-]{12,}$)[^\W\d][\w.-]*(?: [\w.-]+){0,2}") > 0.8
            if date[0] < at < text[0] and is_name and 1 < len(set(cells)) < len(cells):
                yield at


def find_layout(header: list[str], rows: list[Row], source: Source, is_nested: bool = False) -> Layout:
    sample, options = _Sample(header, rows), source.options
    # What nobody pointed at, a file in a folder or a list deep in a file, needs more to show for itself.
    least_words = 2 if source.named and not is_nested else 4
    text = sample.asked(options, "text") or [_text_column(sample, least_words)]
    date = sample.asked(options, "date") or list(islice(_date_candidates(sample, text), 1))
    if len(date) == 1 and not any(":" in cell for cell in sample.cells[date[0]]):
        date += [at for at in sample.named(CLOCK_NAMES, date) if sample.share(at, r"\d\d?:.*") > 0.8][:1]
    author = sample.asked(options, "author") or list(islice(_author_candidates(sample, text, date), 1))
    kept = {
        column_key(header[at]): at
        for at in sample.columns
        if at not in text + date + author and sample.names[at]
    }
    is_tweets = not TWEET_NAMES.isdisjoint(sample.names)
    is_utc = any(
        "utc" in header[at].lower() or (is_tweets and sample.names[at] == "createdat") for at in date
    )
    # Both columns are from the table of messages in Apple's chat.db.
    reaction = sample.named(["associatedmessagetype"])
    has_apple_epoch = "isfromme" in sample.names and any(
        sample.share(at, r"(?:\d{9}|[1-9]\d{17})(?:\.\d+)?|[\d.]+[eE]\+17") > 0.5 for at in date
    )
    return Layout(text, date, author, sample.named(["isretweet"]), reaction, is_utc, has_apple_epoch, kept)

"""Which lists of a tree hold its documents. Each such list is read as a table."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice

from wordshell.corpora.errors import UserError
from wordshell.corpora.readers.records import Choices, Records, Skipped, Unreadable
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.columns import (
    BODY_NAMES,
    INHERITED,
    Row,
    cell_text,
    last_name,
    word_count,
)
from wordshell.corpora.readers.tables.nested.walk import Fields, Found, Place
from wordshell.corpora.readers.tables.rows import SAMPLE_ROWS, Table

_USUAL_LISTS = re.compile(r"(?i)(?:messages?|data|posts|tweets|comments|records|items|results|articles)$")
_REPLIES = re.compile(r"(?i)(?:comment|repl(?:y|ie)|answer|message|children|review|post)s?(?:\.data)?$")
_OTHERS_WORDS = re.compile(r"(?i)includes|quote|retweet|referenced|attachment|embed|entities|errors")
_CHAT_NAMES = tuple(INHERITED + name for name in ("title", "name", "displayName", "subject"))
# Of a tree's values, by length. The remarks in settings and schemas come to less, a data set's text to more.
LEAST_TEXT_SHARE = 0.4
SENTENCE_WORDS = 5


class _List:
    """The records at one place in the tree."""

    def __init__(self, place: Place, records: list[Fields], source: Source) -> None:
        self.header = list(dict.fromkeys(chain.from_iterable(records)))
        sample: list[Row] = [list(map(fields.get, self.header)) for fields in records[:SAMPLE_ROWS]]
        self.table = Table(self.header, sample, source, is_nested=bool(place))
        layout = self.table.layout
        self.has_body = last_name(self.header[layout.text[0]]) in BODY_NAMES
        self.is_signed = any(not self.header[at].startswith(INHERITED) for at in layout.date + layout.author)
        self.size = len(records)
        texts = [cell_text(fields.get(self.header[layout.text[0]])) for fields in records]
        self.characters = sum(map(len, texts))
        self.has_sentences = sum(map(word_count, texts[:SAMPLE_ROWS])) >= SENTENCE_WORDS * len(sample)
        is_usual = not place or bool(_USUAL_LISTS.search(place[-1]))
        has_own_date = any(not self.header[at].startswith(INHERITED) for at in layout.date)
        self.is_evident = not place or has_own_date or (self.has_body and (is_usual or bool(layout.date)))
        titles = [name for name in _CHAT_NAMES if name in self.header]
        if titles and "message" in place[-1].lower():
            layout.kept.setdefault("chat", self.header.index(titles[0]))


def _chosen(lists: dict[Place, _List], is_text_named: bool) -> dict[Place, _List]:
    """Lists with a field named as text is, else with a usual name. The rest are users and the like."""
    places = [place for place in lists if not _OTHERS_WORDS.search(".".join(place))] or list(lists)
    if not is_text_named:
        places = (
            [place for place in places if lists[place].has_body]
            or [place for place in places if not place or _USUAL_LISTS.search(place[-1])]
            or places
        )

    def is_part_of_a_document(place: Place) -> bool:
        is_inside = any(place[:depth] in places for depth in range(len(place)))
        return is_inside and not (lists[place].is_signed or _REPLIES.search(place[-1]))

    return {place: lists[place] for place in places if not is_part_of_a_document(place)}


def _is_mostly_prose(lists: Iterable[_List], opening: list[Found | Skipped]) -> bool:
    prose = sum(chosen.characters for chosen in lists if chosen.has_sentences and chosen.size > 1)
    everything = sum(
        len(str(cell))
        for found in opening
        if isinstance(found, Found)
        for name, cell in found.fields.items()
        if not name.startswith(INHERITED)
    )
    return prose > LEAST_TEXT_SHARE * everything


def _lists_of(opening: list[Found | Skipped], source: Source) -> dict[Place, _List]:
    by_place: dict[Place, list[Fields]] = defaultdict(list)
    for found in opening:
        if isinstance(found, Found) and found.fields:
            by_place[found.place].append(found.fields)
    lists: dict[Place, _List] = {}
    refusals: list[tuple[int, Exception]] = []
    for place, records in by_place.items():
        try:
            lists[place] = _List(place, records, source)
        except (Unreadable, UserError) as refusal:
            refusals.append((len(records), refusal))
    # A lone object at the top describes the file. It is a document only if it is dated or signed text.
    top = lists.get(())
    if top and top.size == 1 and not source.options.text:
        is_all_there_is = len(lists) == 1 and source.named and top.has_sentences
        if not (top.has_body and (top.is_signed or is_all_there_is)):
            del lists[()]
    if lists := _chosen(lists, bool(source.options.text)):
        is_evident = source.options.text or any(chosen.is_evident for chosen in lists.values())
        if is_evident or _is_mostly_prose(lists.values(), opening):
            return lists
        refusals.clear()
    size, longest_refusal = max(refusals, key=lambda refusal: refusal[0], default=(0, None))
    if longest_refusal and (size > 1 or source.options.text):
        raise longest_refusal
    raise Unreadable(
        "it looks like settings or other data, with no list of texts",
        "name the field of text with --text, or add --format text to read every line",
    )


def tree_records(
    objects: Iterable[Found | Skipped], source: Source, look_ahead: int | None = None
) -> Records:
    """The lists and their columns are chosen from the first `look_ahead` objects, or from all."""
    objects = iter(objects)
    opening = list(islice(objects, look_ahead))
    lists = _lists_of(opening, source)
    yield Choices("; ".join(dict.fromkeys(chosen.table.choices for chosen in lists.values())))
    passed_over: set[Place] = set()
    for found in chain(opening, objects):
        if isinstance(found, Skipped):
            yield found
        elif chosen := lists.get(found.place):
            record = chosen.table.record(list(map(found.fields.get, chosen.header)))
            if len(lists) > 1 and found.place and not isinstance(record, Skipped):
                name = re.sub(r"\.(?:messages|data|items)$", "", ".".join(found.place))
                record = record._replace(columns={"list": name, **(record.columns or {})})
            yield record
        elif found.place not in passed_over:
            passed_over.add(found.place)
            if found.place and not any(place[: len(found.place)] == found.place for place in lists):
                yield Skipped("list passed over", ".".join(found.place))

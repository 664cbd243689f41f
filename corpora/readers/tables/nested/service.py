"""A reader made from a description of where one service keeps its text, dates and names."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.readers.message_text import Markup, own_words
from wordshell.corpora.readers.records import Record, Records, Skipped
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables import json_lines
from wordshell.corpora.readers.tables.columns import cell_text, column_key, plain_name
from wordshell.corpora.readers.tables.nested import json_file, xml_file
from wordshell.corpora.readers.tables.nested.walk import Fields, Found


@dataclass
class Service:
    """Each role lists fields as `walk` names them, parted by spaces. The first that has a value is used."""

    NAME: str
    mark: str  # a pattern that the start of the file matches
    text: str
    date: str = ""
    author: str = ""
    chat: str = ""
    place: str = ""  # a pattern for the keys that lead to its records, joined by dots
    # A record is skipped, for the reason, if it has the field and that does not match the pattern.
    only: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    markup: Markup | None = None
    adjust: Callable[[Found], None] | None = None  # for what no choice of fields can say
    is_xml: bool = False

    def recognise(self, source: Source) -> bool:
        starts_right = source.head.lstrip().startswith("<" if self.is_xml else ("{", "["))
        return starts_right and bool(re.search(self.mark, source.head))

    def read(self, source: Source) -> Records:
        objects: Iterable[Found | Skipped]
        if self.is_xml:
            objects = yield from xml_file.found_in(source)
        elif json_lines.recognise(source):
            objects = json_lines.found_in(source)
        else:
            objects = yield from json_file.found_in(source)
        asked = {role: name for role in ("text", "date", "author") if (name := getattr(source.options, role))}
        unmet = dict(asked)
        for found in objects:
            if isinstance(found, Skipped):
                yield found
            elif re.search(self.place, ".".join(found.place)):
                if self.adjust:
                    self.adjust(found)
                chosen = {role: _fields_named(wanted, found.fields) for role, wanted in asked.items()}
                unmet = {role: wanted for role, wanted in unmet.items() if not chosen[role]}
                if record := self._record(found.fields, chosen):
                    yield record
        for role, wanted in unmet.items():
            raise UserError(f"there is no column '{wanted}' for --{role}.")

    def _record(self, fields: Fields, chosen: dict[str, list[str]]) -> Record | Skipped | None:
        def take(role: str) -> Any:
            if role in chosen:
                return "\n".join(cell_text(fields.pop(name, None)) for name in chosen[role])
            values = [fields.pop(name, None) for name in getattr(self, role).split()]
            return next(filter(None, values), None)

        if not (text := cell_text(take("text"))):
            return None
        for name, (pattern, reason) in self.only.items():
            if name in fields and not re.fullmatch(pattern, str(fields[name])):
                return Skipped(reason)
        date, author, chat = take("date"), cell_text(take("author")), cell_text(take("chat"))
        columns = {column_key(name): cell_text(cell) for name, cell in fields.items() if cell != "null"}
        if chat:
            columns["chat"] = chat
        return Record(own_words(text, self.markup) if self.markup else text, date or None, author, columns)


def _fields_named(wanted: str, fields: Fields) -> list[str]:
    return [name for part in wanted.split(",") for name in fields if plain_name(name) == plain_name(part)]

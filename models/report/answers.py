"""What `report` writes and returns."""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from wordshell.corpora.errors import UsageError
from wordshell.corpora.ingest.paths import check_free, user_path
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.store.atomic_files import replacing
from wordshell.corpora.wording import counted, duration
from wordshell.models.block_list import BlockList
from wordshell.models.opened import OpenCorpus
from wordshell.models.privacy import masked
from wordshell.models.reading.conversations import is_chat
from wordshell.models.report.disguise import Anonymous, Undisguised
from wordshell.models.report.sections import Sections
from wordshell.models.results import Result

# Control characters, and the marks that reverse the text after them.
_UNSHOWN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Written:
    file: str
    kind: str  # chat or posts
    documents: int
    sections: list[str]
    anonymous: bool
    mood_model: str


class Report(Result[None, Written]):
    pass


def _shown(value: object) -> object:
    """Every value on the page passes through here, so no section can forget to mask one."""
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return masked(_UNSHOWN.sub(" ", str(value))) if is_text else value


def _date_in_words(period: object) -> str:
    """From a year, month or day in ISO form."""
    parts = [int(part) for part in str(period).split("-")]
    month = f"{date(2000, parts[1], 1):%b}" if parts[1:] else ""
    return " ".join(str(part) for part in (*parts[2:], month, parts[0]) if part)


def report(
    opened: OpenCorpus, selection: Selection, file: str, title: str | None, anonymous: bool, force: bool
) -> Report:
    path = user_path(file)
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"A report is a web page. Name a file that ends in .html, not '{path.name}'.")
    check_free(path, force)
    block_list = BlockList.noted(opened.stored.notes())
    disguise = Anonymous(selection, block_list) if anonymous else Undisguised(selection)
    found = Sections(opened, selection, disguise)
    kind = "chat" if is_chat(selection.corpus) else "posts"
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"date": _date_in_words, "counted": counted, "duration": duration}
    contents = {
        "overview": True,
        "people": found.people,
        "groups": found.categories,
        "mood": found.tone,
        "topics": found.subjects,
        "stories": found.events,
    }
    if kind == "posts":  # whose writers matter least
        contents["people"] = contents.pop("people")
    sections = [name for name, content in contents.items() if content]
    page = templates.get_template("page.html").render(
        found=found,
        sections=sections,
        is_chat=kind == "chat",
        anonymous=anonymous,
        title=disguise.title(title or ""),
        # A corpus is named after its file, and a chat's file after a person.
        corpus="" if anonymous else opened.name,
        selection=disguise.selection_text(),
    )
    with replacing(path) as draft:
        draft.write_text(page, "utf-8", "replace")
    return Report(
        [],
        Written(str(path), kind, found.documents, sections, anonymous, found.mood_model),
        warnings=found.warnings,
        selection=selection.text,
    )

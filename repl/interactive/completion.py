"""Completion that knows, from a command's declaration, what each argument is."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.samples import SAMPLES
from wordshell.corpora.selecting.periods import STEPS
from wordshell.corpora.selecting.terms import as_one_item
from wordshell.corpora.text.tokenizer import fold
from wordshell.models.opened import OpenCorpus
from wordshell.models.registry import TOPICS, VECTORS
from wordshell.repl.language.binding import next_param
from wordshell.repl.language.declaring import COMMANDS, Param
from wordshell.repl.language.grammar import has_sign, split
from wordshell.repl.output.printable import printable
from wordshell.repl.session import Session

MOST_OFFERED = 50
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
TIME_GROUPS = ("hour", "weekday", *STEPS)
Offer = tuple[str, str]  # the text, and a word about it


def _paths(typed: str) -> Iterator[Offer]:
    folder, name = re.fullmatch(r"(.*[/\\]|)(.*)", typed).groups()  # type: ignore[union-attr]
    with suppress(OSError, RuntimeError, ValueError):
        for entry in sorted(Path(folder or ".").expanduser().iterdir()):
            if entry.name.startswith(name) and (name or not entry.name.startswith(".")):
                path = as_one_item(folder + entry.name + "/" * entry.is_dir())
                yield path.removesuffix('"') if entry.is_dir() else path, ""


def _topics(opened: OpenCorpus) -> list[Offer]:
    model = opened.ready_model(TOPICS)
    return [(str(topic + 1), model.label(topic)) for topic in range(len(model))] if model else []


def _computed_keys(opened: OpenCorpus, corpus: Corpus) -> dict[str, list[Offer]]:
    """The keys of a selection that are not columns, with their values."""
    values = {"mood": ["negative", "neutral", "positive"], "word": []}
    if corpus.dated:
        values |= {"last": ["7d", "4w", "6m", "1y"], "weekday": WEEKDAYS, "hour": list(map(str, range(24)))}
    keys = {key: [(value, "") for value in own] for key, own in values.items()}
    return keys | ({"topic": topics} if (topics := _topics(opened)) else {})


def _selections(opened: OpenCorpus, corpus: Corpus, typed: str) -> Iterator[Offer]:
    computed = _computed_keys(opened, corpus)
    if match := re.fullmatch(r"([\w.]+)!?=(?:.*\|)?", re.sub(r"[^=|]*$", "", typed)):
        column = corpus.columns.get(key := match[1].lower())
        values = ((value, "") for value in column.values) if column else computed.get(key, [])
        return ((match[0] + as_one_item(value), about) for value, about in values)
    years = corpus.days[[0, -1]].astype("datetime64[Y]") if corpus.dated else None
    offers = [] if years is None else [str(year) for year in np.arange(years[0], years[1] + 1)]
    keys = dict.fromkeys([*corpus.columns, *computed])
    return ((offer, "") for offer in [*offers, *(f"{key}=" for key in keys)])


def _groupings(opened: OpenCorpus, corpus: Corpus, param: Param) -> Iterator[Offer]:
    """What this corpus can be split by, as far as the parameter accepts it."""
    computed = [*TIME_GROUPS * bool(corpus.dated), *["topic"] * bool(_topics(opened))]
    computed = [name for name in computed if name in (param.choices or computed)]
    for name in dict.fromkeys([*corpus.columns, *computed]):
        with suppress(ValueError):
            param.parse(name)
            yield name, ""


class ShellCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self.session, self.library, self.workspace = session, session.library, session.workspace

    @property
    def _opened(self) -> OpenCorpus:
        return self.library.opened[self.workspace.name]

    def _words(self, typed: str) -> list[Offer]:
        source = self._opened.ready_corpus() or self._opened.ready_model(VECTORS)
        if source is None:
            return []
        vocabulary = source.vocabulary
        ids = np.sort(vocabulary.starting_with(fold(typed)))[: MOST_OFFERED + 1].tolist()
        return [
            (as_one_item(vocabulary.words[id]), f"{vocabulary.counts[id]:,}")
            for id in ids
            if vocabulary.words[id]
        ]

    def _offers(self, param: Param, typed: str) -> Iterable[Offer]:
        if param.metavar == "ID":
            return [(id, "") for id in self.session.ids_on_screen]
        if (param.name == "by") and (corpus := self._opened.ready_corpus()):
            return _groupings(self._opened, corpus, param)
        if param.choices:
            return [(choice, "") for choice in param.choices]
        match param.kind:
            case "command":
                return [(name, command.summary) for name, command in COMMANDS.items()]
            case "corpus":
                return [(name, "") for name in sorted({*self.workspace.store.names(), *SAMPLES})]
            case "path":
                return _paths(typed)
            case "word":
                return self._words(typed)
            case "selection" if corpus := self._opened.ready_corpus():
                return _selections(self._opened, corpus, typed)
            case "topic":
                return _topics(self._opened)
        return []

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        if not line and self.session.suggested:
            for text, about in self.session.suggested:
                yield Completion(text, 0, printable(text), printable(about))
            return
        # An open quote runs to the cursor.
        items = split(line + '"' * (line.count('"') % 2))
        raw = line[items.pop().start :] if items and items[-1].end >= len(line) else ""
        command = COMMANDS.get(items[0].raw.lower()) if items else None
        if command and raw.startswith("--"):
            param: Param | None = Param(choices=tuple(command.options))
        elif command:
            param = next_param(command, items[1:])
            if param and param.metavar.startswith("BY ") and len(items) == 1:
                param = Param(name="by")  # the first of several items
        else:
            param = Param(kind="word" if has_sign(items) else "" if items else "command")
        if param is None:
            return
        if param.kind != "path":
            raw = raw.rpartition(",")[2]
        typed = raw.replace('"', "")
        with suppress(UserError):
            offers = (
                o for o in self._offers(param, typed) if fold(o[0].replace('"', "")).startswith(fold(typed))
            )
            for _, (text, about) in zip(range(4 * MOST_OFFERED), offers, strict=False):
                option = command.options.get(text) if command else None
                shown = printable(Path(text.strip('"')).name if param.kind == "path" else text)
                yield Completion(text, -len(raw), shown, printable(option.help if option else about))

"""The lines typed at the prompt, kept for the Up key until `remove` or `forget` drops them."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wordshell.corpora.store.atomic_files import clear_drafts, own_file, private_file, replace_file
from wordshell.corpora.text.mentions import places_of

FILE = "history.jsonl"
RECALLED = 2000


class Entry(NamedTuple):
    corpus: str  # that was current once the line had run
    line: str

    @property
    def command(self) -> str:
        return "".join(self.line.lower().split()[:1])

    def encoded(self) -> bytes:
        return json.dumps(self).encode() + b"\n"


class CommandHistory:
    def __init__(self, home: Path) -> None:
        self.path = own_file(home, FILE, re.compile(r'\["[^"]+", "').match)
        # Whoever holds lines in memory is told which ones to drop.
        self.on_forgetting: list[Callable[[Callable[[Entry], bool]], None]] = []

    def _stored(self, last: int = 0) -> list[Entry]:
        entries = []
        with suppress(OSError):
            for line in self.path.read_bytes().splitlines()[-last:]:
                with suppress(ValueError, TypeError):
                    entries.append(Entry(*map(str, json.loads(line))))
        return entries

    def recall(self) -> list[str]:
        return [entry.line for entry in self._stored(RECALLED)]

    def store(self, entry: Entry) -> None:
        if entry.command in ("learn", "forget", "remove"):
            return  # What is forgotten or removed must not live on here.
        # A full disk must not stop anyone from typing `remove`.
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with private_file(self.path, "ab") as file:
                file.write(entry.encoded())

    def _forget(self, unwanted: Callable[[Entry], bool]) -> None:
        clear_drafts(self.path)
        if kept := b"".join(entry.encoded() for entry in self._stored() if not unwanted(entry)):
            replace_file(self.path, kept)
        else:
            self.path.unlink(missing_ok=True)
        for listener in self.on_forgetting:
            listener(unwanted)

    def forget_corpus(self, name: str) -> None:
        mention = re.compile(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])")
        self._forget(lambda entry: entry.corpus == name or bool(mention.search(entry.line)))

    def forget_word(self, corpus: str, word: str | None) -> None:
        """The lines of a corpus that use a word or, without one, that taught it anything."""

        def unwanted(entry: Entry) -> bool:
            if entry.corpus != corpus:
                return False
            if word is None:
                return entry.command == "learn"
            return bool(places_of(word, entry.line))

        self._forget(unwanted)

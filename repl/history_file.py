"""Lines typed at the prompt, kept between runs, each with the corpus it was typed in."""

import json
from contextlib import suppress
from pathlib import Path

from wordshell.corpora.bundles import private_file, replace_file

FILE = "history.jsonl"
RECALLED = 2000


def _entries(home: Path, last: int = 0) -> list[tuple[str, str]]:
    entries = []
    with suppress(OSError):
        for line in (home / FILE).read_bytes().splitlines()[-last:]:
            with suppress(ValueError, TypeError):
                corpus, typed = json.loads(line)
                entries.append((str(corpus), str(typed)))
    return entries


def _line(corpus: str, typed: str) -> bytes:
    return json.dumps([corpus, typed]).encode() + b"\n"


def recall_history(home: Path) -> list[str]:
    return [typed for _, typed in _entries(home, RECALLED)]


def append_history(home: Path, corpus: str, typed: str) -> None:
    if typed.lower().split()[:1] in (["learn"], ["forget"]):
        return  # What `forget` removes must not live on here.
    # A full disk must not stop anyone from typing `remove`.
    with suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with private_file(home / FILE, "ab") as file:
            file.write(_line(corpus, typed))


def forget_history(home: Path, corpus: str) -> None:
    for draft in home.glob(f"{FILE}.*.draft"):
        draft.unlink(missing_ok=True)
    if (home / FILE).exists():
        replace_file(home / FILE, b"".join(_line(*entry) for entry in _entries(home) if entry[0] != corpus))

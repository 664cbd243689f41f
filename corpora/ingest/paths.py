"""The paths that a user names: finding them, and naming a corpus after them."""

import glob
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from wordshell.corpora.errors import UserError
from wordshell.corpora.store.folder import name_from
from wordshell.corpora.wording import did_you_mean


def user_path(typed: str) -> Path:
    """With ~ expanded. An unknown ~name stays as it is, where pathlib would raise."""
    if not typed or re.search("[\0\ud800-\udc7f]", typed):
        raise UserError(f"{typed!r} cannot name a file.")
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def _as_dragged(items: Sequence[str]) -> list[Path]:
    """A file dropped on a terminal comes in single quotes, or with a backslash before each space."""
    with suppress(ValueError):
        if not all(user_path(item).exists() for item in items):
            paths = list(map(user_path, shlex.split(" ".join(items))))
            if any(mark in item for item in items for mark in "'\\") and all(map(Path.exists, paths)):
                return paths
    return []


def find_paths(patterns: Sequence[str]) -> list[Path]:
    found = []
    for path in _as_dragged(patterns) or map(user_path, patterns):
        pattern = str(path)
        matches = [pattern] if path.exists() else sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207
        if not matches:
            siblings = (entry.name for entry in path.parent.glob("*"))
            raise UserError(f"There is no file or folder {pattern}.{did_you_mean(path.name, siblings)}")
        found += [Path(os.path.abspath(match)) for match in matches]  # noqa: PTH100 (a link keeps its name)
    return list(dict.fromkeys(found))


def files_under(path: Path) -> Iterator[Path]:
    """The file itself, or a folder's files without the hidden ones."""
    if not path.is_dir():
        yield path
        return
    for folder, folders, files in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(folder, name) for name in sorted(files) if not name.startswith("."))
        yield from filter(Path.is_file, paths)


def default_name(paths: Sequence[Path]) -> str:
    name = paths[0].name
    while not paths[0].is_dir() and Path(name).suffix[1:].isalnum() and not Path(name).suffix[1:].isdigit():
        name = Path(name).stem
    return name_from(name)


def check_free(path: Path, force: bool) -> None:
    """Refuse to write over a folder, or over a file without `force`."""
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name a file.")
    if path.exists() and not force:
        raise UserError(f"{path} exists. Add --force to replace it.")

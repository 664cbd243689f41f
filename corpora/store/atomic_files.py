"""Writing files so that a crash leaves the old content or the new, and nobody else's file is touched."""

import glob
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

OWNER_ONLY = 0o600
DRAFT = re.compile(r"\.draft(\d+)\.(.+)")  # the writer's process id, and the name that it will take


@contextmanager
def private_file(path: Path, mode: str = "wb") -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that is on the disk when the block ends."""
    with open(path, mode, opener=lambda name, flags: os.open(name, flags, OWNER_ONLY)) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def draft_of(path: Path) -> Path:
    """Where `path` is written until it is whole. It keeps the ending, by which writers choose a format."""
    return path.with_name(f".draft{os.getpid()}.{path.name}")


def clear_drafts(path: Path) -> None:
    """Delete the drafts of the file `path` that killed processes left."""
    for draft in path.parent.glob(f".draft*.{glob.escape(path.name)}"):
        import psutil

        if (match := DRAFT.fullmatch(draft.name)) and not psutil.pid_exists(int(match[1])):
            with suppress(OSError):
                draft.unlink()


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[Path]:
    """A private draft beside `path` that takes its place only if the block finishes.

    Without a `mode`, the file keeps the permissions that it had, or gets those of any new file.
    """
    path = path.resolve() if path.is_symlink() else path
    path.parent.mkdir(parents=True, exist_ok=True)
    clear_drafts(path)
    draft = draft_of(path)
    try:
        draft.touch()
        mode = mode or stat.S_IMODE((path if path.exists() else draft).stat().st_mode)
        draft.chmod(OWNER_ONLY)
        yield draft
        draft.chmod(mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_with(path: Path, content: bytes) -> Iterator[None]:
    """`content` is on the disk when the block starts, and becomes the private file `path` when it ends."""
    with replacing(path, OWNER_ONLY) as draft:
        with private_file(draft) as file:
            file.write(content)
        yield


def replace_file(path: Path, content: bytes) -> None:
    with replacing_with(path, content):
        pass


def own_file(home: Path, name: str, is_ours: Callable[[str], object]) -> Path:
    """Where to keep the file `name` in a home, which may be a folder with the user's own file of that name.

    `is_ours` judges a file by the start of its text.
    """
    usual, aside = home / name, home / f"wordshell-{name}"
    if aside.exists():
        return aside
    try:
        with usual.open(encoding="utf-8", errors="replace") as file:
            return usual if is_ours(file.read(1000)) else aside
    except OSError:
        return aside if os.path.lexists(usual) else usual

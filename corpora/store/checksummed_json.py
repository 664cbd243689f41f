"""Small JSON files that must outlive damage: each carries a checksum, and has a spare copy beside it."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wordshell.corpora.store.atomic_files import replacing_with

CHECKSUM = "crc32"
Json = dict[str, Any]


def spare_of(path: Path) -> Path:
    return path.with_suffix(".spare.json")


def _checksum(content: Json) -> int:
    return zlib.crc32(json.dumps(content).encode())


def sealed(content: Json) -> bytes:
    return json.dumps({**content, CHECKSUM: _checksum(content)}, indent=1).encode()


def read_sealed(path: Path, is_well_formed: Callable[[Json], bool]) -> Json | None:
    """The file's content, or None if it is missing or damaged.

    Release 1.0.0 wrote no checksum, so `is_well_formed` is all that vouches for its files.
    """
    try:
        content = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError, RecursionError):
        return None
    if not isinstance(content, dict):
        return None
    if CHECKSUM in content and content.pop(CHECKSUM) != _checksum(content):
        return None
    return content if is_well_formed(content) else None


def is_written(path: Path, content: Json) -> bool:
    """Whether the file and its spare both hold exactly this."""
    return all(copy.is_file() and copy.read_bytes() == sealed(content) for copy in (path, spare_of(path)))


@contextmanager
def sealing(path: Path, content: Json) -> Iterator[None]:
    """Both copies are on the disk when the block starts, and take effect when it ends."""
    with replacing_with(path, sealed(content)), replacing_with(spare_of(path), sealed(content)):
        yield


def write_sealed(path: Path, content: Json) -> None:
    with sealing(path, content):
        pass

"""Pieces of slow work on a corpus's text, kept so that neither a kill nor `add` loses them.

Each is a bundle in the corpus's folder that the pointer does not name. They go when the text is replaced.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.store.atomic_files import draft_of
from wordshell.corpora.store.bundles import Bundle, Damaged, delete_bundle, read_bundle, write_bundle

_FOLDER = re.compile(r"checkpoint\.[0-9a-f]{12}")


class Checkpoints:
    """For use while holding the corpus's build lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _paths(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("checkpoint.*") if _FOLDER.fullmatch(path.name))

    def save(self, maker: str, arrays: dict[str, Array]) -> None:
        path = self.folder / f"checkpoint.{os.urandom(6).hex()}"
        write_bundle(draft_of(path), Bundle(arrays, {"maker": maker}))
        draft_of(path).rename(path)

    def resume(self, maker: str) -> Iterator[dict[str, Array]]:
        """What this maker saved. Anything else, and anything damaged, is deleted."""
        for path in self._paths():
            try:
                bundle = read_bundle(path)
            except Damaged:
                bundle = Bundle({})
            if bundle.meta.get("maker") == maker:
                yield bundle.arrays
            else:
                delete_bundle(path)

    def clear(self) -> bool:
        """False if another process holds some of them open."""
        deleted = [delete_bundle(path) for path in self._paths()]
        return all(deleted)

"""`corpus.json`: which bundles in a corpus's folder are live, and how to tell when that file is in doubt."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Damaged, Manifest, read_manifest
from wordshell.corpora.store.checksummed_json import Json, read_sealed, spare_of

FORMAT = 1
POINTER = "corpus.json"
TEXT, INDEX = "text", "index"
BUNDLE_FOLDER = re.compile(r"([a-z]+)-[0-9a-f]{12}")  # the part's name, and a random id


@dataclass(frozen=True)
class Part:
    folder: str
    kept: bool  # text or an imported model, which cannot be built again
    version: int


@dataclass
class Pointer:
    parts: dict[str, Part] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    retired: list[str] = field(default_factory=list)  # models to build again, since the text has changed
    replaced: list[str] = field(default_factory=list)  # folders that a completed change has made needless

    @classmethod
    def from_json(cls, content: Json) -> Self:
        parts = {name: Part(**part) for name, part in content["parts"].items()}
        return cls(parts, content["settings"], content.get("retired", []), content.get("replaced", []))

    def as_json(self) -> Json:
        return {"format": FORMAT, **asdict(self)}


def is_kept(name: str, meta: Mapping[str, object]) -> bool:
    return name == TEXT or "imported" in meta


def _is_newer(content: Json) -> bool:
    return type(content.get("format")) is int and content["format"] > FORMAT and "parts" in content


def _is_well_formed(content: Json) -> bool:
    if _is_newer(content):
        return True
    try:
        pointer = Pointer.from_json(content)
        named = {name: BUNDLE_FOLDER.fullmatch(part.folder) for name, part in pointer.parts.items()}
    except (KeyError, TypeError, AttributeError):
        return False
    return (
        content.get("format") == FORMAT
        and content.keys() <= pointer.as_json().keys()
        and isinstance(pointer.settings, dict)
        and bool(named)
        and all(match and match[1] == name for name, match in named.items())
    )


def stored_bundles(folder: Path) -> Iterator[tuple[str, Path, Manifest]]:
    """The part's name, folder and manifest of each bundle whose checksum shows that we wrote it."""
    for path in folder.glob("*-*/"):
        if (match := BUNDLE_FOLDER.fullmatch(path.name)) and not path.is_symlink():
            with suppress(Damaged):
                yield match[1], path, read_manifest(path)


def has_pointer(folder: Path) -> bool:
    return read_sealed(folder / POINTER, _is_well_formed) is not None


def _from_bundles(folder: Path, doubtful: Pointer) -> Pointer:
    """The newest kept bundles, where `doubtful` has lost track of them. Models will be built again."""
    bundles = sorted(stored_bundles(folder), key=lambda bundle: bundle[2].written)
    found = {
        name: Part(path.name, kept=True, version=0)
        for name, path, manifest in bundles
        if is_kept(name, manifest.meta) and path.name not in doubtful.replaced
    }
    if not found:
        return doubtful
    settings: dict[str, Any] = {}
    for _, _, manifest in bundles:
        settings |= manifest.meta.get("settings", {})
    models = {name for name, _, _ in bundles} - found.keys() - {INDEX}
    parts = {TEXT: found[TEXT]} if TEXT in found else found  # Imported models never stand beside text.
    return Pointer(parts, doubtful.settings or settings, sorted(models))


def _is_whole(folder: Path, pointer: Pointer) -> bool:
    if not all((folder / part.folder).is_dir() for part in pointer.parts.values() if part.kept):
        return False
    # A pointer from a backup may not know of a model that was imported since.
    return TEXT in pointer.parts or _from_bundles(folder, pointer).parts.keys() <= pointer.parts.keys()


def read_pointer(folder: Path) -> tuple[Pointer, bool]:
    """What is live in a folder of ours, and whether `corpus.json` was wrong about it.

    The spare copy is asked next, and then the bundles themselves.
    """
    pointers = []
    for path in (folder / POINTER, spare_of(folder / POINTER)):
        if (content := read_sealed(path, _is_well_formed)) is None:
            continue
        if _is_newer(content):
            raise UserError(f"{folder.name} was stored by a newer wordshell. Upgrade wordshell to open it.")
        pointers.append(Pointer.from_json(content))
        if _is_whole(folder, pointers[-1]):
            return pointers[-1], path.name != POINTER
    doubtful = pointers[-1] if pointers else Pointer()
    recovered = _from_bundles(folder, doubtful)
    return recovered, recovered != doubtful

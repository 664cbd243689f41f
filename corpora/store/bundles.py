"""A bundle is named arrays plus a little JSON. On disk it is a folder that never changes."""

import json
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.store.atomic_files import private_file
from wordshell.corpora.store.mapped_arrays import mapped_array
from wordshell.corpora.store.notes import NOTES

MANIFEST = "manifest.json"
# Larger files are checksummed only when their time stamp has changed, so that opening stays instant.
ALWAYS_CHECKED_BYTES = 1 << 20


class Damaged(Exception):
    """A bundle's files are not as they were written."""


@dataclass
class Bundle:
    arrays: dict[str, Array]
    meta: Mapping[str, object] = field(default_factory=dict)  # each owner has a TypedDict for it

    @property
    def size(self) -> int:
        return sum(array.nbytes for array in self.arrays.values())


@dataclass
class Manifest:
    meta: dict[str, Any]
    files: dict[str, dict[str, Any]]  # by array: its `bytes`, `modified` time, `crc32` and `layout`

    @property
    def written(self) -> int:
        return max((int(file["modified"]) for file in self.files.values()), default=0)


def _layout(array: Array) -> str:
    return f"{array.dtype.str} {array.shape}"


def _checksum(array: Array) -> int:
    return zlib.crc32(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)


def _seal(manifest: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps([manifest["meta"], manifest["files"]]).encode())


def write_bundle(folder: Path, bundle: Bundle) -> None:
    folder.mkdir(mode=0o700)
    files = {}
    for name, array in bundle.arrays.items():
        path = folder / f"{name}.npy"
        array = np.ascontiguousarray(array)
        with private_file(path) as file:
            np.save(file, array, allow_pickle=False)
        status = path.stat()
        files[name] = {
            "bytes": status.st_size,
            "modified": status.st_mtime_ns,
            "crc32": _checksum(array),
            "layout": _layout(array),
        }
    manifest = json.loads(json.dumps({"meta": bundle.meta, "files": files}))
    with private_file(folder / MANIFEST) as file:
        file.write(json.dumps({**manifest, "crc32": _seal(manifest)}).encode())


def _open_array(path: Path, written: dict[str, Any]) -> Array:
    status = path.stat()
    if status.st_size != written["bytes"]:
        raise Damaged(f"{path.name} has the wrong size")
    is_small = status.st_size <= ALWAYS_CHECKED_BYTES
    array: Array = np.load(path, allow_pickle=False) if is_small else mapped_array(path)
    touched = status.st_mtime_ns != written["modified"]
    # The checksum is of the values, so the header is checked apart. Release 1.0.0 recorded no layout.
    is_misread = not array.dtype.isnative or written.get("layout", _layout(array)) != _layout(array)
    if is_misread or ((touched or is_small) and _checksum(array) != written["crc32"]):
        raise Damaged(f"{path.name} has been altered")
    if touched:
        with suppress(OSError):
            os.utime(path, ns=(status.st_atime_ns, written["modified"]))
    return array


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["crc32"] != _seal(manifest):
            raise Damaged(f"{MANIFEST} has been altered")
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError) as error:
        raise Damaged(f"{folder.name}/{MANIFEST} is missing or altered") from error
    return Manifest(manifest["meta"], manifest["files"])


def read_bundle(folder: Path) -> Bundle:
    manifest = read_manifest(folder)
    try:
        arrays = {name: _open_array(folder / f"{name}.npy", file) for name, file in manifest.files.items()}
    except (FileNotFoundError, ValueError, TypeError, EOFError, SyntaxError, TokenError) as error:
        raise Damaged(str(error)) from error
    return Bundle(arrays, manifest.meta)


def delete_bundle(folder: Path) -> bool:
    """Delete a bundle's own files, and the folder if that empties it. False if some are in use."""
    if folder.is_symlink() or not folder.is_dir():
        return True
    try:
        arrays = [folder / f"{name}.npy" for name in read_manifest(folder).files]
    except Damaged:
        arrays = list(folder.glob("*.npy"))
    try:
        # The manifest goes last: it is the proof that the rest is ours.
        for path in (*arrays, folder / NOTES, folder / MANIFEST):
            path.unlink(missing_ok=True)
    except PermissionError:
        return False
    with suppress(OSError):
        folder.rmdir()
    return True

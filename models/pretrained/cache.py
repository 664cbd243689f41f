"""Where pretrained models are kept, once they are converted."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

CACHE_VARIABLE = "WORDSHELL_MODELS"
WEIGHTS = "model.safetensors"
MANIFEST = "manifest.json"


class Unsupported(Exception):
    """Why a recipe cannot run a model, as a clause about "it"."""


@dataclass(frozen=True)
class Recipe:
    """How one kind of model is made ready to run."""

    name: str  # part of the folder's name, so a new name converts the model again
    purpose: str  # such as "a sentence encoder"
    files: tuple[str, ...]  # what it reads beside the weights, if the model has them
    check: Callable[[Path], object]  # raises Unsupported, before the weights are downloaded
    convert: Callable[[Path, Path], None]  # from the model's own folder into an empty one


def local_folder(source: str) -> Path | None:
    """The folder that `source` names, if it is not a name on the hub."""
    path = os.path.expanduser(source)  # noqa: PTH111  Path.expanduser raises for an unknown user.
    return Path(path).resolve() if source and Path(path).is_dir() else None


def models_folder() -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_path("wordshell") / "models")


def converted_folder(source: str, version: str, recipe: Recipe) -> Path:
    key = hashlib.sha256(f"{source}\n{version}".encode(errors="replace")).hexdigest()[:12]
    return models_folder() / f"{recipe.name}-{Path(source).name[:60]}-{key}"


def seal(folder: Path) -> None:
    """Record what a finished conversion holds."""
    digest = hashlib.sha256()
    sizes = {}
    for path in sorted(folder.iterdir()):
        with path.open("r+b") as file:
            os.fsync(file.fileno())
            # config.json names the version of CTranslate2, which does not change the model.
            if path.name != "config.json":
                digest.update(hashlib.file_digest(file, "sha256").digest())
        sizes[path.name] = path.stat().st_size
    (folder / MANIFEST).write_text(json.dumps({"identity": digest.hexdigest()[:16], "sizes": sizes}))


def identity_of(folder: Path) -> str | None:
    """A checksum of the converted model, or None if any of its files is missing or cut short."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        whole = all((folder / name).stat().st_size == size for name, size in manifest["sizes"].items())
        return str(manifest["identity"]) if whole else None
    except (OSError, ValueError, KeyError):
        return None

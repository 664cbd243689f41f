"""Getting a pretrained model ready, once. A source is a name on the Hugging Face hub, or a folder.

Only weights in safetensors and settings in JSON are read, so a model's own code never runs.
"""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from wordshell.corpora.errors import UserError
from wordshell.models.pretrained import cache
from wordshell.models.pretrained.bert import SENTENCE_ENCODER
from wordshell.models.pretrained.cache import WEIGHTS, Recipe, Unsupported

Progress = Callable[[str, float], None]  # the stage, and the fraction of the whole that is done
DOWNLOAD_SHARE = 0.9


class Pin(NamedTuple):
    revision: str
    size: int  # bytes to download


PINS = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": Pin(
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", 479_724_761
    ),
    "HuggingFaceTB/SmolLM2-135M": Pin("93efa2f097d58c2a74874c7e644dbc9b0cee75a2", 271_165_812),
}


def is_fetched(source: str, recipe: Recipe = SENTENCE_ENCODER) -> bool:
    """Whether the model can be opened without the network, as a folder always can."""
    return bool(cache.local_folder(source) or cache.identity_of(converted_folder(source, recipe)))


def download_size(source: str, recipe: Recipe = SENTENCE_ENCODER) -> int:
    """In bytes. This asks the hub only about a name that is not pinned."""
    if cache.local_folder(source):
        return 0
    if source in PINS:
        return PINS[source].size
    from wordshell.models.pretrained.hub import Repository

    return sum(map(Repository(source, None).size, (*recipe.files, WEIGHTS)))


def fetched_folder(source: str, recipe: Recipe) -> Path:
    """The converted model, without using the network."""
    if not is_fetched(source, recipe):
        raise UserError(
            f"The model {source} is not on this computer. `train --pretrained` downloads a model, "
            "or takes a folder that holds one."
        )
    return fetch(source, recipe=recipe)


def fetch(
    source: str, on_progress: Progress = lambda stage, fraction: None, recipe: Recipe = SENTENCE_ENCODER
) -> Path:
    """Download and convert the model unless that has been done, and return the converted folder."""
    destination = converted_folder(source, recipe)
    if cache.identity_of(destination):
        return destination
    from filelock import FileLock

    downloads = Path(f"{destination}.download")
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{destination}.lock"):
            if not cache.identity_of(destination):  # Another process may have done it while this one waited.
                original = _on_disk(source, recipe) or _download(source, recipe, downloads, on_progress)
                on_progress("converting the model", DOWNLOAD_SHARE)
                _convert(original, destination, recipe)
            shutil.rmtree(downloads, ignore_errors=True)
    except Unsupported as reason:
        shutil.rmtree(downloads, ignore_errors=True)
        raise UserError(f"{source} cannot be used as {recipe.purpose}: {reason}.") from reason
    except OSError as error:
        raise UserError(
            f"Could not put {source} in {destination.parent}: {error.strerror or error}. "
            f"Try again, or set {cache.CACHE_VARIABLE} to another folder."
        ) from error
    on_progress("converting the model", 1.0)
    return destination


def converted_folder(source: str, recipe: Recipe) -> Path:
    """Where the converted model is, or would be."""
    if folder := cache.local_folder(source):
        paths = [folder / name for name in (*recipe.files, WEIGHTS)]
        stamps = [(path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.is_file()]
        return cache.converted_folder(str(folder), str(stamps), recipe)
    return cache.converted_folder(source, PINS[source].revision if source in PINS else "", recipe)


def _on_disk(source: str, recipe: Recipe) -> Path | None:
    """The user's folder, or a pinned model that another program has left in the hub's own cache."""
    if folder := cache.local_folder(source):
        return folder
    if source not in PINS:
        return None
    from huggingface_hub import try_to_load_from_cache

    revision = PINS[source].revision
    paths = [try_to_load_from_cache(source, name, revision=revision) for name in (WEIGHTS, *recipe.files)]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def _download(source: str, recipe: Recipe, folder: Path, on_progress: Progress) -> Path:
    from wordshell.models.pretrained.hub import Repository

    stage = "downloading the model"
    on_progress(stage, 0.0)
    repository = Repository(source, PINS[source].revision if source in PINS else None)
    for name in recipe.files:
        repository.copy(name, folder, lambda fraction: None)
    recipe.check(folder)
    repository.copy(WEIGHTS, folder, lambda fraction: on_progress(stage, DOWNLOAD_SHARE * fraction))
    return folder


def _convert(original: Path, destination: Path, recipe: Recipe) -> None:
    recipe.check(original)
    draft = Path(f"{destination}.draft")
    for stale in (draft, destination):
        shutil.rmtree(stale, ignore_errors=True)
    draft.mkdir()
    try:
        recipe.convert(original, draft)
        cache.seal(draft)
        draft.rename(destination)
    finally:
        shutil.rmtree(draft, ignore_errors=True)

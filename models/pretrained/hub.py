"""Copying a model's files from the Hugging Face hub. No other module of this folder uses the network.

`hf_hub_download` starts again after a kill, so this keeps the partial file and calls the layer below it.
"""

import hashlib
import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import HfFileMetadata, constants, errors, get_hf_file_metadata, hf_hub_url
from huggingface_hub.file_download import http_get
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]
from tqdm import tqdm

from wordshell.corpora.errors import UserError

SECONDS_TO_ANSWER = 30


class DownloadFailed(UserError):
    """The hub could not be reached, or did not give the model."""


class Repository:
    """One revision of a model on the hub."""

    def __init__(self, name: str, revision: str | None) -> None:
        self.name = name
        self.revision = revision

    def size(self, filename: str) -> int:
        with self._asking():
            found = self._metadata(filename)
        return (found.size or 0) if found else 0

    def copy(self, filename: str, folder: Path, on_progress: Callable[[float], None]) -> None:
        """Bring `folder / filename` up to date, going on from any earlier attempt."""
        target = folder / filename
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        with self._asking():
            found = self._metadata(filename)
            if found is None:
                return
            # Named by content, so that the halves of two revisions are never joined.
            version = hashlib.sha256(f"{filename} {found.etag}".encode()).hexdigest()[:16]
            part = folder / f"{version}.part"
            with part.open("ab") as file:
                http_get(
                    self._url(filename),
                    file,
                    resume_size=file.tell(),
                    headers=build_hf_headers(),
                    expected_size=found.size,
                    tqdm_class=partial(_Progress, on_progress),  # type: ignore[arg-type]
                )
        if not _is_intact(part, found.etag or ""):
            part.unlink()
            raise DownloadFailed(f"{filename} of {self.name} arrived damaged. Try again.")
        part.replace(target)

    def _url(self, filename: str) -> str:
        return hf_hub_url(self.name, filename, revision=self.revision, endpoint=os.environ.get("HF_ENDPOINT"))

    def _metadata(self, filename: str) -> HfFileMetadata | None:
        try:
            found = get_hf_file_metadata(self._url(filename), timeout=SECONDS_TO_ANSWER)
        except errors.HfHubHTTPError as error:
            absent = error.response.status_code == 404 and filename != "config.json"  # Every model has that.
            if absent:
                return None
            raise
        if found.commit_hash is None:
            raise DownloadFailed(
                f"Could not download {self.name}: the answer did not come from a model hub. "
                "Check whether this network needs a sign-in or a proxy."
            )
        self.revision = self.revision or found.commit_hash  # All files come from one commit.
        return found

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """Without telemetry or log lines, and with failures as plain messages."""
        log = logging.getLogger("huggingface_hub")
        level, telemetry = log.level, constants.HF_HUB_DISABLE_TELEMETRY
        log.setLevel(logging.ERROR)
        constants.HF_HUB_DISABLE_TELEMETRY = True
        try:
            yield
        except errors.HFValidationError:
            raise UserError(f"{self.name} is neither a folder nor the name of a model on the hub.") from None
        except (httpx2.HTTPError, errors.OfflineModeIsEnabled) as error:
            raise DownloadFailed(f"Could not download {self.name}: {_cause(error)}") from error
        finally:
            log.setLevel(level)
            constants.HF_HUB_DISABLE_TELEMETRY = telemetry


def _cause(error: Exception) -> str:
    if isinstance(error, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set. Unset it, or give a folder that holds the model."
    if not isinstance(error, errors.HfHubHTTPError):
        return f"the connection to the hub failed ({error}). Try again: what has arrived is kept."
    status = error.response.status_code
    if status in (401, 403, 404):
        return f"there is no such folder, and the hub has no such model or refuses it (HTTP {status})."
    return f"the hub answered HTTP {status}. Try again later: what has arrived is kept."


def _is_intact(path: Path, etag: str) -> bool:
    """The ETag of a large file is its SHA-256. Small files are checked by length and by being parsed."""
    if not re.fullmatch("[0-9a-f]{64}", etag):
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == etag


class _Progress(tqdm):  # type: ignore[misc]
    """The hub's client reports only to a progress bar. This one draws nothing."""

    def __init__(self, on_progress: Callable[[float], None], **options: Any) -> None:
        super().__init__(**{**options, "disable": True})
        self._on_progress = on_progress

    def update(self, n: float = 1) -> None:
        self.n += n
        self._on_progress(self.n / self.total if self.total else 0.0)

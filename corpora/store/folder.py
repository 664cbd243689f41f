"""One corpus on disk: a folder holding bundles and one small pointer file that names the live ones.

corpora/NAME/.wordshell     says that wordshell made this folder
corpora/NAME/corpus.json    the format version, the settings, and the folder of each part
corpora/NAME/PART-ID/       a bundle: text (kept), index and trained models (derived), imported models (kept)
corpora/NAME/checkpoint.ID/ a piece of slow work on the text
corpora/NAME/notes.json     what the user typed: topic names, learned text, the block list
corpora/NAME/learned.npz    counts of the learned text (derived)

Clean-up deletes only drafts, derived bundles, and bundles that the pointer lists as replaced.
"""

import gc
import hashlib
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from wordshell.corpora.errors import UserError
from wordshell.corpora.store.atomic_files import DRAFT, OWNER_ONLY, draft_of, replace_file
from wordshell.corpora.store.bundles import Bundle, Damaged, delete_bundle, read_bundle, write_bundle
from wordshell.corpora.store.checkpoints import Checkpoints
from wordshell.corpora.store.checksummed_json import is_written, sealed, sealing, spare_of, write_sealed
from wordshell.corpora.store.notes import NOTES, Notes, read_notes
from wordshell.corpora.store.pointer import (
    BUNDLE_FOLDER,
    INDEX,
    POINTER,
    TEXT,
    Part,
    Pointer,
    has_pointer,
    is_kept,
    read_pointer,
    stored_bundles,
)

# Raise this when tokens, indexes or models change shape: they are then rebuilt from the kept text.
DERIVED_VERSION = 4
OURS, REMOVED = ".wordshell", ".wordshell-removed"

VALID_NAME = re.compile(r"\w(?:[\w.-]{0,58}\w)?")
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?:\..*)?")


def name_from(text: str) -> str:
    """A valid corpus name as like `text` as possible."""
    name = re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", text).lower())[:60].strip("-") or "corpus"
    return f"{name}-text" if _WINDOWS_DEVICE.fullmatch(name) else name


class StoredCorpus:
    """One corpus's folder. Any number of processes may read; `writing` admits one builder at a time."""

    def __init__(self, home: Path, name: str) -> None:
        if not VALID_NAME.fullmatch(name):
            raise UserError(f"'{name}' cannot name a corpus. Use up to 60 letters, digits, - and _.")
        self.home, self.name = home, name.lower()
        self.folder = home / "corpora" / self.name
        self.checkpoints = Checkpoints(self.folder)
        self.learned_counts = self.folder / "learned.npz"
        self.doubted: set[str] = set()  # files that were found wrong, and read around
        self._opened: dict[str, tuple[str, Bundle | None]] = {}

    def _is_ours(self) -> bool:
        """Release 1.0.0 left no marker, so its folders are known by their pointer or their bundles."""
        folder = self.folder
        return (folder / OURS).exists() or has_pointer(folder) or any(stored_bundles(folder))

    def exists(self) -> bool:
        if (self.folder / REMOVED).exists() or not self._is_ours():
            return False
        return (self.folder / POINTER).exists() or bool(read_pointer(self.folder)[0].parts)

    def check_writable(self) -> None:
        """Refuse a name that no corpus can be built under."""
        if self._is_ours():
            return
        if _WINDOWS_DEVICE.fullmatch(self.name):
            raise UserError(f"'{self.name}' cannot name a corpus, since Windows keeps it for a device.")
        if os.path.lexists(self.folder):
            raise UserError(
                f"{self.folder} is not wordshell's, so nothing is built there. Choose another name with "
                "--as, or another --home."
            )

    def pointer(self) -> Pointer:
        if (self.folder / REMOVED).exists():
            return Pointer()
        pointer, was_wrong = read_pointer(self.folder)
        # While another process publishes, one reading may pair the old pointer with the new bundles.
        if was_wrong:
            pointer, was_wrong = read_pointer(self.folder)
        if was_wrong:
            self.doubted.add(POINTER)
        return pointer

    def parts(self, *names: str) -> list[Bundle | None]:
        """These parts as of one moment. A derived part that is outdated or damaged counts as missing."""
        while True:
            live = self.pointer().parts
            try:
                found = [self._open(name, live[name]) if name in live else None for name in names]
            except Damaged as error:
                if live == self.pointer().parts:
                    raise UserError(
                        f"{self.name} is damaged ({error}). Load or import its files again with "
                        f"`--as {self.name} --force`, which keeps what you taught it."
                    ) from error
            else:
                if live == self.pointer().parts:
                    return found

    def part(self, name: str) -> Bundle | None:
        return self.parts(name)[0]

    def _open(self, name: str, part: Part) -> Bundle | None:
        if self._opened.get(name, ("",))[0] != part.folder:
            bundle = None
            if part.kept:
                bundle = read_bundle(self.folder / part.folder)
            elif part.version == DERIVED_VERSION:
                with suppress(Damaged):
                    bundle = read_bundle(self.folder / part.folder)
            self._opened[name] = part.folder, bundle
        return self._opened[name][1]

    def _lock(self, purpose: str, timeout: float = -1) -> AbstractContextManager[Any]:
        from filelock import FileLock

        for folder in (self.home, self.home / "locks", self.folder.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A lock's file outlives the corpus, whose name may be a person's.
        name = hashlib.sha256(self.name.encode()).hexdigest()[:16]
        return FileLock(self.home / "locks" / f"{name}.{purpose}", timeout=timeout, mode=OWNER_ONLY)

    @contextmanager
    def writing(self, timeout: float = -1) -> Iterator[None]:
        with self._lock("build", timeout):
            self._tidy()
            self.check_writable()
            if (self.folder / REMOVED).exists():
                raise UserError(f"Another shell still has the removed {self.name} open. Close it first.")
            self.folder.mkdir(mode=0o700, exist_ok=True)
            (self.folder / OURS).touch(OWNER_ONLY)
            try:
                yield
            finally:
                self._tidy()

    def tidy(self) -> None:
        """Repair the small files and delete what killed processes left, unless someone is building."""
        if self._is_ours():
            with suppress(OSError, UserError), self._lock("build", timeout=0):
                self._tidy()

    def _tidy(self) -> None:
        if not self._is_ours():
            return
        if not self.exists():
            self._delete_unused_folder()
            return
        pointer = self.pointer()
        live = {part.folder for part in pointer.parts.values()}
        derived = {
            path.name for name, path, found in stored_bundles(self.folder) if not is_kept(name, found.meta)
        }
        for folder in {*pointer.replaced, *derived} - live:
            if BUNDLE_FOLDER.fullmatch(folder):
                delete_bundle(self.folder / folder)
        with self._lock("notes"), suppress(OSError, UserError):  # A full disk delays the repairs.
            self._delete_drafts()
            (self.folder / OURS).touch(OWNER_ONLY)
            if pointer.parts and not is_written(self.folder / POINTER, pointer.as_json()):
                write_sealed(self.folder / POINTER, pointer.as_json())
            self._write_notes(self.notes())

    def _delete_drafts(self) -> None:
        for path in self.folder.iterdir():
            if DRAFT.fullmatch(path.name):
                shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()

    def _delete_unused_folder(self) -> None:
        """Finish a removal, or clear up after a first load that failed."""
        self._delete_drafts()
        if (self.folder / REMOVED).exists():
            bundles = [path for path in self.folder.iterdir() if BUNDLE_FOLDER.fullmatch(path.name)]
            if not all([self.checkpoints.clear(), *map(delete_bundle, bundles)]):
                return
            self.learned_counts.unlink(missing_ok=True)
            for name in (POINTER, NOTES):
                (self.folder / name).unlink(missing_ok=True)
                spare_of(self.folder / name).unlink(missing_ok=True)
        elif any(path.name != OURS for path in self.folder.iterdir()):
            return
        (self.folder / REMOVED).unlink(missing_ok=True)
        (self.folder / OURS).unlink(missing_ok=True)
        with suppress(OSError):  # It stays if the user has put files in it.
            self.folder.rmdir()

    def publish(
        self,
        parts: Mapping[str, Bundle],
        settings: Mapping[str, Any] | None = None,
        *,
        fresh: bool = False,
        notes: Notes | None = None,
    ) -> None:
        """Make new parts live in one step, inside `writing`. With `fresh`, they replace all others.

        New text or a new index retires whatever was derived from the old, so the two are never paired.
        `notes` replace the corpus's notes in that same step.
        """
        before = self.pointer()
        if fresh:
            self.checkpoints.clear()
        live = {} if fresh else dict(before.parts)
        retired = set() if fresh else set(before.retired)
        if TEXT in parts or INDEX in parts:
            retired |= {name for name, part in live.items() if not part.kept}
            live = {name: part for name, part in live.items() if part.kept}
        folders = []
        for name, bundle in parts.items():
            folders.append(self.folder / f"{name}-{os.urandom(6).hex()}")
            write_bundle(draft_of(folders[-1]), bundle)
            live[name] = Part(folders[-1].name, is_kept(name, bundle.meta), DERIVED_VERSION)
        if notes is not None:
            self.learned_counts.unlink(missing_ok=True)
            # They travel inside the first bundle, until `_write_notes` moves them to their usual place.
            replace_file(draft_of(folders[0]) / NOTES, sealed(notes.as_json()))
        replaced = [part.folder for part in before.parts.values() if part not in live.values()]
        replaced += [folder for folder in before.replaced if (self.folder / folder).exists()]
        settings = before.settings if settings is None else settings
        after = Pointer(live, dict(settings), sorted(retired - live.keys()), replaced)
        with sealing(self.folder / POINTER, after.as_json()):
            for folder in folders:
                draft_of(folder).rename(folder)
        self._tidy()

    def withdraw(self, name: str) -> None:
        """Drop a derived part, inside `writing`."""
        pointer = self.pointer()
        if pointer.parts.pop(name, None) or name in pointer.retired:
            pointer.retired = [other for other in pointer.retired if other != name]
            write_sealed(self.folder / POINTER, pointer.as_json())

    def _arrived_notes(self) -> list[Path]:
        paths = (self.folder / part.folder / NOTES for part in self.pointer().parts.values() if part.kept)
        return list(filter(Path.exists, paths))

    def notes(self) -> Notes:
        for path in self._arrived_notes():
            notes = read_notes(path.parent)[0]
            if path.exists():
                return notes
        notes, was_wrong = read_notes(self.folder) if self.exists() else (Notes(), False)
        if was_wrong:
            self.doubted.add(NOTES)
        return notes

    def _write_notes(self, notes: Notes) -> None:
        path = self.folder / NOTES
        if (notes != Notes() or path.exists() or spare_of(path).exists()) and not is_written(
            path, notes.as_json()
        ):
            write_sealed(path, notes.as_json())
        for arrived in self._arrived_notes():
            arrived.unlink()

    @contextmanager
    def editing_notes(self) -> Iterator[Notes]:
        with self._lock("notes"):
            if not self.exists():
                raise UserError(f"Another shell has removed {self.name}.")
            notes = self.notes()
            learned = list(notes.learned)
            yield notes
            if notes.learned[: len(learned)] != learned:
                self.learned_counts.unlink(missing_ok=True)
            self._write_notes(notes)

    def keep_learned_counts(self, texts: Sequence[str], content: bytes) -> None:
        """Store the counts of learned texts, unless another shell has meanwhile forgotten some of them."""
        with self._lock("notes"):
            if self.notes().learned[: len(texts)] == texts:
                replace_file(self.learned_counts, content)

    def remove(self) -> bool:
        """Delete all that is ours in the folder. False if another process holds some of it open."""
        self._opened.clear()
        gc.collect()  # Windows cannot delete a file while it is mapped.
        try:
            with self._lock("build", timeout=2):
                # From here on it is no corpus, and any later clean-up finishes the work.
                (self.folder / OURS).touch(OWNER_ONLY)
                (self.folder / REMOVED).touch(OWNER_ONLY)
                self._delete_unused_folder()
        except TimeoutError:
            raise UserError(f"Another shell is building {self.name}. Try again when it is done.") from None
        return not (self.folder / REMOVED).exists()

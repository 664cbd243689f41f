"""The store as a whole: where it is, which corpora it has, and which were used last."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from wordshell.corpora.store.atomic_files import own_file, replace_file
from wordshell.corpora.store.folder import VALID_NAME, StoredCorpus

RECENT_HEADING = "# wordshell:"


def home_folder(given: str | os.PathLike[str] | None = None) -> Path:
    """The folder that was given, else WORDSHELL_HOME, else the user's data folder."""
    if chosen := given or os.environ.get("WORDSHELL_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("wordshell", appauthor=False)


class Store:
    def __init__(self, home: Path) -> None:
        self.home = home
        self._corpora: dict[str, StoredCorpus] = {}

    def __getitem__(self, name: str) -> StoredCorpus:
        return self._corpora.setdefault(name.lower(), StoredCorpus(self.home, name))

    def _folders(self) -> list[StoredCorpus]:
        names = sorted(folder.name for folder in self.home.glob("corpora/*/"))
        return [self[name] for name in names if VALID_NAME.fullmatch(name) and name == name.lower()]

    def names(self) -> list[str]:
        found = []
        for stored in self._folders():
            with suppress(OSError):  # Someone else's folder may be closed to us.
                found += [stored.name] * stored.exists()
        return found

    @cached_property
    def _recent_file(self) -> Path:
        def is_ours(text: str) -> bool:
            # Release 1.0.0 wrote bare names.
            return text.startswith(RECENT_HEADING) or not set(text.split("\n")).isdisjoint(self.names())

        return own_file(self.home, "recent", is_ours)

    def recently_used(self) -> list[str]:
        """Oldest first. Several are kept, since the last may never finish loading."""
        with suppress(OSError):
            return list(filter(VALID_NAME.fullmatch, self._recent_file.read_text("utf-8", "replace").split()))
        return []

    def remember(self, *names: str) -> None:
        """Put `names` last among the recently used, and drop those that are gone."""
        recent = [other for other in self.recently_used() if other not in names and self[other].exists()]
        # Which corpus opens next is not worth failing for, on a full disk or in a read-only home.
        with suppress(OSError):
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace_file(self._recent_file, "\n".join([RECENT_HEADING, *recent[-9:], *names]).encode())

    def tidy(self) -> None:
        for stored in self._folders():
            with suppress(OSError):
                stored.tidy()

    def repair(self) -> list[Path]:
        """Write anew the files that were found wrong since the last call, and return them."""
        repaired = []
        for stored in list(self._corpora.values()):
            if stored.doubted:
                stored.tidy()
                repaired += [stored.folder / name for name in sorted(stored.doubted)]
                stored.doubted.clear()
        return repaired

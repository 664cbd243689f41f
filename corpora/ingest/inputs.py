"""What a load reads: files, or a pandas DataFrame."""

import hashlib
import io
import json
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.ingest.paths import default_name, files_under
from wordshell.corpora.ingest.report import Report

if TYPE_CHECKING:
    from wordshell.corpora.readers.source import Source

# Raise this when the same files would now be read differently: --force then reads them again.
READERS_VERSION = 3


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


@dataclass(frozen=True)
class Files:
    paths: Sequence[Path]

    @property
    def names(self) -> list[str]:
        return [path.name for path in self.paths]

    @property
    def corpus_name(self) -> str:
        return default_name(self.paths)

    @property
    def location(self) -> str | None:
        """Equal for the same paths, whatever they hold by now."""
        return _digest(sorted(map(str, self.paths)))

    def fingerprint(self, options: LoadOptions) -> str:
        """Equal for the same files, unchanged, read the same way."""
        files = [(file, file.stat()) for path in self.paths for file in files_under(path)]
        return _digest(
            [
                [(str(file), status.st_size, status.st_mtime_ns) for file, status in files],
                options.as_fingerprinted(),
            ]
        )

    def open(
        self, options: LoadOptions, report: Report, scratch: Path | None
    ) -> AbstractContextManager[list["Source"]]:
        from wordshell.corpora.ingest.archives import open_sources

        return open_sources(self.paths, options, report, scratch)


@dataclass(frozen=True, eq=False)
class Frame:
    frame: Any

    names = ("the DataFrame",)
    corpus_name = "frame"
    location = None

    def fingerprint(self, options: LoadOptions) -> str:
        import pandas as pd

        rows = pd.util.hash_pandas_object(self.frame.astype(str)).to_numpy()
        return _digest(
            [list(map(str, self.frame.columns)), hashlib.sha256(rows).hexdigest(), options.as_fingerprinted()]
        )

    @contextmanager
    def open(self, options: LoadOptions, report: Report, scratch: Path | None) -> Iterator[list["Source"]]:
        from wordshell.corpora.readers.source import Source

        yield [Source(PurePosixPath("DataFrame"), 0, io.BytesIO, options, frame=self.frame)]


Inputs = Files | Frame

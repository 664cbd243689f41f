"""Every file beneath the paths that a user named."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from wordshell.corpora.inputs import files_under
from wordshell.corpora.options import LoadOptions
from wordshell.corpora.readers.base import Source


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def find_sources(paths: Sequence[Path], options: LoadOptions) -> Iterator[Source]:
    for path in paths:
        for file in files_under(path):
            inside = PurePosixPath(file.relative_to(path.parent).as_posix())
            yield Source(inside, file.stat().st_size, partial(_open, file), options, named=file == path)

"""Every file beneath the paths that a user named, through folders and zip and tar archives."""

import mimetypes
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.export_files import mark_exports
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.ingest.paths import files_under
from wordshell.corpora.ingest.report import Report
from wordshell.corpora.ingest.tars import is_tar, repack
from wordshell.corpora.limits import MAX_NESTING, check_expansion, check_members
from wordshell.corpora.readers.records import DAMAGE
from wordshell.corpora.readers.source import Source

OPEN_ARCHIVES = 8
ZIP_START = b"PK\x03\x04"
OFFICE_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".docx", ".pptx", ".odt", ".epub", ".apk", ".jar")
_HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/)")


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _start(source: Source) -> bytes:
    with source.open_raw() as raw:
        return raw.read(512)


def _is_media(source: Source) -> bool:
    kind = mimetypes.guess_type(source.path.name)[0] or ""
    return not source.named and kind.startswith(("image/", "audio/", "video/", "font/"))


class _OpenArchives:
    """The few archives that were used last. A folder may hold more than a process can have open."""

    def __init__(self, scratch: Path | None) -> None:
        self.scratch = scratch
        self._open: dict[Source, tuple[zipfile.ZipFile, ExitStack]] = {}

    def get(self, source: Source, is_nested: bool) -> zipfile.ZipFile:
        if source not in self._open:
            with ExitStack() as stack:
                file = stack.enter_context(source.open_raw())
                if not _start(source).startswith(ZIP_START):
                    file = stack.enter_context(tempfile.TemporaryFile(dir=self.scratch))
                    repack(source, file)
                elif is_nested:
                    # A zip is read from its end, and a member of another zip cannot seek.
                    inner, file = file, stack.enter_context(tempfile.TemporaryFile(dir=self.scratch))
                    shutil.copyfileobj(inner, file)
                self._open[source] = stack.enter_context(zipfile.ZipFile(file)), stack.pop_all()
        self._open[source] = self._open.pop(source)
        self.close(keeping=OPEN_ARCHIVES)
        return self._open[source][0]

    def members(self, source: Source, is_nested: bool) -> list[Source]:
        def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
            return self.get(source, is_nested).open(member)

        found = []
        for member in self.get(source, is_nested).infolist():
            name = member.filename.replace("\\", "/").lstrip("/")
            if not (member.is_dir() or _HIDDEN.search(name)):
                opener = partial(open_member, member)
                found.append(
                    Source(source.path / name, member.file_size, opener, source.options, named=False)
                )
        return found

    def close(self, keeping: int = 0) -> None:
        while len(self._open) > keeping:
            self._open.pop(next(iter(self._open)))[1].close()


class _Finder:
    def __init__(self, report: Report, archives: _OpenArchives) -> None:
        self.report, self.archives = report, archives
        self.members, self.expanded, self.packed = 0, 0, 0

    def _archive(self, source: Source, depth: int) -> zipfile.ZipFile | None:
        start = _start(source)
        if not (start.startswith(ZIP_START) or is_tar(source, start)):
            return None
        if depth >= MAX_NESTING:
            raise UserError(
                f"{source.path}: archives are nested more than {MAX_NESTING} deep. Unpack the outer ones."
            )
        archive = self.archives.get(source, is_nested=depth > 0)
        if source.damage:
            self.report.warnings.append(f"{source.path}: damaged, so not read to its end ({source.damage}).")
        # zipfile never yields more than a member's declared size, so the directory can be trusted.
        self.members += len(archive.infolist())
        self.expanded += sum(member.file_size for member in archive.infolist())
        self.packed += 0 if depth else source.size
        check_members(self.members, f"{source.path} ")
        check_expansion(self.expanded, self.packed, f"{source.path} ")
        is_office = source.suffix in OFFICE_SUFFIXES or "[Content_Types].xml" in archive.namelist()
        return None if is_office else archive

    def expand(self, sources: Iterable[Source], depth: int = 0) -> Iterator[Source]:
        for source in sources:
            if _is_media(source):
                self.report.skip("media file", str(source.path))
                continue
            try:
                archive = self._archive(source, depth)
            except DAMAGE as error:
                self.report.warnings.append(f"{source.path}: cannot be opened ({error}).")
                continue
            if archive is None:
                yield source
                continue
            yield from self.expand(self.archives.members(source, is_nested=depth > 0), depth + 1)


@contextmanager
def open_sources(
    paths: Sequence[Path], options: LoadOptions, report: Report, scratch: Path | None
) -> Iterator[list[Source]]:
    """The sources can be read until the block ends. Nothing is unpacked to a named file."""
    names = [path.name for path in paths]
    # Exports of different months have the same name, so their folders tell them apart.
    root = Path(os.path.commonpath(paths)) if len(set(names)) < len(names) else None
    files = {}
    for path in paths:
        for file in files_under(path):
            shown = PurePosixPath(file.relative_to(root or path.parent).as_posix())
            files[file] = Source(
                shown, file.stat().st_size, partial(_open, file), options, named=file == path
            )
    with closing(_OpenArchives(scratch)) as archives:
        sources = list(_Finder(report, archives).expand(files.values()))
        mark_exports(sources)
        yield sources


def source_at(path: Path) -> Source:
    return Source(PurePosixPath(path.name), path.stat().st_size, partial(_open, path))

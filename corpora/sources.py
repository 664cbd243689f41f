"""Every file beneath the paths that a user named, through folders and zip archives."""

import mimetypes
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from wordshell.corpora.errors import UserError
from wordshell.corpora.inputs import files_under
from wordshell.corpora.options import LoadOptions
from wordshell.corpora.readers.base import DAMAGE, Source, check_expansion
from wordshell.corpora.report import Report

MAX_NESTING = 3
MAX_MEMBERS = 1_000_000
OFFICE_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".docx", ".pptx", ".odt", ".epub", ".apk", ".jar")
# A path that shows a service's export. What comes before the match is the export's root.
_EXPORT = re.compile(
    r"(?<=/)(?:(?P<with_settings>(?:your_\w+/)?"
    r"messages/(?:inbox|archived_threads|filtered_threads|e2ee_cutover)/"
    r"|html/messages\.htm|data/account\.js|channels\.json|[^/]+/c?\d{12,}/messages\.)"
    r"|result\.json|_chat\.txt|WhatsApp [^/]+\.txt)"
)
_ATTACHMENT = re.compile(
    r"(?i)(?:^|/)(?:(?:files|media|photos|assets|servers)/|readme|no-data|\d{8}-|DOC-\d)"
)


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _is_media(source: Source) -> bool:
    kind = mimetypes.guess_type(source.path.name)[0] or ""
    return not source.named and kind.startswith(("image/", "audio/", "video/", "font/"))


def _mark_exports(sources: list[Source]) -> None:
    """An export's settings, attachments and read-me files look like any text, but are nobody's messages."""
    found = [match for source in sources if (match := _EXPORT.search(str(source.path)))]
    roots = {match.string[: match.start()] for match in found}
    with_settings = {match.string[: match.start()] for match in found if match["with_settings"]}
    neighbours = {source.path: source for source in sources}
    for source in sources:
        source.neighbours = neighbours
        root = next((root for parent in source.path.parents if (root := f"{parent}/") in roots), None)
        if root and not source.named:
            inside = str(source.path).removeprefix(root)
            is_setting = root in with_settings and source.suffix in (".json", ".html", ".htm")
            source.part_of_export = is_setting or bool(_ATTACHMENT.search(inside))


class _Finder:
    def __init__(self, report: Report, scratch: Path | None, stack: ExitStack) -> None:
        self.report, self.scratch, self.stack = report, scratch, stack
        self.members, self.expanded, self.packed = 0, 0, 0

    def _archive(self, source: Source, depth: int) -> zipfile.ZipFile | None:
        with source.open_raw() as raw:
            if raw.read(4) != b"PK\x03\x04":
                return None
        if depth >= MAX_NESTING:
            raise UserError(
                f"{source.path}: archives are nested more than {MAX_NESTING} deep. Unpack the outer ones."
            )
        file = self.stack.enter_context(source.open_raw())
        if depth:
            # A zip is read from its end, and a member of another zip cannot seek.
            inner, file = file, self.stack.enter_context(tempfile.TemporaryFile(dir=self.scratch))  # noqa: SIM115
            shutil.copyfileobj(inner, file)
        archive = self.stack.enter_context(zipfile.ZipFile(file))
        # zipfile never yields more than a member's declared size, so the directory can be trusted.
        self.members += len(archive.infolist())
        self.expanded += sum(member.file_size for member in archive.infolist())
        self.packed += 0 if depth else source.size
        if self.members > MAX_MEMBERS:
            raise UserError(f"{source.path} holds more than the limit of {MAX_MEMBERS:,} files.")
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
            members = (
                replace(
                    source,
                    path=source.path / name,
                    size=m.file_size,
                    open_raw=partial(archive.open, m),
                    named=False,
                )
                for m in archive.infolist()
                if not m.is_dir()
                and not re.search(
                    r"(?:^|/)(?:\.[^./]|__MACOSX/)", name := m.filename.replace("\\", "/").lstrip("/")
                )
            )
            yield from self.expand(members, depth + 1)


@contextmanager
def open_sources(
    paths: Sequence[Path], options: LoadOptions, report: Report, scratch: Path | None
) -> Iterator[list[Source]]:
    """The sources can be read until the block ends. Nothing is unpacked to a named file."""
    files = {
        file: Source(
            PurePosixPath(file.relative_to(path.parent).as_posix()),
            file.stat().st_size,
            partial(_open, file),
            options,
            file == path,
        )
        for path in paths
        for file in files_under(path)
    }
    with ExitStack() as stack:
        sources = list(_Finder(report, scratch, stack).expand(files.values()))
        _mark_exports(sources)
        yield sources


def lines_of(path: Path) -> Iterator[str]:
    """The lines of one text file, however it is encoded or compressed."""
    return Source(PurePosixPath(path.name), path.stat().st_size, partial(_open, path)).lines()

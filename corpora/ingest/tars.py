"""A tar archive, repacked as a zip, whose members can be read in any order."""

import shutil
import tarfile
import warnings
import zipfile
from typing import IO

from xopen import xopen

from wordshell.corpora.limits import check_expansion, check_members
from wordshell.corpora.readers.records import DAMAGE
from wordshell.corpora.readers.source import COMPRESSED, Source

_PACKED_SUFFIXES = (*COMPRESSED, ".tgz", ".tbz", ".tbz2", ".txz")


def is_tar(source: Source, start: bytes) -> bool:
    """`start` is the file's first block, as it is stored."""
    if source.path.suffix.lower() in _PACKED_SUFFIXES:
        start = next(source.byte_blocks(tarfile.BLOCKSIZE), b"")
    return start[257:262] == b"ustar"


def repack(source: Source, target: IO[bytes]) -> None:
    """Regular files only: links are not followed. What came before any damage is kept."""
    source.check_whole_expansion()
    with source.open_raw() as raw, zipfile.ZipFile(target, "w") as archive, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Duplicate name")
        expanded = 0
        try:
            with (
                xopen(raw, "rb", threads=0) as stream,
                tarfile.open(fileobj=stream, mode="r|", errors="replace") as tar,
            ):
                for count, member in enumerate(tar, 1):
                    expanded += member.size  # A sparse file is larger than the archive shows.
                    check_expansion(expanded, source.size, f"{source.path} ")
                    check_members(count, f"{source.path} ")
                    if member.isfile() and (content := tar.extractfile(member)):
                        with archive.open(member.name, "w", force_zip64=True) as copy:
                            shutil.copyfileobj(content, copy)
        except (tarfile.TarError, *DAMAGE) as error:
            source.damage = str(error)

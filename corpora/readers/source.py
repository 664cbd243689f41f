"""What a reader is given: one file, as bytes, text or lines."""

import codecs
import io
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath
from typing import IO, Any, AnyStr

import chardet
from xopen import xopen

from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.corpora.limits import MAX_WHOLE_FILE_BYTES, check_expansion, check_record_size

HEAD_BYTES = 1 << 16
BLOCK_BYTES = 4 << 20
SUSPECT_EXPANSION = 10
_WITHOUT_TERMINAL_CODES = bytes.maketrans(b"\a\b\x1b", b"   ")
_BYTE_ORDER_MARKS = re.compile(rb"(?:\xef\xbb\xbf)*")
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")

# Legacy encodings form a UTF-8 character by chance less than once for every two bytes that form none.
CHARACTERS_PER_STRAY_BYTE = 2


def _sample(block: bytes) -> bytes:
    """What the detector is shown: the block without the few bytes that would mislead it."""
    if b"\x1b$" not in block:  # Terminal codes would pass for binary data, but ISO 2022 is made of escapes.
        block = block.translate(_WITHOUT_TERMINAL_CODES)
    text = block.decode("utf-8", "ignore")
    well_formed = text.encode()
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    stray = len(block) - len(well_formed)
    return well_formed if beyond_ascii >= CHARACTERS_PER_STRAY_BYTE * stray else block


@dataclass(eq=False)
class Source:
    """One file, on disk or inside an archive."""

    path: PurePosixPath  # from the folder or archive that the user named
    size: int
    open_raw: Callable[[], IO[bytes]]
    options: LoadOptions = field(default_factory=LoadOptions)
    named: bool = True  # by the user, rather than found in a folder or archive
    part_of_export: bool = False  # so only that service's reader may take it
    neighbours: Mapping[PurePosixPath, "Source"] = field(default_factory=dict)
    on_read: Callable[[int], None] = lambda position: None
    frame: Any = None  # a DataFrame, in place of a file
    # What reading the bytes has run into.
    undecodable: int = 0
    damage: str = ""
    _expansion_checked: bool = False

    @property
    def suffix(self) -> str:
        """The file's ending, under any compression."""
        name = self.path.stem if self.path.suffix.lower() in COMPRESSED else self.path.name
        return PurePosixPath(name).suffix.lower()

    def check_whole_expansion(self) -> None:
        """Unpack the file once without parsing it, which reaches the limit hundreds of times as fast."""
        if not self._expansion_checked:
            self._expansion_checked = True
            deque(self.byte_blocks(), maxlen=0)

    def byte_blocks(self, size: int = BLOCK_BYTES) -> Iterator[bytes]:
        """The decompressed bytes."""
        with self.open_raw() as raw, xopen(raw, "rb", threads=0) as stream:
            expanded, pending = 0, bytearray()
            try:
                while part := stream.read1(min(size - len(pending), HEAD_BYTES)):  # type: ignore[attr-defined]
                    pending += part
                    expanded += len(part)
                    if len(pending) >= size:
                        check_expansion(expanded, self.size)
                        if expanded >= max(SUSPECT_EXPANSION * raw.tell(), BLOCK_BYTES):
                            self.check_whole_expansion()
                        self.on_read(raw.tell())
                        yield bytes(pending)
                        pending.clear()
            except UserError:
                raise
            except Exception as error:
                # Each decompressor has its own exception. What came before the damage is still good.
                self.damage = str(error) or type(error).__name__
            if pending:
                yield bytes(pending)

    @cached_property
    def first_bytes(self) -> bytes:
        return next(self.byte_blocks(HEAD_BYTES), b"")

    @cached_property
    def encoding(self) -> str | None:
        """None if the file is not text."""
        # ASCII says nothing, and the first accent may come late.
        informative = next((block for block in self.byte_blocks() if not block.isascii()), self.first_bytes)
        return (
            self.options.encoding or chardet.detect(_sample(informative), max_bytes=BLOCK_BYTES)["encoding"]
        )

    @cached_property
    def head(self) -> str:
        """The start of the text, for recognising its format. Empty if the file is not text."""
        text = self.first_bytes.decode(self.encoding, "replace") if self.encoding else ""
        return io.StringIO(text.lstrip("\ufeff"), newline=None).read()

    def forget_head(self) -> None:
        """Free what recognising the file cached: an archive may hold a great many."""
        for cached in ("first_bytes", "head"):
            vars(self).pop(cached, None)

    def blocks(self) -> Iterator[str]:
        """The text, with every kind of line end as a line feed."""
        decoder = codecs.getincrementaldecoder(self.encoding or "utf-8")("replace")
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        for block in self.byte_blocks():
            text = decoder.decode(block).lstrip("\ufeff")
            if "\ufffd" in text:
                self.undecodable += text.count("\ufffd") - block.count("\ufffd".encode())
            # Looking for a carriage return is far quicker than translating none.
            yield line_ends.decode(text) if "\r" in text or line_ends.getstate()[1] else text
        yield line_ends.decode(decoder.decode(b"", final=True), final=True)

    def lines(self) -> Iterator[str]:
        """Lines without their ends. Only a line feed ends one: U+0085 and U+2028 are text."""
        pending: list[str] = []
        for block in self.blocks():
            *whole, rest = block.split("\n")
            if whole:
                whole[0], pending = "".join([*pending, whole[0]]), []
                yield from whole
            pending.append(rest)
            check_record_size(sum(map(len, pending)), "a line")
        if last := "".join(pending):
            yield last

    def line_blocks(self) -> Iterator[bytes]:
        """Whole lines in UTF-8, many at a time and with a line feed last.

        A file in UTF-8 is not decoded, so its carriage returns and faulty bytes are still there.
        """
        if codecs.lookup(self.encoding or "utf-8").name in ("utf-8", "utf-8-sig"):
            blocks = (_BYTE_ORDER_MARKS.sub(b"", block, count=1) for block in self.byte_blocks())
        else:
            blocks = (block.encode(errors="replace") for block in self.blocks())
        pending, characters = list[bytes](), 0
        for block in blocks:
            if cut := block.rfind(b"\n") + 1 or block.rfind(b"\r") + 1:
                yield b"".join([*pending, memoryview(block)[: cut - 1], b"\n"])
                pending, characters = [], 0
            pending.append(block[cut:])
            check_record_size(characters := characters + len(pending[-1].decode(errors="ignore")), "a line")
        if any(pending):
            yield b"".join([*pending, b"\n"])

    def _all_of(self, blocks: Iterator[AnyStr]) -> list[AnyStr]:
        most = MAX_WHOLE_FILE_BYTES // BLOCK_BYTES + 2
        if self.size > MAX_WHOLE_FILE_BYTES or len(taken := list(islice(blocks, most))) == most:
            raise UserError(
                f"it is larger than the limit of {MAX_WHOLE_FILE_BYTES >> 30} GB for a file read whole."
            )
        return taken

    def text(self) -> str:
        return "".join(self._all_of(self.blocks()))

    def whole_bytes(self) -> bytes:
        return b"".join(self._all_of(self.byte_blocks()))

    def beside(self, name: str) -> str:
        """The text of a file in the same folder, if it is being loaded too."""
        other = self.neighbours.get(self.path.with_name(name))
        return other.text() if other else ""

"""How much input is accepted. docs/formats.md states each limit."""

from wordshell.corpora.errors import UserError

MAX_RECORD_BYTES = 256 << 20  # a line, cell or mail
MAX_WHOLE_FILE_BYTES = 2 << 30  # for formats that are parsed in memory
MAX_EXPANSION, FREE_EXPANSION_BYTES = 200, 256 << 20  # of an archive or compressed file
MAX_NESTING = 3  # of archives
MAX_MEMBERS = 1_000_000  # of all archives together


def check_record_size(size: int, kind: str) -> None:
    if size > MAX_RECORD_BYTES:
        raise UserError(f"{kind} is longer than the limit of {MAX_RECORD_BYTES >> 20} MB.")


def check_members(count: int, subject: str) -> None:
    if count > MAX_MEMBERS:
        raise UserError(f"{subject}holds more than the limit of {MAX_MEMBERS:,} files.")


def check_expansion(expanded: int, packed: int, subject: str = "it ") -> None:
    """Real text packs to between a third and a thirtieth."""
    if expanded > max(FREE_EXPANSION_BYTES, MAX_EXPANSION * packed):
        raise UserError(
            f"{subject}expands over {MAX_EXPANSION} times, which is the limit. If it is real text, unpack "
            "it first."
        )

"""Turning any exception into one sentence."""

import errno
from pathlib import Path

from wordshell.corpora.errors import UserError
from wordshell.corpora.store.error_log import log_error, log_file


def explain(error: BaseException, home: Path) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return "Out of memory. Nothing stored was changed. Try a smaller request, or load with --sample."
    if isinstance(error, OSError) and (error.errno == errno.ENOSPC or "requested and" in str(error)):
        return "The disk is full. Nothing stored was changed. Free some space and try again."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}{f': {error.filename}' if error.filename else ''}."
    log_error(error, home)
    return (
        f"An unexpected {type(error).__name__} is a fault in wordshell. The details are in {log_file(home)}."
    )

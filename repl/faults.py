"""Turning an unexpected exception into one sentence, with the details in a private log."""

import errno
import re
import time
import traceback
from contextlib import suppress
from pathlib import Path

from wordshell.corpora.errors import UserError
from wordshell.corpora.files import own_file, private_file

LOG = "errors.log"


def log_file(home: Path) -> Path:
    return own_file(home, LOG, re.compile(r"\w{3} \w{3} [ \d]\d [\d:]{8} \d{4}\nTraceback").match)


def explain(error: BaseException, home: Path) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return "Out of memory. Nothing stored was changed. Try a smaller request, or load with --sample."
    if isinstance(error, OSError) and (error.errno == errno.ENOSPC or "requested and" in str(error)):
        return "The disk is full. Nothing stored was changed. Free some space and try again."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}{f': {error.filename}' if error.filename else ''}."
    with suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with private_file(log_file(home), "ab") as log:
            log.write(
                f"{time.ctime()}\n{''.join(traceback.format_exception(error))}\n".encode(errors="replace")
            )
    return (
        f"An unexpected {type(error).__name__} is a fault in wordshell. The details are in {log_file(home)}."
    )

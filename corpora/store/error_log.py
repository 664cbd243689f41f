"""A private log of unexpected exceptions. A traceback may quote the user's text."""

import re
import time
import traceback
from contextlib import suppress
from pathlib import Path

from wordshell.corpora.store.atomic_files import own_file, private_file

LOG = "errors.log"
_ENTRY = re.compile(r"\w{3} \w{3} [ \d]\d [\d:]{8} \d{4}\nTraceback")


def log_file(home: Path) -> Path:
    return own_file(home, LOG, _ENTRY.match)


def log_error(error: BaseException, home: Path) -> None:
    with suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with private_file(log_file(home), "ab") as log:
            log.write(
                f"{time.ctime()}\n{''.join(traceback.format_exception(error))}\n".encode(errors="replace")
            )

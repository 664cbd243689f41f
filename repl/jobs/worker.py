"""The child process that builds. It reads one request, reports in lines of JSON, and ends with the shell."""

import gc
import json
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from wordshell.corpora.store.home import Store
from wordshell.models.building.builder import Builder
from wordshell.models.building.request import Request
from wordshell.repl.faults import explain
from wordshell.repl.jobs.messages import Failed, Message, Started, encoded

SHELL_CHECK_SECONDS = 0.05


def _exit_with(shell: int) -> None:
    # Waiting for standard input to close would be simpler, but on Windows it hangs the import of numpy
    # (numpy issue 24290). Kernels release the GIL, so this thread always gets to run.
    with suppress(psutil.Error):
        process = psutil.Process(shell)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(SHELL_CHECK_SECONDS)
    os._exit(1)


def main() -> None:
    shell, home, fields = json.loads(sys.stdin.buffer.read())
    threading.Thread(target=_exit_with, args=(shell,), daemon=True).start()
    gc.set_threshold(100_000)  # Readers make millions of small tuples, none in a cycle.
    if hasattr(os, "nice"):
        os.nice(10)
    # Libraries that print must not write into the events.
    sys.stdout.flush()
    events = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    lock = threading.Lock()

    def report(message: Message) -> None:
        with lock:
            print(encoded(message), file=events, flush=True)

    report(Started(os.getpid()))
    try:
        Builder(Store(Path(home)), Request.from_json(fields), report).run()
    except Exception as error:
        report(Failed(explain(error, Path(home))))
    os._exit(0)  # Everything is on disk, and tearing down numba and pandas takes a quarter of a second.


if __name__ == "__main__":
    main()

"""The `wordshell` command. It imports next to nothing, so that it is ready for Ctrl-C at once."""

import gc
import os
import signal
import sys

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    # An import that is interrupted fails in ways of its own, and there is nothing to tidy yet.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    is_starting = "wordshell.repl.launch" not in sys.modules
    gc.disable()
    from wordshell.repl.launch import launch

    if is_starting:
        gc.freeze()  # Modules are never garbage. Not searching them saves a seventh of a cold query.
    gc.enable()

    try:
        signal.signal(signal.SIGINT, usual)
        return launch(argv)
    except KeyboardInterrupt:
        return INTERRUPTED

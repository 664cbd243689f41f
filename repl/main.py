"""The `wordshell` command. It imports next to nothing, so that it is ready for Ctrl-C at once."""

import os
import signal

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    # An import that is interrupted fails in ways of its own, and there is nothing to tidy yet.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    from wordshell.repl.launch import launch

    try:
        signal.signal(signal.SIGINT, usual)
        return launch(argv)
    except KeyboardInterrupt:
        return INTERRUPTED

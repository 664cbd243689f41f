"""Ending in good order when the terminal is closed or the shell is told to stop."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


def unwind(number: int) -> None:
    """Exit through every `finally`, which no second signal may cut short."""
    for ending in ENDINGS:
        signal.signal(ending, signal.SIG_IGN)
    raise SystemExit(128 + number)


@contextmanager
def on_ending(action: Callable[[int], None]) -> Iterator[None]:
    """Within the block `action` is called with the signal's number. Under `nohup` a hang-up stays ignored."""
    can_handle = threading.current_thread() is threading.main_thread()
    heeded = [ending for ending in ENDINGS if can_handle and signal.getsignal(ending) != signal.SIG_IGN]
    earlier = {ending: signal.signal(ending, lambda number, _: action(number)) for ending in heeded}
    try:
        yield
    finally:
        for ending, handler in earlier.items():
            signal.signal(ending, handler)

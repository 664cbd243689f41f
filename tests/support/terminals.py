"""The real program in a pseudo-terminal, seen through a terminal emulator."""

import os
import time
from contextlib import suppress

import pexpect
import psutil
import pyte

from conftest import WORDSHELL

PATIENCE = 45


class Terminal:
    def __init__(self, home, *arguments, size=(24, 80), **environment):
        self.screen = pyte.Screen(size[1], size[0])
        self.stream = pyte.ByteStream(self.screen)
        inherited = {
            key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        env = {**inherited, "TERM": "xterm-256color", "WORDSHELL_HOME": str(home), **environment}
        self.child = pexpect.spawn(WORDSHELL[0], [*WORDSHELL[1:], *arguments], env=env, dimensions=size)
        self.child.delaybeforesend = None
        # The bottom bar appears only in a terminal that answers cursor queries.
        self.screen.write_process_input = self.child.send

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def line(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    @property
    def typed(self):
        return self.screen.display[self.screen.cursor.y][: self.screen.cursor.x]

    @property
    def grey(self):
        cells = self.screen.buffer[self.screen.cursor.y]
        after = (cells[x] for x in range(self.screen.cursor.x, self.screen.columns))
        return "".join(cell.data for cell in after if cell.fg != "default").rstrip()

    def until(self, condition):
        met = (lambda: condition in self.text) if isinstance(condition, str) else condition
        deadline = time.monotonic() + PATIENCE
        while not met():
            assert time.monotonic() < deadline, f"never saw {condition}:\n{self.text}"
            try:
                self.stream.feed(self.child.read_nonblocking(1 << 16, 0.05))
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                assert met(), f"ended before {condition}:\n{self.text}"

    def send(self, keys):
        self.child.send(keys)

    def at_prompt(self):
        self.until(lambda: self.typed.endswith("> ") and self.line.endswith(">"))

    def enter(self, line, expected):
        self.at_prompt()
        self.send(line + "\r")
        self.until(expected)

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def exit_status(self):
        self.until(lambda: not self.child.isalive())
        return self.child.exitstatus


def has_ended(process):
    """Whether a process ends soon. One that nobody has reaped has ended too.

    Its main thread is a zombie before the other threads have gone, and until then it holds its locks.
    """
    deadline = time.monotonic() + 10
    with suppress(psutil.NoSuchProcess):
        while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.01)
    return True

"""Everything that the shell says and asks. Results go to standard output, all else to standard error."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from wordshell.corpora.errors import UserError
from wordshell.models.building.request import LOADING
from wordshell.repl.jobs.running import Job
from wordshell.repl.output.data_formats import json_line
from wordshell.repl.output.printable import printable, printable_with_tabs
from wordshell.repl.output.reply import Reply

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

PROGRESS_SECONDS = 0.02
YES, NO = ("y", "yes"), ("n", "no")


@contextmanager
def _without_echo() -> Iterator[None]:
    """Keys wait for their reader instead of landing on a progress line. Windows does that itself."""
    if sys.platform == "win32" or not (sys.stdin and sys.stdin.isatty()):
        yield
        return
    import termios

    before = termios.tcgetattr(sys.stdin)
    quiet = [*before[:3], before[3] & ~termios.ECHO, *before[4:]]
    termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
    try:
        yield
    finally:
        with suppress(termios.error):  # The terminal has gone.
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


class Terminal:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.has_prompt = False
        self.interactive = False  # a person typed the line that is running
        self.typed_ahead: str | None = None  # a line that was typed in place of an answer

    @cached_property
    def _out(self) -> "Console":
        return self._console(stderr=False)

    @cached_property
    def _err(self) -> "Console":
        return self._console(stderr=True)

    def _console(self, stderr: bool) -> "Console":
        from rich.console import Console

        plain = bool(os.environ.get("NO_COLOR"))
        return Console(
            stderr=stderr, markup=False, highlight=False, emoji=False, color_system=None if plain else "auto"
        )

    def _write(self, console: "Console", parts: Iterable["RenderableType"], paged: bool = False) -> None:
        from rich.segment import Segment, Segments

        # The one place where text reaches the screen, so nothing in it can act as a terminal command.
        # Text that is laid out has no tabs left, and text that is there to be copied keeps them.
        segments = (segment for part in parts for segment in console.render(part))
        with console.capture() as captured:
            console.print(
                Segments(Segment(printable_with_tabs(s.text), s.style) for s in segments), crop=False
            )
        text = re.sub(r"(?<! ) +\n", "\n", captured.get())
        most_lines = console.height - 2 if paged else 2 * console.height
        if self.interactive and console is self._out and text.count("\n") > most_lines:
            from wordshell.repl.output.paging import page

            page(text, console.height)
        else:
            console.file.write(text)
            console.file.flush()

    def _say(self, message: str, style: str) -> None:
        if not sys.stderr.isatty():
            print(printable(message), file=sys.stderr, flush=True)
            return
        from rich.text import Text

        self._write(self._err, [Text(message, style)])

    def note(self, message: str) -> None:
        self._say(message, "dim")

    def error(self, message: str) -> None:
        self._say(message, "red")

    def show(self, line: str, reply: Reply, current: str, paged: bool = False) -> None:
        if self.as_json:
            print(json_line(line, reply.corpus or current, reply), flush=True)
        elif reply.title or reply.views:
            from wordshell.repl.output.screen.views import draw

            self._write(self._out, draw(reply, self._out.width, self._out.height), paged)
        for note in reply.notes:
            self.note(note)

    def acknowledge(self, line: str, corpus: str) -> None:
        self.show(line, Reply(), corpus)

    def failure(self, line: str, message: str, corpus: str) -> None:
        if self.as_json:
            print(json_line(line, corpus, message), flush=True)

    def confirm(self, question: str, default: bool = False) -> bool:
        """Anything but a yes or a no is the next line, and counts as no."""
        try:
            answer = input(printable(f"{question} [{'Y/n' if default else 'y/N'}] ")).strip()
        except EOFError:
            print()
            return False
        if answer and answer.lower() not in YES + NO:
            self.typed_ahead = answer
        return answer.lower() in YES if answer else default

    def require_yes(self, question: str) -> None:
        if not self.confirm(question):
            raise UserError("Left as it was.")

    @contextmanager
    def progress_bar(self) -> Iterator[Callable[[str, float], None]]:
        """A function that shows a description and a fraction, to whoever is watching."""
        if not self._can_animate:
            yield lambda description, fraction: None
            return
        from rich.progress import BarColumn, Progress, TextColumn

        columns = BarColumn(min(20, self._err.width // 5)), TextColumn("{task.description}", markup=False)
        quiet = _without_echo() if self.has_prompt else nullcontext()
        with quiet, Progress(*columns, console=self._err, transient=True, refresh_per_second=8) as progress:
            bar = progress.add_task("", total=1)
            yield lambda description, fraction: progress.update(
                bar, completed=fraction, description=description
            )

    @property
    def _can_animate(self) -> bool:
        return sys.stderr.isatty() and not self._err.is_dumb_terminal

    def follow(self, job: Job, done: Callable[[], bool]) -> None:
        """Show a job's progress until `done`."""
        said = ""
        with self.progress_bar() as show:
            while not done():
                show(job.describe(), job.fraction)
                if job.task != said and not self._can_animate:
                    said = job.task
                    self.note(f"{job.request.name}: {'loading' if said == LOADING else f'building {said}'}")
                job.over.wait(PROGRESS_SECONDS)

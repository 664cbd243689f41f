"""The four ways of giving wordshell a command. Each `run` gives the seconds taken, or raises `Refused`."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pexpect

import harness
from wordshell.corpora.errors import UserError
from wordshell.models import Dataset, Library

NEW_PROMPT = "\x1b[?2004h"  # prompt_toolkit turns on bracketed paste for each prompt
FULL_SCREEN, END_OF_FULL_SCREEN, FRAME_END = "\x1b[?1049h", "\x1b[?1049l", "\x1b[?25h"
ERROR = "\x1b[31m"  # red; in true colour, charts use other codes
BACKGROUND_AT_THE_PROMPT = ("train", "add", "sweep")


class Refused(Exception):
    pass


@dataclass(frozen=True)
class Case:
    line: str  # {name} stands for the interface's corpus
    call: Callable | None = None  # the same in Python, given the `Dataset`; None if only the shell has it

    @property
    def command(self):
        return self.line.split()[0]


class Interface:
    def __init__(self, home, name):
        self.home, self.name = home, name

    def takes(self, case):
        return case.command != "type"

    def line(self, case):
        return case.line.replace("{name}", self.name)

    def close(self):
        pass


class Prompt(Interface):
    """In a pseudo-terminal, from Enter to the next prompt. Background work is waited for."""

    title = "Prompt"

    def __init__(self, home, name=None, **environment):
        super().__init__(home, name)
        inherited = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        self.child = pexpect.spawn(
            harness.WORDSHELL,
            ["--home", str(home)],
            env={
                **inherited,
                "TERM": "xterm",
                "COLORTERM": "truecolor",
                "PROMPT_TOOLKIT_NO_CPR": "1",
                **environment,
            },
            encoding="utf-8",
            timeout=None,
            dimensions=(2000, 100),  # so tall that no answer needs the pager
        )
        self.child.delaybeforesend = None
        self.child.expect_exact(NEW_PROMPT)

    def takes(self, case):
        return True

    def enter(self, line, until=NEW_PROMPT):
        self.child.send(f"\x1b[200~{line}\x1b[201~\r")
        if self.child.expect_exact([until, ERROR]):
            self.child.expect_exact(NEW_PROMPT)
            raise Refused(self.child.before.splitlines()[0])

    def _settle(self):
        """News of a job draws the prompt again, which must not pass for the end of the next command."""
        with suppress(pexpect.TIMEOUT):
            while True:
                self.child.expect_exact(NEW_PROMPT, timeout=0.03)

    def _open_pad(self, line):
        started = time.perf_counter()
        self.enter(line, FULL_SCREEN)
        self.child.expect_exact(FRAME_END)
        seconds = time.perf_counter() - started
        self.child.send("\x1b")
        self.child.expect_exact(END_OF_FULL_SCREEN)
        self.child.expect_exact(NEW_PROMPT)
        return seconds

    def run(self, case):
        self._settle()
        if case.command == "type":
            return self._open_pad(case.line)
        started = time.perf_counter()
        self.enter(self.line(case), pexpect.EOF if case.command == "quit" else NEW_PROMPT)
        if case.command in BACKGROUND_AT_THE_PROMPT:
            self.enter("wait")
        return time.perf_counter() - started

    def close(self):
        self.child.close(force=True)


class Pipe(Interface):
    """One `--json` process, from writing a line to reading its answer."""

    title = "Pipe"

    def __init__(self, home, name):
        super().__init__(home, name)
        self.process = subprocess.Popen(
            [harness.WORDSHELL, "--home", home, "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
        )
        self.run(Case("jobs"))  # so that starting is no part of the first command's time

    def _answer_to(self, line):
        """`source` first gives the answers of its file's lines."""
        return next(answer for answer in map(json.loads, self.process.stdout) if answer["command"] == line)

    def run(self, case):
        started = time.perf_counter()
        print(self.line(case), file=self.process.stdin, flush=True)
        if case.command == "quit":
            self.process.wait()
        elif not (answer := self._answer_to(self.line(case)))["ok"]:
            raise Refused(answer["error"])
        return time.perf_counter() - started

    def close(self):
        self.process.communicate()


class File(Interface):
    """A new process for a command file of one line, so starting and ending count."""

    title = "File"

    def __init__(self, home, name):
        super().__init__(home, name)
        self.folder = tempfile.TemporaryDirectory()
        self.script = Path(self.folder.name, "one.wsh")

    def run(self, case):
        self.script.write_text(self.line(case), "utf-8")
        corpus = ["--corpus", self.name] if self.name in Library(self.home) else []
        command = [harness.WORDSHELL, "--home", self.home, *corpus, self.script]
        done, seconds = harness.timed(subprocess.run, command, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise Refused(done.stderr.strip())
        return seconds

    def close(self):
        self.folder.cleanup()


class Python(Interface):
    """A call in this process, whose imports are mostly done. Nothing is drawn."""

    title = "Library"

    def __init__(self, home, name):
        super().__init__(home, name)
        self.dataset = Dataset(Library(home), name)

    def takes(self, case):
        return case.call is not None

    def run(self, case):
        try:
            return harness.timed(case.call, self.dataset)[1]
        except UserError as error:
            raise Refused(str(error)) from error

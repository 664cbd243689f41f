"""Subtitles in SRT and WebVTT: a cue is a document."""

import html
import re
from itertools import groupby

from wordshell.corpora.readers.path_dates import date_in_path
from wordshell.corpora.readers.records import Record, Records, Skipped
from wordshell.corpora.readers.source import Source

NAME = "subtitles"
_TIMING = re.compile(r"\s*((?:\d+:)?\d\d:\d\d)[,.]\d+ *--> *\d")
_OPENING = re.compile(rf"WEBVTT\b|\s*(?:\d+ *\n)?{_TIMING.pattern}")
_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>]+)>")
_NOT_SPOKEN = re.compile(r"</?[A-Za-z\d][^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]")  # tags, positions and sounds
_TIMED_WORD = re.compile(r"<\d\d:\d\d[\d:.]+>")


def recognise(source: Source) -> bool:
    return bool(_OPENING.match(source.head))


def read(source: Source) -> Records:
    date = date_in_path(source)
    # Automatic captions time each word, and scroll: a cue starts with the last line of the one before.
    scrolls, last_line = bool(_TIMED_WORD.search(source.head)), ""
    # Only a truly empty line ends a scrolling cue, whose first line may be a space.
    for _, group in groupby(source.lines() if scrolls else map(str.strip, source.lines()), bool):
        block = list(group)
        timed = [(at, found) for at, line in enumerate(block[:2]) if (found := _TIMING.match(line))]
        if not timed:
            continue  # The file's header, a note or a style.
        at, timing = timed[0]
        cue = "\n".join(block[at + 1 :])
        lines = list(filter(None, map(str.strip, html.unescape(_NOT_SPOKEN.sub("", cue)).split("\n"))))
        if scrolls and lines:
            lines, last_line = lines[1:] if lines[0] == last_line else lines, lines[-1]
        if lines:
            voice = _VOICE.search(cue)
            yield Record(" ".join(lines), date, voice[1] if voice else None, {"start": timing[1]})
        else:
            yield Skipped("sound or repeated caption", cue)

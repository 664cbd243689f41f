"""A chat export's JSON, where one damaged message costs no other."""

import json
import re
from collections.abc import Generator
from typing import Any

from wordshell.corpora.readers.json_values import json_value
from wordshell.corpora.readers.records import Caution, Skipped

_MESSAGES = re.compile(r'(?:\A\s*|"messages"\s*:\s*)\[\s*(?=\{\s*("\w+"))')
_COMMA = re.compile(r"\s*,\s*")
_DECODER = json.JSONDecoder(strict=False)


def _object_at(text: str, start: int) -> tuple[dict[str, Any], int]:
    """The object and its end, or nothing and `start`."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except ValueError:
        return {}, start
    return (value, end) if isinstance(value, dict) else ({}, start)


def _damaged_spans(text: str, opening: re.Match[str]) -> list[tuple[int, int]]:
    """In one list, from each damaged message to the next sound one. Nested objects have other keys."""
    next_message = re.compile(rf"\}}\s*,\s*(?=\{{\s*{opening[1]})")
    spans: list[tuple[int, int]] = []
    start, keys = opening.end(), set[str]()
    while True:
        message, end = _object_at(text, start)
        if message and (comma := _COMMA.match(text, end)):
            keys, start = keys or set(message), comma.end()
            continue
        if message and text[end : end + 100].lstrip().startswith("]"):
            return spans
        later = (found.end() for found in next_message.finditer(text, start))
        sound = next(
            (at for at in later if len(keys & set(_object_at(text, at)[0])) * 2 > len(keys) or not keys), None
        )
        if sound is None:
            return spans
        spans.append((start, sound))
        start = sound


def export_value(text: str) -> Generator[Caution | Skipped, None, Any]:
    """As `json_value`. Mending a lost quote mark can swallow all that follows, so that message is cut out."""
    try:
        return _DECODER.decode(text)
    except ValueError:
        spans = sorted(
            {span for opening in _MESSAGES.finditer(text) for span in _damaged_spans(text, opening)}
        )
    pieces, kept_from = [], 0
    for start, end in spans:
        yield Skipped("damaged record", text[start:end])
        pieces.append(text[kept_from:start])
        kept_from = end
    return (yield from json_value("".join([*pieces, text[kept_from:]])))

"""What a worker tells the shell, as lines of JSON."""

import json
from dataclasses import asdict, dataclass
from typing import get_args

from wordshell.models.building.request import Event


@dataclass(frozen=True)
class Started:
    pid: int  # On Windows the process that the shell started is only a launcher.


@dataclass(frozen=True)
class Failed:
    reason: str


Message = Event | Started | Failed
_KINDS = {kind.__name__: kind for kind in get_args(Message)}


def encoded(message: Message) -> str:
    return json.dumps([type(message).__name__, asdict(message)])


def decoded(line: bytes) -> Message:
    try:
        kind, content = json.loads(line)
        message: Message = _KINDS[kind](**content)
    except (ValueError, TypeError, KeyError):
        said = line.decode(errors="replace").strip()[:80]
        return Failed(f"Something in this Python installation wrote '{said}' among the worker's reports.")
    return message

"""JSON for the readers: a whole file's value, mended if need be, and its objects as records."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

from wordshell.corpora.readers.records import Caution, Record, Skipped


def _parsed(text: str) -> tuple[Any, bool]:
    try:
        return json.loads(text, strict=False), False
    except json.JSONDecodeError:
        import json_repair

        return json_repair.loads(text, skip_json_loads=True), True


def json_value(text: str) -> Generator[Caution, None, Any]:
    """For `value = yield from json_value(text)`, which warns if the text had to be mended."""
    value, is_mended = _parsed(text)
    if is_mended:
        yield Caution(
            "its JSON is damaged or cut short, and was mended, so a message may be lost or incomplete"
        )
    return value


def side_file_value(text: str) -> Any:
    """The value of a file that comes with the messages, such as a list of users. None if there is no file."""
    return _parsed(text)[0] if text else None


def converted(
    objects: Iterable[Any], convert: Callable[[dict[str, Any]], Record | Skipped]
) -> Iterator[Record | Skipped]:
    """`convert` applied to each object. One whose fields are missing or of the wrong type is skipped."""
    for found in objects:
        try:
            record = found if isinstance(found, Skipped) else convert(found)
            sound = isinstance(record, Skipped) or (
                isinstance(record.text, str)
                and not isinstance(record.date, list | dict)
                and isinstance(record.author, str | None)
            )
        except (LookupError, TypeError, AttributeError, ValueError):
            sound = False
        yield record if sound else Skipped("damaged record", str(found))

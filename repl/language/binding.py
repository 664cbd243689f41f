"""Match a line's items to a command's arguments and options, to run it or to complete it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from wordshell.corpora.errors import UsageError
from wordshell.corpora.wording import did_you_mean
from wordshell.repl.language.declaring import Command, Param, Takes
from wordshell.repl.language.grammar import Item, expression, selection_text


class Step(NamedTuple):
    param: Param | None  # None where the command has no place for the item
    item: Item
    role: Literal["flag", "value", "argument"]


def _continues(option: Param, last: Item, item: Item) -> bool:
    """Whether an option's value goes on into another item."""
    if option.takes == Takes.SELECTION:
        return last.raw.endswith(",") or item.raw.startswith(",")
    return option.takes == Takes.EXPRESSION


def walk(command: Command, items: Sequence[Item]) -> Iterator[Step]:
    """What each item after the command's name is. It never fails, since the line may be unfinished."""
    arguments = list(command.arguments)
    option: Param | None = None  # the one that may take the next item
    last_value: Item | None = None
    options_ended = False
    for item in items:
        if not options_ended and item.raw == "--":
            options_ended, option = True, None
            continue
        if not options_ended and item.is_option:
            flag, equals, attached = item.raw.partition("=")
            named = command.options.get(flag.lower())
            yield Step(named, item, "flag")
            option, last_value = (named if named and named.takes != Takes.NOTHING else None), None
            if not (equals and option):
                continue
            item = replace(item, raw=attached)
        if option and (last_value is None or _continues(option, last_value, item)):
            last_value = item
            yield Step(option, item, "value")
            continue
        option = None
        yield Step(arguments[0] if arguments else None, item, "argument")
        if arguments and arguments[0].takes == Takes.ONE:
            arguments.pop(0)


def next_param(command: Command, before: Sequence[Item]) -> Param | None:
    """What an item after `before` would be."""
    *_, last = walk(command, [*before, Item("next", 0, {})])
    return last.param


def _text(items: Sequence[Item], line: str) -> str:
    if len(items) == 1 and items[0].quoted and items[0].raw.endswith('"') and items[0].raw.count('"') == 2:
        return items[0].value
    gaps = [gap if (gap := line[a.end : b.start]).isspace() else " " for a, b in pairwise(items)]
    tail = [line[item.end :] if line[item.end :].isspace() else "" for item in items[-1:]]
    return "".join(item.as_typed + gap for item, gap in zip(items, gaps + tail, strict=True))


def _value(param: Param, items: list[Item], line: str, label: str) -> Any:
    match param.takes:
        case Takes.NOTHING:
            return True
        case Takes.ONE:
            return param.accept(label, items[0].value) if items else param.default
        case Takes.VALUES:
            return [item.value for item in items]
        case Takes.ITEMS:
            return items
        case Takes.TEXT:
            return _text(items, line)
        case Takes.EXPRESSION:
            return expression(items)
        case Takes.SELECTION:
            return selection_text(items)


def _refusal(command: Command, step: Step) -> UsageError:
    if step.role == "argument":
        return UsageError(f"{command.name} does not take '{step.item.raw}'. Usage: {command.usage}")
    flag = step.item.raw.partition("=")[0]
    hint = did_you_mean(flag.lower(), command.options) or f" See `help {command.name}`."
    return UsageError(f"{command.name} has no option {flag}.{hint}")


def bind(command: Command, items: Sequence[Item], line: str) -> dict[str, Any]:
    """Values by parameter name, for the items after the command's name."""
    options: list[tuple[Param, list[Item]]] = []
    arguments: dict[str, list[Item]] = defaultdict(list)
    for step in walk(command, items):
        if step.param is None:
            raise _refusal(command, step)
        if step.role == "argument":
            arguments[step.param.name].append(step.item)
        elif step.role == "value":
            options[-1][1].append(step.item)
        elif step.param.takes == Takes.NOTHING and "=" in step.item.raw:
            raise UsageError(f"{step.param.flag} takes no value.")
        else:
            options.append((step.param, []))
    values: dict[str, Any] = {}
    for param, own in options:
        if not own and param.takes != Takes.NOTHING:
            raise UsageError(f"{param.flag} needs a value: {param.flag} {param.shown}.")
        value = _value(param, own, line, param.flag)
        narrows = param.takes == Takes.SELECTION and param.name in values
        values[param.name] = f"{values[param.name]},{value}" if narrows else value
    for param in command.arguments:
        if param.required and not arguments[param.name]:
            example = f" For example: {command.examples[0]}" if command.examples else ""
            raise UsageError(f"{command.name} needs {param.shown}.{example}")
        values[param.name] = _value(param, arguments[param.name], line, command.name)
    return values

"""Write commands.md from the commands' declarations. A test fails when it is stale."""

from dataclasses import fields, is_dataclass
from itertools import groupby
from pathlib import Path
from typing import get_args, get_type_hints

from wordshell.models.dataset import Dataset
from wordshell.models.results import declared_types
from wordshell.repl.commands.shell import in_families, option_facts
from wordshell.repl.language.dispatch import COMMANDS

PAGE = Path(__file__).with_name("commands.md")
OPENING = """# Commands

Made from the declarations by `docs/make_reference.py`. `help COMMAND` shows the same at the prompt.
[scripting.md](scripting.md) has the grammar and the selections. `--save FILE` and `--force` go with every
command that has a result to save.
"""


def result_types(command):
    """The classes of what a command's method returns. `load` gives a corpus, which the shell describes."""
    returned = get_type_hints(command.method)["return"] if command.method else None
    if returned is Dataset:
        return result_types(COMMANDS["info"])
    return get_args(returned) or [returned] * bool(returned)


def keys_of(result):
    parts = []
    for name, types in zip(("rows", "summary"), declared_types(result), strict=True):
        keys = [f"`{', '.join(key.name for key in fields(one))}`" for one in types if is_dataclass(one)]
        parts += [f"{name} {' or '.join(keys)}"] if keys else []
    return "; ".join(parts)


def entry(command):
    lines = [f"### `{command.usage}`", "", f"{command.summary} {command.details}".strip(), ""]
    if command.examples:
        lines += ["```wordshell", *command.examples, "```", ""]
    options = [
        (name, text)
        for name, text in option_facts(command)
        if not (command.saves and name.startswith(("--save", "--force")))
    ]
    if options:
        lines += [
            "| Option | |",
            "|---|---|",
            *("| `{}` | {} |".format(name.replace("|", "\\|"), text) for name, text in options),
            "",
        ]
    keys = "; or ".join(filter(None, map(keys_of, result_types(command))))
    return lines + ([f"JSON: {keys}.", ""] if keys else [])


def reference():
    lines = [OPENING]
    for family, commands in groupby(in_families(COMMANDS), lambda command: command.family):
        lines += [f"## {family}", "", *(line for command in commands for line in entry(command))]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

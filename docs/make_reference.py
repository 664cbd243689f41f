"""Write commands.md from the commands' declarations. A test fails when it is stale."""

from itertools import groupby
from pathlib import Path

from wordshell.repl.commands.shell import in_families, option_facts
from wordshell.repl.dispatch import COMMANDS

PAGE = Path(__file__).with_name("commands.md")
OPENING = """# Commands

Made from the declarations by `docs/make_reference.py`. `help COMMAND` shows the same at the prompt.
[scripting.md](scripting.md) has the grammar and the selections. `--save FILE` and `--force` go with every
command that has a result to save.
"""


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
    return lines + [f"JSON: {command.keys}.", ""] * bool(command.keys)


def reference():
    lines = [OPENING]
    for family, commands in groupby(in_families(COMMANDS), lambda command: command.family):
        lines += [f"## {family}", "", *(line for command in commands for line in entry(command))]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

"""Long output, a screen at a time."""

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings


def page(text: str, height: int) -> None:
    keys = KeyBindings()
    for key, more in (
        (" ", True),
        ("enter", True),
        ("q", False),
        ("escape", False),
        ("c-c", False),
        ("c-d", False),
    ):
        keys.add(key, eager=True)(lambda event, more=more: event.app.exit(result=more))
    keys.add("<any>")(lambda event: None)
    asking: PromptSession[bool] = PromptSession(key_bindings=keys, erase_when_done=True)
    lines, size = text.splitlines(), max(height - 2, 1)
    for start in range(0, len(lines), size):
        print("\n".join(lines[start : start + size]), flush=True)
        left = len(lines) - start - size
        if left > 0 and not asking.prompt([("reverse", f" {left:,} more lines: Space goes on, q stops ")]):
            return
